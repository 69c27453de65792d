import random

import pytest

from engine import Category
from gec_lsp.checking.messages import describe


@pytest.mark.parametrize("category", Category)
def test_every_category_names_both_words(category):
    message = describe(category, "lay", "lie")
    assert "“lay”" in message
    assert "“lie”" in message


@pytest.mark.parametrize(
    ("category", "old", "new", "expected"),
    [
        ("article", "river", "the river", "Add “the” before “river”."),
        ("article", "The water", "Water", "Remove “The”."),
        ("preposition", "enter into", "enter", "Remove “into”."),
        ("repeated-word", "of\nmice", "mice", "Remove one “of”."),
        ("capitalisation", "paris", "Paris", "Use “Paris” instead of “paris”."),
        ("spelling", "alot", "a lot", "Did you mean “a lot” instead of “alot”?"),
        ("punctuation", "However", "However,", "Add a comma after “However”."),
        ("punctuation", ",", "", "Remove the comma."),
        ("punctuation", "clear,", "clear", "Remove the comma."),
        ("punctuation", ",", ";", "Use a semicolon instead of the comma."),
        ("punctuation", "girls", "girls’", "Write “girls’” instead of “girls”."),
        ("punctuation", "dogs", "dog's", "Use “dog's” instead of “dogs”."),
        ("punctuation", "pen ,", "pen,", "Remove the space before the comma."),
        ("punctuation", ",ink", ", ink", "Add a space after the comma."),
        ("punctuation", "pen ,ink", "pen, ink", "Move the space to the other side of the comma."),
        ("punctuation", "( see", "(see", "Remove the space after the opening bracket."),
        ("word-order", "is the bus", "the bus is", "Move “is” after “bus”."),
        ("word-order", "go often", "often go", "Use “often go” instead of “go often”."),
    ],
)
def test_wording(category, old, new, expected):
    assert describe(Category(category), old, new) == expected


def test_the_reason_follows_the_change():
    assert describe(Category.AGREEMENT, "is", "are", "Why.") == "Use “are” instead of “is”. Why."


def test_no_message_quotes_an_empty_string():
    rng = random.Random(1)
    pieces = ["a", "A", " the", " cat", ",", " ,", " ", ";", "'s", "'", "(", ".", " `x`"]
    categories = [category for category in Category if category is not Category.DIALECT]
    for _ in range(3000):
        old = rng.choices(pieces, k=rng.randrange(1, 5))
        new = list(old)
        at = rng.randrange(len(old) + 1)
        new[at : at + rng.randrange(3)] = rng.choices(pieces, k=rng.randrange(3))
        if "".join(old).strip():
            assert "“”" not in describe(rng.choice(categories), "".join(old), "".join(new))
