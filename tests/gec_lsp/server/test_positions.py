import random
import re

import pytest
from lsprotocol.types import Position

from gec_lsp.server.positions import LineIndex

ENCODINGS = ["utf-8", "utf-16", "utf-32"]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_the_negotiated_units(encoding, column):
    lines = LineIndex("first\né😀 word", encoding)
    assert lines.position(9) == Position(1, column)
    assert lines.text[lines.offset(Position(1, column)) :] == "word"


@pytest.mark.parametrize("character", "\v\f\x1c\x1d\x1e\x85\u2028\u2029")
def test_only_three_things_end_a_line(character):
    lines = LineIndex(f"a{character}b\nc\rd\r\ne", "utf-16")
    assert [lines.text[lines.offset(Position(line, 0))] for line in range(4)] == list("acde")


@pytest.mark.parametrize(
    ("text", "position", "before"),
    [
        ("abc", (0, 99), "abc"),
        ("abc\nd", (0, 4), "abc"),
        ("abc\r\nd", (0, 4), "abc"),
        ("😀😀\n", (1, 0), "😀😀\n"),
        ("abc", (5, 0), "abc"),
        ("a😀b", (0, 2), "a"),
        ("\ud83dx", (0, 1), "\ud83d"),
        ("\ufeffab", (0, 2), "\ufeffa"),
    ],
)
def test_awkward_positions(text, position, before):
    assert text[: LineIndex(text, "utf-16").offset(Position(*position))] == before


def test_the_end_of_a_text_is_on_its_last_line():
    assert LineIndex("abc", "utf-16").position(3) == Position(0, 3)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_offsets_survive_the_round_trip_in_any_order(encoding):
    rng = random.Random(encoding)
    for _ in range(200):
        text = "".join(rng.choices("ab é中😀\r\n\f\u2028", k=rng.randrange(30)))
        inside = {match.start() + 1 for match in re.finditer("\r\n", text)}
        offsets = [offset for offset in range(len(text) + 1) if offset not in inside]
        rng.shuffle(offsets)
        lines = LineIndex(text, encoding)
        assert [lines.offset(lines.position(offset)) for offset in offsets] == offsets
