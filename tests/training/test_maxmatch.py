import random

import pytest

from training.evaluation.maxmatch import Counts, GoldEdit, chosen_counts, sentence_counts


def gold(*edits):
    return [GoldEdit(a, b, tuple(tuple(fix.split()) for fix in fixes)) for a, b, *fixes in edits]


@pytest.mark.parametrize(
    ("source", "output", "annotation", "expected"),
    [
        ("a b c", "a b c", gold((1, 2, "x")), (0, 0, 1)),
        ("a b c", "a x c", gold((1, 2, "y", "x")), (1, 1, 1)),
        ("a b c", "a z c", gold((1, 2, "x")), (0, 1, 1)),
        # The output is described in the way that suits the annotator.
        ("with word now", "with a word now", gold((1, 2, "a word")), (1, 1, 1)),
        ("a b c", "a x y", gold((1, 2, "x"), (2, 3, "y")), (2, 2, 2)),
        ("the the cat", "the cat", gold((0, 1, "")), (1, 1, 1)),
        ("the the cat", "the cat", gold((1, 2, "")), (1, 1, 1)),
        # Two unchanged words may join two changes into one edit; three may not.
        ("a b c d e", "x b c y e", gold(), (0, 1, 0)),
        ("a b c d e", "x b c d y", gold(), (0, 2, 0)),
        ("a b c d e", "x b c d y", gold((0, 5, "x b c d y")), (0, 2, 1)),
        # A gold edit is matched once.
        ("a b", "a , , b", gold((1, 1, ",")), (1, 2, 1)),
        ("", "a", gold((0, 0, "a")), (1, 1, 1)),
    ],
)
def test_counts(source, output, annotation, expected):
    assert sentence_counts(source.split(), output.split(), [annotation]) == [expected]


def test_the_running_total_chooses_the_annotator():
    choices = [Counts(1, 2, 8), Counts(0, 2, 0)]
    assert chosen_counts([choices]) == [(1, 2, 8)]
    assert chosen_counts([[Counts(50, 50, 50)], choices]) == [(50, 50, 50), (0, 2, 0)]


def test_making_some_gold_edits_has_full_precision():
    rng = random.Random(0)
    for _ in range(300):
        source = [f"w{i}" for i in range(rng.randrange(1, 12))]
        edits = [
            (i, i + 1, rng.choice(["", f"x{i}", f"x{i} y{i}"])) for i in range(0, len(source), 3)
        ]
        made = {i: fix for i, _, fix in edits if rng.random() < 0.5}
        output = " ".join(made.get(i, word) for i, word in enumerate(source)).split()
        assert sentence_counts(source, output, [gold(*edits)]) == [
            (len(made), len(made), len(edits))
        ]
