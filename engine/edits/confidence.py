"""Turns a margin, whose scale is MERT's, into the probability that the correction is right."""

import math
from collections.abc import Sequence

from engine.edits.extraction import Correction
from engine.models.tagger import TagOdds

_SURE_ODDS = 6.0


def evidence(correction: Correction, odds: TagOdds | None) -> tuple[float, ...]:
    """The inputs of the logistic curve: the margin, and the tagger's odds if there is one.

    Both flatten, since a huge value often means an unusual text.
    """
    margin = math.log1p(max(correction.margin, 0.0))
    if odds is None:
        return (margin,)
    return margin, min(_SURE_ODDS, *(step for step, _ in odds.of(correction.edits)))


def confidence(curve: Sequence[float], inputs: Sequence[float]) -> float:
    """`curve` is an intercept and a slope for each input."""
    intercept, *slopes = curve
    return 1 / (1 + math.exp(-intercept - sum(a * x for a, x in zip(slopes, inputs, strict=False))))
