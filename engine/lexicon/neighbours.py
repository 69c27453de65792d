"""Finds the words that are a few letters away from a given one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.lexicon.entries import Lexicon

# Two edits never change more of the set of a word's letters, and real misspellings seldom do.
_MOST_OTHER_LETTERS = 4


class Neighbour(NamedTuple):
    word: str
    distance: int
    log_uses: float


def _letter_sets(words: Sequence[str], length: int) -> NDArray[np.uint32]:
    """A bit for each letter that a word has. The words are all `length` long."""
    codes = np.frombuffer("".join(words).encode("ascii", "replace"), np.uint8).reshape(-1, length)
    sets: NDArray[np.uint32] = np.bitwise_or.reduce(np.uint32(1) << (codes & 31), axis=1)
    return sets


class Neighbours:
    """Searches the words that may be proposed. Those of one length are read when first needed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._letter_sets = cache(lambda n: _letter_sets(lexicon.common_words(n), n))

    def within(self, word: str, reach: int) -> Iterator[Neighbour]:
        """Other words at most `reach` edits away: all of them, if that is no more than two."""
        letters = _letter_sets([word], len(word))
        for length in range(max(1, len(word) - reach), len(word) + reach + 1):
            words, uses = self._lexicon.common_words(length), self._lexicon.common_log_uses(length)
            differences = np.bitwise_count(self._letter_sets(length) ^ letters)
            alike = np.flatnonzero(differences <= _MOST_OTHER_LETTERS).tolist()
            for other, distance, number in process.extract(
                word, [words[i] for i in alike], scorer=OSA.distance, score_cutoff=reach, limit=None
            ):
                if distance:
                    yield Neighbour(other, distance, uses[alike[number]] if uses else 0)
