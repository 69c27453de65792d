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
        (Category.ARTICLE, "river", "the river", "Article: add “the” before “river”."),
        (Category.PREPOSITION, "enter into", "enter", "Preposition: remove “into” after “enter”."),
        (Category.REPEATED_WORD, "of\nmice", "mice", "Repeated word: “of” is written twice."),
        (Category.PUNCTUATION, "{a}", "{a},", "Punctuation: write “{a}” as “{a},”."),
    ],
)
def test_wording(category, old, new, expected):
    assert describe(category, old, new) == expected
