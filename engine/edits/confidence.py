"""Turns a margin, whose scale is MERT's, into the probability that the correction is right."""

import math
from collections.abc import Sequence

from engine.edits.extraction import Correction
from engine.models.tagger import TagOdds

_SURE_ODDS = 6.0
# These smooth the rate of errors in a short sentence.
_FEW_ERRORS, _SHORT_SENTENCE = 0.2, 5


def evidence(correction: Correction, odds: TagOdds | None) -> tuple[float, ...]:
    """The inputs of the logistic curve. They flatten, since a huge value often means unusual text.

    The first is the margin. A tagger adds its odds, and the errors that it expects in the rest of
    the sentence: a writer who errs elsewhere is likelier to have erred here.
    """
    margin = math.log1p(max(correction.margin, 0.0))
    if odds is None:
        return (margin,)
    start, end = correction.edits[0].start, correction.edits[-1].end
    elsewhere = odds.doubts[: max(start - 1, 0)].sum() + odds.doubts[end + 1 :].sum()
    own = min(_SURE_ODDS, *(step for step, _ in odds.of(correction.edits)))
    return margin, own, math.log((elsewhere + _FEW_ERRORS) / (len(odds.keys) + _SHORT_SENTENCE)) + 3


def confidence(curve: Sequence[float], inputs: Sequence[float]) -> float:
    """`curve` is an intercept and a slope for each input."""
    intercept, *slopes = curve
    return 1 / (1 + math.exp(-intercept - sum(a * x for a, x in zip(slopes, inputs, strict=False))))
