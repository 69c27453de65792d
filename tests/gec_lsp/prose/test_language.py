import re

import pytest

from gec_lsp.checking.checker import Checker, CheckOptions

LEXICON = "a an is in on the we it was and table chat hat cat sat here letter sent today menu"


class SmallLexicon:
    def unfamiliar_words(self, text):
        return []

    def dialect_variants(self, word):
        return []

    def knows(self, word):
        return word in re.findall(r"\w+", LEXICON)


def checked(text):
    return [s.text for s in Checker(SmallLexicon()).sentences(text, "markdown", CheckOptions())]


@pytest.mark.parametrize(
    "text",
    ["Le chat est sur la table.", "Der Hund hat in der Küche geschlafen.", "Мы читаем книгу."],
)
def test_another_language_is_left_alone(text):
    assert checked(f"The cat sat on the hat.\n\n{text}") == ["The cat sat on the hat."]


@pytest.mark.parametrize(
    "text",
    ["We sentt the leter todai.", "It was sent to Oyelaran Nkemdirim in Ouagadougou.", "Leter"],
)
def test_misspellings_and_names_are_still_english(text):
    assert checked(text) == [text]


def test_in_a_foreign_document_only_clear_english_is_checked():
    text = "# Menu\n\nNous avons mangé une soupe dans la petite cuisine.\n\nIt was here."
    assert checked(text) == ["It was here."]
