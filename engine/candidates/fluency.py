"""Options that could stand anywhere: swapped neighbours and common missing words.

There are too many to search, so only those that the language model prefers on the spot are offered.
"""

from collections.abc import Iterator, Sequence

from engine.candidates.options import Option
from engine.models.ngram import NgramModel
from engine.models.phrase_table import PhraseTable
from engine.text.alignment import TokenEdit, align, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import is_word

# In nats, over the changed words and the one after them.
_LEAST_SWAP_GAIN = 4.0
_LEAST_INSERTION_GAIN = 0.0


class _Baseline:
    """The language model's view of the unchanged sentence."""

    def __init__(self, model: NgramModel, keys: Sequence[str]) -> None:
        self._model, self._keys = model, keys
        self._states, self._totals = [model.start], [0.0]
        for key in keys:
            score, state = model.extend(self._states[-1], (key,))
            self._states.append(state)
            self._totals.append(self._totals[-1] + score)

    def gain(self, start: int, end: int, target: Sequence[str]) -> float:
        after = self._keys[end : end + 1]
        score, _ = self._model.extend(self._states[start], (*target, *after))
        return score - self._totals[end + len(after)] + self._totals[start]


class Swaps:
    """Exchanges two adjacent spans that are together at most `limit` words long."""

    score_names = ("distortion",)

    def __init__(self, model: NgramModel, limit: int) -> None:
        self._model, self._limit = model, limit

    def options(self, sentence: Sentence) -> Iterator[Option]:
        keys = sentence.keys
        baseline = _Baseline(self._model, keys)
        movable = [is_word(token.key) and not token.protected for token in sentence.tokens]
        for start in range(len(keys)):
            for end in range(start + 2, min(start + self._limit, len(keys)) + 1):
                if not all(movable[start:end]):
                    break
                for cut in range(start + 1, end):
                    target = keys[cut:end] + keys[start:cut]
                    if baseline.gain(start, end, target) > _LEAST_SWAP_GAIN:
                        edits = edits_of(align(keys[start:end], target), target, start)
                        # Koehn's jumps: over the first span, back over both, over the second.
                        yield Option(start, end, target, edits, {"distortion": 2 * (end - start)})


class Insertions:
    """Puts a commonly missing word before one that the phrase table never saw it with."""

    score_names = ("missing_word", "missing_word_prior")

    def __init__(self, model: NgramModel, table: PhraseTable) -> None:
        self._model = model
        self._words = [
            (entry.target, {"missing_word": 1, "missing_word_prior": entry.scores["phrase_direct"]})
            for entry in table.entries(())
        ]

    def options(self, sentence: Sentence) -> Iterator[Option]:
        baseline = _Baseline(self._model, sentence.keys)
        for i, key in enumerate(sentence.keys):
            for word, scores in self._words:
                if baseline.gain(i, i, word) > _LEAST_INSERTION_GAIN:
                    yield Option(i, i + 1, (*word, key), (TokenEdit(i, i, word),), scores)
