"""Och's exact line search.

Along a line in weight space, each hypothesis's score is a straight line, so a sentence's best
hypothesis changes only at the corners of their upper envelope. Between corners the metric is flat.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.features.protocols import Floats
from training.tuning.nbest import Integers

# Slopes and corners closer than this differ by rounding alone.
_TOLERANCE = 1e-9
# How far to go past the last corner.
_OVERSHOOT = 0.05


class Envelopes(NamedTuple):
    """Far to the left, rows `first` win. At `steps[i]`, `before[i]` yields to `after[i]`."""

    first: Integers
    steps: Floats
    before: Integers
    after: Integers


def _groups(sentences: Integers) -> tuple[Integers, Integers]:
    """The first row and the size of each run of equal numbers."""
    starts = np.flatnonzero(np.diff(sentences, prepend=-1))
    return starts, np.diff(starts, append=len(sentences))


def best_rows(sentences: Integers, values: Floats, ties: Floats | None = None) -> Integers:
    """For each sentence, the row with the highest value; among equals, the highest in `ties`."""
    starts, sizes = _groups(sentences)
    top = np.repeat(np.maximum.reduceat(values, starts), sizes)
    rows = np.flatnonzero(values >= top - _TOLERANCE)
    if ties is None:
        return rows[_groups(sentences[rows])[0]]
    return rows[best_rows(sentences[rows], ties[rows])]


def upper_envelopes(sentences: Integers, intercepts: Floats, slopes: Floats) -> Envelopes:
    """Walks every sentence's envelope from left to right at once. Sentences count from 0."""
    first = best_rows(sentences, -slopes, intercepts)
    winners = first.copy()
    rows = np.arange(len(sentences))
    corners = [(np.empty(0), rows[:0], rows[:0])]
    while True:
        # Only a steeper line can still take over, and the first to cross does.
        leaders = winners[sentences]
        rise = slopes[rows] - slopes[leaders]
        steeper = np.flatnonzero(rise > _TOLERANCE)
        if not len(steeper):
            return Envelopes(first, *map(np.concatenate, zip(*corners, strict=True)))
        rows, sentences, leaders = rows[steeper], sentences[steeper], leaders[steeper]
        crossings = (intercepts[leaders] - intercepts[rows]) / rise[steeper]
        chosen = best_rows(sentences, -crossings)
        corners.append((crossings[chosen], leaders[chosen], rows[chosen]))
        winners[sentences[chosen]] = rows[chosen]


def line_search(
    sentences: Integers,
    intercepts: Floats,
    slopes: Floats,
    counts: Floats,
    metric: Callable[[Floats], Floats],
) -> tuple[float, float]:
    """The step that maximises the metric, midway in the best interval nearest 0, and the score."""
    first, steps, before, after = upper_envelopes(sentences, intercepts, slopes)
    order = np.argsort(steps, kind="stable")
    steps = steps[order]
    changes = [
        counts[first].sum(axis=0, keepdims=True),
        counts[after[order]] - counts[before[order]],
    ]
    scores = metric(np.concatenate(changes).cumsum(axis=0))
    if not len(steps):
        return 0.0, float(scores[0])
    bounds = np.concatenate([[steps[0] - 2 * _OVERSHOOT], steps, [steps[-1] + 2 * _OVERSHOOT]])
    scores[np.diff(bounds) < _TOLERANCE] = -np.inf
    middles = (bounds[:-1] + bounds[1:]) / 2
    best = np.flatnonzero(scores >= scores.max() - 1e-12)
    interval = best[np.abs(middles[best]).argmin()]
    return float(middles[interval]), float(scores[interval])
