"""Keeps hopeless options out of the search, for the price of one language model query each."""

from collections.abc import Sequence

from engine.features.ngram import NgramModel
from engine.tagger.model import TagOdds

# In nats. On the development sets this removes three options in four, and under 1% of the winners.
_LEAST_PROMISE = -5.5


class Prefilter:
    """Compares a rewrite with the unchanged sentence, up to the word after it.

    With a tagger's `odds`, a rewrite is admitted only where that sees a possible error.
    """

    def __init__(
        self, model: NgramModel, keys: tuple[str, ...], odds: TagOdds | None = None
    ) -> None:
        self._extend, self._keys, self.odds = model.extend, keys, odds
        self._states, self._totals = [model.start], [0.0]
        for key in keys:
            score, state = model.extend(self._states[-1], (key,))
            self._states.append(state)
            self._totals.append(self._totals[-1] + score)

    def admits(self, start: int, end: int, target: Sequence[str], prior: float) -> bool:
        """`prior` is about the log probability of such a rewrite, whatever the context."""
        if self.odds and not any(self.odds.possible[start : end + 1]):
            return False
        after = self._keys[end : end + 1]
        score, _ = self._extend(self._states[start], (*target, *after))
        return prior + score - self._totals[end + len(after)] + self._totals[start] > _LEAST_PROMISE
