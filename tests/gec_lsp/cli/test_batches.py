from io import BytesIO

import pytest

from gec_lsp.cli.batches import BATCH_BYTES, batches

DATA = "One é.\r\n\nTwo\rthree\u2028four.\n".encode() * 300 + b"x" * 5000 + b"\nNo end"


@pytest.mark.parametrize("piece", [1, 7, 4096, len(DATA)])
def test_lines_are_whole_and_numbered_however_they_arrive(piece):
    stream = BytesIO(DATA)
    found = list(batches(lambda _: stream.read(piece)))
    numbered = [pair for batch in found for pair in enumerate(batch.lines, batch.first)]
    assert numbered == list(enumerate(BytesIO(DATA)))
    assert max(len(b"".join(batch.lines[:-1])) for batch in found) <= BATCH_BYTES


def test_a_line_is_given_before_more_is_read():
    arrivals = [b"One.\nTw"]
    assert next(batches(lambda _: arrivals.pop())) == (0, [b"One.\n"], 7, 0)
