import random

import pytest

from engine.text.alignment import align, apply_token_edits, edits_of


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("he go home", "he goes home", "=s="),
        ("he go home", "he often goes home", "=is="),
        ("the the cat", "the cat", "=d="),
        ("a informations", "information", "ds"),
        ("", "a", "i"),
    ],
)
def test_alignment_pairs_forms_of_one_word(source, target, expected):
    assert align(source.split(), target.split()) == expected


def test_edits_turn_the_source_into_the_target():
    rng = random.Random(0)
    for _ in range(500):
        source, target = (rng.choices(["a", "an", "cat", ","], k=rng.randrange(7)) for _ in "st")
        assert apply_token_edits(source, edits_of(align(source, target), target)) == target
