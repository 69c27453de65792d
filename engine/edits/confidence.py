"""Turns a margin, whose scale is MERT's, into the probability that the correction is right."""

import math
from collections.abc import Sequence


def evidence(margin: float) -> float:
    """The input of the logistic curve. It flattens: a huge margin often means an unusual text."""
    return math.log1p(max(margin, 0.0))


def confidence(curve: Sequence[float], margin: float) -> float:
    intercept, slope = curve
    return 1 / (1 + math.exp(-intercept - slope * evidence(margin)))
