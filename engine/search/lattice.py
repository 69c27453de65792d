"""The lattice that search leaves behind, and what can be read from it."""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.candidates.options import Option
from engine.features.protocols import Context, Floats
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit, sets_case
from engine.text.sentences import Sentence


class ScoredChart(NamedTuple):
    """A chart with the option features' values, their weighted sums, and the bound contexts."""

    sentence: Sentence
    options: Sequence[Option]
    odds: TagOdds | None
    option_values: Floats
    option_scores: Sequence[float]
    contexts: Sequence[Context]


class Arc(NamedTuple):
    """Leads from `previous` by the chart's option number `option`; -1 ends the sentence."""

    score: float
    previous: "Node"
    option: int
    context_values: tuple[float, ...]


@dataclass(eq=False, slots=True)
class Node:
    """Hypotheses that cover `position` tokens and share a state. `score` is the best one's."""

    position: int
    state: tuple[Hashable, ...]
    score: float
    arcs: list[Arc]


Path = Sequence[Arc]


@dataclass(frozen=True)
class Lattice:
    """`nodes` are in topological order, from the empty hypothesis to the one final node."""

    chart: ScoredChart
    nodes: Sequence[Node]

    @property
    def score(self) -> float:
        return self.nodes[-1].score

    def arc_edits(self, arc: Arc) -> tuple[TokenEdit, ...]:
        return self.chart.options[arc.option].edits if arc.option >= 0 else ()

    def edits(self, path: Path) -> list[TokenEdit]:
        return [edit for arc in path for edit in self.arc_edits(arc)]

    def features(self, path: Path) -> Floats:
        """In the order of the decoder's feature names."""
        options = self.chart.option_values[[arc.option for arc in path[:-1]]].sum(axis=0)
        contexts = map(sum, zip(*(arc.context_values for arc in path), strict=True))
        return np.concatenate([options, list(contexts)])


def _through(arc: Arc) -> float:
    return arc.previous.score + arc.score


def best_path(lattice: Lattice) -> Path:
    path, node = [], lattice.nodes[-1]
    while node.arcs:
        path.append(max(node.arcs, key=_through))
        node = path[-1].previous
    return path[::-1]


def distinct_paths(lattice: Lattice) -> Iterator[Path]:
    """The best path for each distinct output, best first.

    A* from the end, with the nodes' scores as its exact heuristic. A node is expanded once for each
    ending that follows it, so the many segmentations of one output cost nothing.
    """
    ranked = {node: sorted(node.arcs, key=_through, reverse=True) for node in lattice.nodes}
    written = [_written(lattice.chart.sentence, option) for option in lattice.chart.options] + [[]]
    endings: dict[tuple[str, int], int] = {}
    seen: set[tuple[Node, int]] = set()
    ties = count(step=-1)
    heap: list[tuple[float, int, Node, int, float, int, tuple[Arc, ...]]] = []

    def push(node: Node, rank: int, score: float, ending: int, tail: tuple[Arc, ...]) -> None:
        if rank < len(node.arcs):
            total = _through(ranked[node][rank]) + score
            heapq.heappush(heap, (-total, next(ties), node, rank, score, ending, tail))

    push(lattice.nodes[-1], 0, 0.0, -1, ())
    while heap:
        _, _, node, rank, score, ending, tail = heapq.heappop(heap)
        push(node, rank + 1, score, ending, tail)
        arc = ranked[node][rank]
        for word in reversed(written[arc.option]):
            ending = endings.setdefault((word, ending), len(endings))
        if (arc.previous, ending) not in seen:
            seen.add((arc.previous, ending))
            if arc.previous.arcs:
                push(arc.previous, 0, score + arc.score, ending, (arc, *tail))
            else:
                yield (arc, *tail)


def _written(sentence: Sentence, option: Option) -> list[str]:
    """The target, in which a word whose case is set differs from its key."""
    cased = {
        e.words[0].lower(): f"{e.words[0]} set" for e in option.edits if sets_case(sentence.keys, e)
    }
    return [cased.get(key, key) for key in option.target]


def completion_scores(lattice: Lattice) -> dict[Node, float]:
    """The best score from each node to the end. Dead ends are left out."""
    scores = {lattice.nodes[-1]: 0.0}
    for node in reversed(lattice.nodes):
        if node in scores:
            for arc in node.arcs:
                score = scores[node] + arc.score
                scores[arc.previous] = max(score, scores.get(arc.previous, score))
    return scores


def edit_posteriors(lattice: Lattice) -> dict[TokenEdit, float]:
    """Viterbi log posteriors: the best path with each edit, less the best path of all."""
    posteriors: dict[TokenEdit, float] = {}
    for node, rest in completion_scores(lattice).items():
        for arc in node.arcs:
            for edit in lattice.arc_edits(arc):
                score = _through(arc) + rest - lattice.score
                posteriors[edit] = max(score, posteriors.get(edit, score))
    return posteriors
