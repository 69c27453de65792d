"""NNGLM as an option feature and NNJM as a context feature."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from engine.bundle.arrays import BEGIN, END, UNKNOWN, Vocabulary
from engine.candidates.options import Chart
from engine.features.nnglm import GlobalLexiconModel
from engine.features.nnjm import HISTORY, JointModel, SentenceTables, source_positions
from engine.features.protocols import Floats

_History = tuple[int, ...]


def _target_ids(chart: Chart, source: Vocabulary, target: Vocabulary) -> list[list[int]]:
    """The ids of each option's words. A word that replaces an unknown one is unknown too.

    All rare words share one id, and most are rightly copied, so a network is sure that an unknown
    word stays unknown. It cannot see the spelling, and would prefer any misspelling to its
    correction. Scored alike, the two are left to the features that can tell them apart.
    """
    unseen = {i for i, key in enumerate(chart.sentence.keys) if key not in source}
    copies = target.ids(chart.sentence.keys)
    found = []
    for start, _, words, edits, _ in chart.options:
        ids = target.ids(words)
        shift = -start
        for first, last, new in edits if unseen else ():
            if new and first < last and first in unseen:
                ids[first + shift] = copies[first]
            shift += len(new) - (last - first)
        found.append(ids)
    return found


@dataclass(frozen=True)
class GlobalLexicon:
    model: GlobalLexiconModel
    names = ("nnglm",)

    def score(self, charts: Sequence[Chart]) -> list[Floats]:
        targets = [_target_ids(chart, self.model.source, self.model.target) for chart in charts]
        wanted = [list({word for ids in options for word in ids}) for options in targets]
        answers = self.model.log_probabilities([chart.sentence.keys for chart in charts], wanted)
        columns = []
        for options, words, values in zip(targets, wanted, answers, strict=True):
            look_up = dict(zip(words, values, strict=True)).__getitem__
            columns.append(np.array([sum(map(look_up, ids)) for ids in options], float)[:, None])
        return columns


class _Plan:
    """A chart in NNJM's terms. Its `units` are numbered in order, the special words first.

    For each option: the `words` that enter the history, and a (position, unit) step for each.
    """

    def __init__(self, model: JointModel, chart: Chart) -> None:
        numbers = {UNKNOWN: UNKNOWN, BEGIN: BEGIN, END: END}
        copies = [*model.target.ids(chart.sentence.keys), END]

        def step(position: int, word: int) -> tuple[int, int]:
            unit = model.copy_unit if model.copy_unit and word == copies[position] else word
            return position, numbers.setdefault(unit, len(numbers))

        self.words: list[_History] = []
        self.steps: list[list[tuple[int, int]]] = []
        targets = _target_ids(chart, model.source, model.target)
        for (start, end, _, edits, _), ids in zip(chart.options, targets, strict=True):
            self.words.append(tuple([numbers.setdefault(word, len(numbers)) for word in ids]))
            self.steps.append(list(map(step, source_positions(start, end, edits), ids)))
        self.ending = step(len(chart.sentence), END) if chart.sentence.finished else None
        self.units = list(numbers)


@dataclass(frozen=True)
class Joint:
    model: JointModel
    name = "nnjm"

    def bind(self, charts: Sequence[Chart]) -> list["_JointContext"]:
        plans = [_Plan(self.model, chart) for chart in charts]
        sources = [chart.sentence.keys for chart in charts]
        tables = self.model.tables(sources, [plan.units for plan in plans])
        return [_JointContext(self.model, *each) for each in zip(plans, tables, strict=True)]


@dataclass(frozen=True)
class _JointContext:
    model: JointModel
    plan: _Plan
    tables: SentenceTables
    start = (BEGIN,) * HISTORY

    def extend(
        self, states: Sequence[_History], options: Sequence[int]
    ) -> tuple[Sequence[float], Sequence[Hashable]]:
        words, steps = self.plan.words, self.plan.steps
        queries: list[int] = []
        reached = []
        for state, option in zip(states, options, strict=True):
            written = state + words[option]
            for i, step in enumerate(steps[option]):
                queries += written[i : i + HISTORY]
                queries += step
            reached.append(written[-HISTORY:])
        scores = iter(self.model.scores(self.tables, queries))
        return [sum(islice(scores, len(words[option]))) for option in options], reached

    def finish(self, states: Sequence[_History]) -> list[float]:
        if (ending := self.plan.ending) is None:
            return [0.0] * len(states)
        return self.model.scores(self.tables, [n for state in states for n in state + ending])
