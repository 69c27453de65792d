"""Splits the best path into corrections that stand alone, and measures how much each one gains."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.search.decoder import Decoder
from engine.search.lattice import Lattice, Node, best_path, completion_scores, edit_posteriors
from engine.text.alignment import TokenEdit, apply_token_edits
from engine.text.sentences import Sentence

_MOST_ALTERNATIVES = 3
# Further apart than this, two edits share no n-gram and no phrase.
_FURTHEST_PARTNER = 5


class Correction(NamedTuple):
    """Edits that only work together. `margin` is the score that is lost without them.

    Each of `alternatives` could stand in for a lone edit, and also scores better than no change.
    """

    edits: tuple[TokenEdit, ...]
    margin: float
    alternatives: tuple[TokenEdit, ...] = ()


def corrections(decoder: Decoder, lattice: Lattice) -> list[Correction]:
    """In order. Together they give the best path's output."""
    edits = lattice.edits(best_path(lattice))
    if not edits:
        return []
    # The beam may have dropped paths that make only some of the edits, so those are searched anew.
    made = set(edits)
    chosen = [i for i, option in enumerate(lattice.chart.options) if made.issuperset(option.edits)]
    margins = _margins(decoder.redecode(lattice, chosen), edits)
    rivals: dict[tuple[int, int], list[tuple[float, TokenEdit]]] = {}
    for edit, posterior in edit_posteriors(lattice).items():
        if edit not in made:
            rivals.setdefault(edit[:2], []).append((-posterior, edit))

    found, sentence = [], lattice.chart.sentence
    for group, margin in _groups(sentence, edits, margins):
        if _changes_text(sentence, group):
            others = sorted(rivals.get(group[0][:2], [])) if len(group) == 1 else []
            better = [edit for loss, edit in others if loss < margin]
            found.append(Correction(tuple(group), margin, tuple(better[:_MOST_ALTERNATIVES])))
    return found


def _changes_text(sentence: Sentence, edits: Sequence[TokenEdit]) -> bool:
    """One option may insert the word that the next one deletes."""
    start, end = edits[0].start, edits[-1].end
    local = [TokenEdit(a - start, b - start, words) for a, b, words in edits]
    return tuple(apply_token_edits(sentence.keys[start:end], local)) != sentence.keys[start:end]


def _margins(lattice: Lattice, edits: Sequence[TokenEdit]) -> list[float]:
    """For each edit, the best score less the best score of a path without it."""
    rest = completion_scores(lattice)
    positions = [node.position for node in lattice.nodes]
    reach = max(option.end - option.start for option in lattice.chart.options)
    margins = []
    for edit in edits:
        # Only arcs into this window can make the edit, and every path has a node in its last part.
        passed = min(edit.end + 1, positions[-1])
        window = slice(bisect_left(positions, edit.start), bisect_left(positions, passed + reach))
        scores: dict[Node, float] = {}
        for node in lattice.nodes[window]:
            ways = (
                scores.get(arc.previous, arc.previous.score) + arc.score
                for arc in node.arcs
                if edit not in lattice.arc_edits(arc)
            )
            scores[node] = max(ways, default=-math.inf) if node.arcs else 0.0
        best = max(s + rest[n] for n, s in scores.items() if n.position >= passed and n in rest)
        margins.append(lattice.score - best)
    return margins


def _groups(
    sentence: Sentence, edits: Sequence[TokenEdit], margins: Sequence[float]
) -> Iterator[tuple[list[TokenEdit], float]]:
    def partners(a: int, b: int) -> bool:
        # Edits that need each other lose to the same path, so their margins are equal.
        same_rival = math.isclose(margins[a], margins[b], abs_tol=1e-9)
        return same_rival or _moves(sentence, edits[a], edits[b])

    first = 0
    while first < len(edits):
        last = first
        for other in range(first + 1, len(edits)):
            if edits[other].start - edits[last].end > _FURTHEST_PARTNER:
                break
            if any(partners(member, other) for member in range(first, last + 1)):
                last = other
        yield list(edits[first : last + 1]), min(margins[first : last + 1])
        first = last + 1


def _moves(sentence: Sentence, first: TokenEdit, second: TokenEdit) -> bool:
    """Whether one edit deletes the word that the other inserts close by."""
    deletion, insertion = (second, first) if first.words else (first, second)
    if deletion.words or insertion.start < insertion.end or second.start - first.end > 2:
        return False
    return insertion.words == sentence.keys[deletion.start : deletion.end]
