import pytest

from engine.text.sentences import Sentence
from engine.text.tokens import tokenise
from gec_lsp.project.dictionary import words_in

WORDS = frozenset(["kat", "Zorble", "re-frob", "o'kat", "y’all", "'s", "naïf", "k8s", "İzmir"])


@pytest.mark.parametrize(
    "text",
    ["KAT and Kat’s (kat).", "A Zorble, a zorble.", "Re‑frob O’Kat, y’all!", "A naïf İzmir k8s."],
)
def test_the_words_in_a_text_protect_what_the_whole_dictionary_does(text):
    def tokens(dictionary):
        return Sentence.of(tokenise(text), dictionary=dictionary).tokens

    assert tokens(words_in(text, WORDS)) == tokens(WORDS)


def test_a_word_inside_another_is_not_in_the_text():
    assert words_in("The Zorble went skating.", WORDS) == {"Zorble"}
