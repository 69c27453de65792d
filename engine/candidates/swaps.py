"""Options that correct word order, since search itself is monotone."""

from collections.abc import Iterator

from engine.candidates.options import Option
from engine.candidates.prefilter import Prefilter
from engine.text.alignment import align, edits_of
from engine.text.sentences import Sentence

_PRIOR = -9.5


class Swaps:
    """Exchanges two adjacent spans that are together at most `limit` words long."""

    name = "swaps"
    score_names = ("distortion",)

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        keys = sentence.keys
        movable = [token.key[0].isalpha() and not token.protected for token in sentence.tokens]
        for start in range(len(keys)):
            for end in range(start + 2, min(start + self._limit, len(keys)) + 1):
                if not all(movable[start:end]):
                    break
                for cut in range(start + 1, end):
                    target = keys[cut:end] + keys[start:cut]
                    if prefilter.admits(start, end, target, _PRIOR):
                        edits = edits_of(align(keys[start:end], target), target, start)
                        # Koehn's jumps: over the first span, back over both, over the second.
                        yield Option(start, end, target, edits, {"distortion": 2 * (end - start)})
