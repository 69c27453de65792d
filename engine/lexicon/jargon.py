"""An unknown word that a text keeps using is taken to be meant: a name, or a term of its trade."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine.lexicon.entries import Lexicon
from engine.lexicon.neighbours import Neighbours
from engine.text.tokens import is_word, key_of, token_texts

# On the development sets these catch two in five unlisted misspellings, and under 2% of other
# unknown words. Shorter ones are mostly abbreviations, and all are near some common word.
_COMMON_TYPO_ODDS = 4.0
_SHORTEST_COMMON_TYPO = 5


@dataclass(frozen=True)
class _Either:
    first: Container[str]
    second: Container[str]

    def __contains__(self, word: object) -> bool:
        return word in self.first or word in self.second


class Recurrence:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._neighbours = lexicon, Neighbours(lexicon)
        self._is_unfamiliar = lru_cache(maxsize=1 << 14)(self._judge)

    def unfamiliar_words(self, text: str) -> list[str]:
        """The key at each use of a word that is neither known nor a frequent misspelling.

        A word that is doubled by accident is used once.
        """
        keys = map(key_of, token_texts(text))
        return [key for key, _ in groupby(keys) if self._is_unfamiliar(key)]

    def extended(self, dictionary: Container[str], text: str) -> Container[str]:
        """`dictionary`, and the unfamiliar words that recur in `text`."""
        uses = Counter(self.unfamiliar_words(text))
        recurring = {key for key, count in uses.items() if count > 1}
        return _Either(recurring, dictionary) if recurring else dictionary

    def _judge(self, key: str) -> bool:
        if not is_word(key) or self._lexicon.knows(key):
            return False
        unknown = (part for part in key.split("-") if not self._lexicon.knows(part))
        return not any(
            self._lexicon.entry(part).correction or self._is_common_typo(part) for part in unknown
        )

    def _is_common_typo(self, key: str) -> bool:
        """Whether it is one likely edit away from a common word, and itself hardly in use."""
        if len(key) < _SHORTEST_COMMON_TYPO or (model := self._lexicon.error_model) is None:
            return False
        least = _COMMON_TYPO_ODDS + self._lexicon.unknown_log_uses(key)
        return any(
            model.log_probability(other, key) + log_uses > least
            for other, _, log_uses in self._neighbours.within(key, 1)
        )
