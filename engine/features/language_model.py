"""An n-gram language model as a context feature."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from engine.candidates.options import Chart
from engine.features.ngram import END, NgramModel


@dataclass(frozen=True)
class LanguageModel:
    name: str
    model: NgramModel

    def bind(self, charts: Sequence[Chart]) -> list["_Context"]:
        return [_Context(self.model, chart) for chart in charts]


class _Context:
    def __init__(self, model: NgramModel, chart: Chart) -> None:
        self.start, self._extend = model.start, model.extend
        self._targets = [option.target for option in chart.options]
        # Scoring the end of an unfinished sentence would reward cutting its last words off.
        self._ending = (END,) if chart.sentence.finished else ()

    def extend(
        self, states: Sequence[Hashable], options: Sequence[int]
    ) -> tuple[Sequence[float], Sequence[Hashable]]:
        targets = map(self._targets.__getitem__, options)
        scores, reached = zip(*map(self._extend, states, targets), strict=True)
        return scores, reached

    def finish(self, states: Sequence[Hashable]) -> list[float]:
        return [self._extend(state, self._ending)[0] for state in states]
