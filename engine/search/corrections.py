"""Splits the best path into corrections that stand alone, and measures how much each one gains."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from engine.candidates.options import Chart
from engine.search.decoder import Decoder
from engine.search.lattice import Lattice, Node, best_path, completion_scores, edit_posteriors
from engine.text.alignment import TokenEdit, apply_token_edits, sets_case
from engine.text.sentences import Sentence

_MOST_ALTERNATIVES = 3
# Further apart than this, two edits share no n-gram and no phrase.
_FURTHEST_PARTNER = 4
_FURTHEST_MOVE = 8


class Correction(NamedTuple):
    """Edits that only work together. `margin` is the least score that is lost without one of them.

    Each of `alternatives` could stand in for a lone edit, and also scores better than no change.
    `scores` holds what the sources of the edits' options knew.
    """

    edits: tuple[TokenEdit, ...]
    margin: float = 0.0
    alternatives: tuple[TokenEdit, ...] = ()
    scores: Mapping[str, float] = MappingProxyType({})


def corrections(decoder: Decoder, charts: Sequence[Chart]) -> list[list[Correction]]:
    """For each chart. One that offers no edit is not searched."""
    offering = {
        i: chart for i, chart in enumerate(charts) if len(chart.options) > len(chart.sentence)
    }
    lattices = dict(zip(offering, decoder.decode(list(offering.values())), strict=True))
    return [
        corrections_in(decoder, lattices[i]) if i in lattices else [] for i in range(len(charts))
    ]


def corrections_in(decoder: Decoder, lattice: Lattice) -> list[Correction]:
    """In order. Together they give the best path's output."""
    path, sentence = best_path(lattice), lattice.chart.sentence
    if not (edits := lattice.edits(path)):
        return []
    # The beam may have dropped paths that make only some of the edits, so those are searched anew.
    made = set(edits)
    chosen = [i for i, option in enumerate(lattice.chart.options) if made.issuperset(option.edits)]
    loss = _Losses(decoder.redecode(lattice, chosen)).without
    margins = {edit: loss(edit) for edit in made}
    # One option's rewrite of a passage, like "check out" for "checkout", has no meaningful parts.
    rewrites = {
        (a, b) for arc in path for a, b in pairwise(lattice.arc_edits(arc)) if a.end == b.start
    }

    def partners(a: TokenEdit, b: TokenEdit) -> bool:
        if (a, b) in rewrites or _is_move(sentence, a, b):
            return True
        if b.start - a.end > _FURTHEST_PARTNER:
            return False
        # One depends on the other if the best path without that other lacks both.
        return math.isclose(loss(a, b), max(margins[a], margins[b]), abs_tol=1e-6)

    rivals: dict[tuple[int, int], list[tuple[float, TokenEdit]]] = {}
    for edit, posterior in edit_posteriors(lattice).items():
        if edit not in made:
            rivals.setdefault(edit[:2], []).append((-posterior, edit))
    found, used = [], [lattice.chart.options[arc.option] for arc in path[:-1]]
    for group in _groups(edits, partners):
        if _changes_text(sentence, group):
            margin = min(margins[edit] for edit in group)
            others = sorted(rivals.get(group[0][:2], [])) if len(group) == 1 else []
            better = [edit for behind, edit in others if behind < margin]
            options = (o for o in used if not set(group).isdisjoint(o.edits))
            scores = {name: value for option in options for name, value in option.scores.items()}
            found.append(
                Correction(tuple(group), margin, tuple(better[:_MOST_ALTERNATIVES]), scores)
            )
    return found


class _Losses:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self._rest = lattice, completion_scores(lattice)
        self._positions = [node.position for node in lattice.nodes]
        self._reach = max(option.end - option.start for option in lattice.chart.options)

    def without(self, *edits: TokenEdit) -> float:
        """The best score, less that of the best path with none of `edits`, which are in order."""
        lattice, positions, banned = self._lattice, self._positions, set(edits)
        # Only arcs into this window can make the edits, and every path has a node in its last part.
        passed = edits[-1].end + 1
        first, last = (bisect_left(positions, at) for at in (edits[0].start, passed + self._reach))
        scores: dict[Node, float] = {}
        for node in lattice.nodes[first:last]:
            ways = (
                scores.get(arc.previous, arc.previous.score) + arc.score
                for arc in node.arcs
                if banned.isdisjoint(lattice.arc_edits(arc))
            )
            scores[node] = max(ways, default=-math.inf) if node.arcs else 0.0
        return lattice.score - max(
            score + self._rest[node] for node, score in scores.items() if node.position >= passed
        )


def _groups(
    edits: Sequence[TokenEdit], partners: Callable[[TokenEdit, TokenEdit], bool]
) -> Iterator[Sequence[TokenEdit]]:
    """Runs of edits. An edit that stands between two partners goes with them."""
    first = 0
    while first < len(edits):
        last = member = first
        while member <= last:
            for other in range(last + 1, len(edits)):
                if edits[other].start - edits[member].end > _FURTHEST_MOVE:
                    break
                if partners(edits[member], edits[other]):
                    last = other
            member += 1
        yield edits[first : last + 1]
        first = last + 1


def _is_move(sentence: Sentence, first: TokenEdit, second: TokenEdit) -> bool:
    """Whether one edit deletes the word that the other inserts close by."""
    deletion, insertion = (second, first) if first.words else (first, second)
    if deletion.words or insertion.start < insertion.end:
        return False
    same_word = insertion.words == sentence.keys[deletion.start : deletion.end]
    return same_word and second.start - first.end <= _FURTHEST_MOVE


def _changes_text(sentence: Sentence, edits: Sequence[TokenEdit]) -> bool:
    """One option may insert the word that the next one deletes."""
    if any(sets_case(sentence.keys, edit) for edit in edits):
        return True
    start, end = edits[0].start, edits[-1].end
    local = [TokenEdit(a - start, b - start, words) for a, b, words in edits]
    return tuple(apply_token_edits(sentence.keys[start:end], local)) != sentence.keys[start:end]
