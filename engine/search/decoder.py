"""Monotone phrase-based beam search over a log-linear model."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import attrgetter, mul
from typing import NamedTuple

import numpy as np

from engine.candidates.options import Chart
from engine.features.protocols import ContextFeature, OptionFeature
from engine.search.adjacency import Ends, ends_of
from engine.search.lattice import Arc, Lattice, Node, ScoredChart

# A state has a part for each context feature, and then the last option's end.
_Stack = dict[tuple[Hashable, ...], Node]


class Beam(NamedTuple):
    """A stack keeps its `size` best nodes, of those within `threshold` of the best."""

    size: int | None = None
    threshold: float = math.inf


class Decoder:
    """Needs a feature of each kind. A feature without a weight counts for nothing."""

    def __init__(
        self,
        option_features: Sequence[OptionFeature],
        context_features: Sequence[ContextFeature],
        weights: Mapping[str, float],
        beam: Beam,
    ) -> None:
        self.option_features, self.context_features = option_features, context_features
        self._beam = beam
        option_names = [name for feature in option_features for name in feature.names]
        self.names = (*option_names, *(feature.name for feature in context_features))
        self._option_weights = np.array([weights.get(name, 0.0) for name in option_names])
        self._context_weights = [weights.get(feature.name, 0.0) for feature in context_features]

    def decode(self, charts: Sequence[Chart]) -> list[Lattice]:
        """The path that keeps every token is never pruned."""
        if not charts:
            return []
        columns = zip(*(feature.score(charts) for feature in self.option_features), strict=True)
        contexts = zip(*(feature.bind(charts) for feature in self.context_features), strict=True)
        lattices = []
        for chart, values, bound in zip(charts, map(np.hstack, columns), contexts, strict=True):
            scored = ScoredChart(*chart, values, (values @ self._option_weights).tolist(), bound)
            lattices.append(self._search(scored, range(len(chart.options)), self._beam))
        return lattices

    def redecode(self, lattice: Lattice, options: Iterable[int]) -> Lattice:
        """Searches again with nothing pruned, over some options: those that keep, and more."""
        return self._search(lattice.chart, options, Beam())

    def _search(self, chart: ScoredChart, options: Iterable[int], beam: Beam) -> Lattice:
        starting: list[list[int]] = [[] for _ in chart.sentence.tokens]
        ends: dict[int, Ends] = {}
        for number in options:
            option = chart.options[number]
            starting[option.start].append(number)
            ends[number] = ends_of(chart.sentence.keys, option) if chart.odds else Ends()
        stacks: list[_Stack] = [{} for _ in range(len(starting) + 1)]
        unchanged = Node(0, (*(context.start for context in chart.contexts), None), 0.0, [])
        stacks[0][unchanged.state] = unchanged
        nodes: list[Node] = []
        for position, numbers in enumerate(starting):
            kept = _prune(stacks[position], beam, unchanged)
            nodes += kept
            steps = [
                (node, number)
                for node in kept
                for number in numbers
                if node.state[-1] is None or node.state[-1] is not ends[number].before
            ]
            reached = self._extend(chart, steps, ends, stacks)
            unchanged = reached[steps.index((unchanged, position))]
            stacks[position] = {}
        last = list(stacks[-1].values())
        return Lattice(chart, [*nodes, *last, self._finish(chart, last)])

    def _extend(
        self,
        chart: ScoredChart,
        steps: Sequence[tuple[Node, int]],
        ends: Mapping[int, Ends],
        stacks: Sequence[_Stack],
    ) -> list[Node]:
        """Adds an arc for each pair of a node and an option, and returns the nodes reached."""
        nodes, numbers = zip(*steps, strict=True)
        results = [
            context.extend([node.state[i] for node in nodes], numbers)
            for i, context in enumerate(chart.contexts)
        ]
        all_values = zip(*(values for values, _ in results), strict=True)
        after = [ends[number].after for number in numbers]
        states = zip(*(states for _, states in results), after, strict=True)
        weights, options, scores = self._context_weights, chart.options, chart.option_scores
        reached = []
        for node, number, values, state in zip(nodes, numbers, all_values, states, strict=True):
            score = scores[number] + sum(map(mul, weights, values))
            total = node.score + score
            end = options[number].end
            if (merged := stacks[end].get(state)) is None:
                merged = stacks[end][state] = Node(end, state, total, [])
            elif total > merged.score:
                merged.score = total
            merged.arcs.append(Arc(score, node, number, values))
            reached.append(merged)
        return reached

    def _finish(self, chart: ScoredChart, last: Sequence[Node]) -> Node:
        endings = [c.finish([node.state[i] for node in last]) for i, c in enumerate(chart.contexts)]
        arcs = [
            Arc(sum(map(mul, self._context_weights, values)), node, -1, values)
            for node, values in zip(last, zip(*endings, strict=True), strict=True)
        ]
        best = max(arc.previous.score + arc.score for arc in arcs)
        return Node(last[0].position + 1, (), best, arcs)


def _prune(stack: _Stack, beam: Beam, unchanged: Node) -> list[Node]:
    ranked = sorted(stack.values(), key=attrgetter("score"), reverse=True)[: beam.size]
    kept = [node for node in ranked if node.score >= ranked[0].score - beam.threshold]
    return kept if unchanged in kept else [*kept, unchanged]
