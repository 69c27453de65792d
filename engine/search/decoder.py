"""Monotone phrase-based beam search over a log-linear model."""

import math
from collections.abc import Hashable, Mapping, Sequence
from operator import attrgetter, mul

import numpy as np

from engine.candidates.options import Option
from engine.features.protocols import Context, ContextFeature, Floats, OptionFeature
from engine.search.lattice import Arc, Lattice, Node
from engine.text.sentences import Sentence

_Stack = dict[tuple[Hashable, ...], Node]


class Decoder:
    """A feature without a weight counts for nothing."""

    def __init__(
        self,
        option_features: Sequence[OptionFeature],
        context_features: Sequence[ContextFeature],
        weights: Mapping[str, float],
        beam_size: int,
        beam_threshold: float,
    ) -> None:
        self.option_features, self.context_features = option_features, context_features
        self._beam_size, self._beam_threshold = beam_size, beam_threshold
        option_names = [name for feature in option_features for name in feature.names]
        self.names = (*option_names, *(feature.name for feature in context_features))
        self._option_weights = np.array([weights.get(name, 0.0) for name in option_names])
        self._context_weights = [weights.get(feature.name, 0.0) for feature in context_features]

    def decode(self, sentence: Sentence, options: Sequence[Option]) -> Lattice:
        """`options` must keep each token in some one-token option; that path is never pruned."""
        values = np.hstack([feature.score(sentence, options) for feature in self.option_features])
        return self._search(sentence, options, values, self._beam_size, self._beam_threshold)

    def redecode(self, sentence: Sentence, lattice: Lattice, chosen: Sequence[int]) -> Lattice:
        """Searches again over some of a lattice's options, with nothing pruned."""
        options = [lattice.options[i] for i in chosen]
        return self._search(sentence, options, lattice.option_values[list(chosen)], None, math.inf)

    def _search(
        self,
        sentence: Sentence,
        options: Sequence[Option],
        values: Floats,
        beam_size: int | None,
        threshold: float,
    ) -> Lattice:
        contexts = [feature.bind(sentence) for feature in self.context_features]
        scores = (values @ self._option_weights).tolist()
        starting: list[list[int]] = [[] for _ in sentence.tokens]
        for number, option in enumerate(options):
            starting[option.start].append(number)

        stacks: list[_Stack] = [{} for _ in range(len(sentence) + 1)]
        unchanged = Node(0, tuple(context.start for context in contexts), 0.0, [])
        stacks[0][unchanged.state] = unchanged
        nodes: list[Node] = []
        for position, numbers in enumerate(starting):
            beam = _prune(stacks[position], beam_size, threshold, unchanged)
            nodes += beam
            pairs = [(node, number) for node in beam for number in numbers]
            reached = self._extend(contexts, pairs, options, scores, stacks)
            keep = next(
                n for n in numbers if options[n].end == position + 1 and not options[n].edits
            )
            unchanged = reached[pairs.index((unchanged, keep))]
            stacks[position] = {}
        last = list(stacks[-1].values())
        return Lattice([*nodes, *last, self._finish(contexts, last)], options, values)

    def _extend(
        self,
        contexts: Sequence[Context],
        pairs: Sequence[tuple[Node, int]],
        options: Sequence[Option],
        scores: Sequence[float],
        stacks: Sequence[_Stack],
    ) -> list[Node]:
        """Adds an arc for each (node, option number), and returns the nodes that they reach."""
        batch = [options[number] for _, number in pairs]
        # For each context, a sequence of values and one of states, both with an item per pair.
        results = [
            tuple(zip(*context.extend([node.state[i] for node, _ in pairs], batch), strict=True))
            for i, context in enumerate(contexts)
        ]
        all_values = zip(*(values for values, _ in results), strict=True)
        states = zip(*(states for _, states in results), strict=True)
        weights, reached = self._context_weights, []
        for (node, number), option, values, state in zip(
            pairs, batch, all_values, states, strict=True
        ):
            score = scores[number] + sum(map(mul, weights, values))
            total = node.score + score
            stack = stacks[option.end]
            if (merged := stack.get(state)) is None:
                merged = stack[state] = Node(option.end, state, total, [])
            elif total > merged.score:
                merged.score = total
            merged.arcs.append(Arc(score, node, number, values))
            reached.append(merged)
        return reached

    def _finish(self, contexts: Sequence[Context], last: Sequence[Node]) -> Node:
        endings = [c.finish([node.state[i] for node in last]) for i, c in enumerate(contexts)]
        arcs = [
            Arc(sum(map(mul, self._context_weights, values)), node, -1, values)
            for node, values in zip(last, zip(*endings, strict=True), strict=True)
        ]
        best = max(arc.previous.score + arc.score for arc in arcs)
        return Node(last[0].position + 1, (), best, arcs)


def _prune(stack: _Stack, size: int | None, threshold: float, unchanged: Node) -> list[Node]:
    ranked = sorted(stack.values(), key=attrgetter("score"), reverse=True)[:size]
    beam = [node for node in ranked if node.score >= ranked[0].score - threshold]
    return beam if unchanged in beam else [*beam, unchanged]
