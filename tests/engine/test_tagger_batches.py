"""The shipped tagger reads sentences together, and must answer as if each were alone."""

import random

import numpy as np
import pytest

from engine.bundle.manifest import DEFAULT_BUNDLE, LEXICON, open_bundle
from engine.devices import NumpyDevice
from engine.lexicon.entries import Lexicon
from engine.tagger.model import Tagger
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise

TEXTS = [
    "The results shows a clear gain.",
    "The door is open.",
    "Yes",
    "",
    "We has many informations about `x`, and it are stored in a ordinary file.",
    "This sentence is long, and it goes on. " * 40,
]


@pytest.mark.parametrize("seed", range(3))
def test_no_sentence_changes_anothers_odds_or_exit(seed):
    files, draw = open_bundle(DEFAULT_BUNDLE)[1], random.Random(seed)
    tagger = Tagger(files, Lexicon(files[LEXICON]), NumpyDevice())
    sentences = [Sentence.of(tokenise(text)) for text in draw.sample(TEXTS * 2, 2 * len(TEXTS))]
    floors = [0.0, 0.999, *draw.choices([0.0, 0.05, 0.5], k=len(sentences) - 2)]
    together = tagger.odds(sentences, floors)
    for sentence, floor, odds in zip(sentences, floors, together, strict=True):
        (alone,) = tagger.odds([sentence], [floor])
        assert np.array_equal(odds.table, alone.table)
        assert odds.table.shape == (len(sentence), len(tagger.tags.names))
    assert {any(odds.possible) for odds in together} == {True, False}
