import pytest

from engine.judge.edit_types import categorise
from engine.text.alignment import align, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise


@pytest.mark.parametrize(
    ("source", "target", "category"),
    [
        ("she have it", "she has it", "agreement"),
        ("it send a list", "it sends a list", "agreement"),
        ("he don't", "he doesn't", "agreement"),
        ("two book", "two books", "noun-number"),
        ("he can reads", "he can read", "verb-form"),
        ("it was close", "it was closed", "verb-form"),
        ("a apple", "an apple", "article"),
        ("he is doctor", "he is a doctor", "article"),
        ("it depends of it", "it depends on it", "preposition"),
        ("the the door", "the door", "repeated-word"),
        ("the dor", "the door", "spelling"),
        ("its late", "it's late", "spelling"),
        ("in london", "in London", "capitalisation"),
        ("however it is", "however , it is", "punctuation"),
        ("she goes always", "she always goes", "word-order"),
        ("me like it", "i like it", "pronoun"),
        ("more better", "better", "extra-word"),
        ("he speaks quiet", "he speaks quietly", "word-form"),
        ("taller then it", "taller than it", "word-choice"),
        ("a big rain", "a long rain", "word-choice"),
    ],
)
def test_category(system, source, target, category):
    sentence, words = Sentence.of(tokenise(source)), target.split()
    edits = edits_of(align(sentence.keys, words), words)
    assert categorise(sentence, edits, system.lexicon) == category
