"""An n-gram language model as a context feature."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from engine.candidates.options import Option
from engine.models.ngram import END, NgramModel
from engine.text.sentences import Sentence


@dataclass(frozen=True)
class LanguageModel:
    name: str
    model: NgramModel

    def bind(self, sentence: Sentence) -> "_Context":
        # Scoring the end of an unfinished sentence would reward cutting its last words off.
        return _Context(self.model, (END,) if sentence.finished else ())


class _Context:
    def __init__(self, model: NgramModel, ending: tuple[str, ...]) -> None:
        self.start, self._extend, self._ending = model.start, model.extend, ending

    def extend(
        self, states: Sequence[Hashable], options: Sequence[Option]
    ) -> list[tuple[float, Hashable]]:
        return list(map(self._extend, states, [option.target for option in options]))

    def finish(self, states: Sequence[Hashable]) -> list[float]:
        return [self._extend(state, self._ending)[0] for state in states]
