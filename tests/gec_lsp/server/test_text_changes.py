import random

import pytest
from lsprotocol import types as lsp

from gec_lsp.server.positions import LineIndex
from gec_lsp.server.text_changes import apply_changes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_many_changes_at_once_equal_one_at_a_time(encoding):
    rng = random.Random(encoding)

    def some_text(most):
        return "".join(rng.choices("ab é中😀\r\r\n\n\f", k=rng.randrange(most)))

    for _ in range(300):
        text = expected = some_text(30)
        changes = []
        for _ in range(12):
            where = lsp.Range(*(lsp.Position(rng.randrange(5), rng.randrange(7)) for _ in "ab"))
            start, end = LineIndex(expected, encoding).span(where)
            if rng.random() < 0.05:
                changes.append(
                    lsp.TextDocumentContentChangeWholeDocument(expected := some_text(30))
                )
            else:
                changes.append(lsp.TextDocumentContentChangePartial(where, new := some_text(5)))
                expected = expected[:start] + new + expected[end:]
        assert apply_changes(text, changes, encoding) == expected
