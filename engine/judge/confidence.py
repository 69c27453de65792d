"""Turns a margin, whose scale is MERT's, into the probability that the correction is right."""

import math
from collections.abc import Sequence

from engine.candidates.words import missounded_articles
from engine.lexicon.entries import Lexicon
from engine.search.corrections import Correction
from engine.search.lattice import ScoredChart
from engine.text.sentences import SENTENCE_ENDS, Sentence

_SURE_ODDS = 6.0
_MISSOUNDED_ARTICLE = 0.5


def evidence(correction: Correction, chart: ScoredChart, lexicon: Lexicon) -> list[float]:
    """The inputs of the logistic curve. An older bundle's curve has slopes for the first few only.

    They are the margin and, with a tagger, its odds, the errors that it expects elsewhere in the
    sentence, and how plain the sentence is. The first two flatten, since a huge value often means
    an unusual text.
    """
    margin = math.log1p(max(correction.margin, 0.0))
    if (odds := chart.odds) is None:
        return [margin]
    weakest = min(_SURE_ODDS, *(step for step, _ in odds.of(correction.edits)))
    plain = _plain_share(chart.sentence, lexicon)
    return [margin, weakest, odds.log_rate_elsewhere(correction.edits), plain]


def _plain_share(sentence: Sentence, lexicon: Lexicon) -> float:
    """The share of tokens that are not code, numbers, symbols, names or uncommon words."""
    plain = sum(
        key in SENTENCE_ENDS if protected else not key[0].isalpha() or lexicon.entry(key).everyday
        for _, _, key, protected in sentence.tokens
    )
    return plain / len(sentence)


def least_confidence(correction: Correction, chart: ScoredChart, lexicon: Lexicon) -> float:
    """Above 0 for "a" or "an" before the wrong sound, once the decoder has chosen to mend it.

    The references overlook about half of these plain errors, so no curve can learn to trust them.
    """
    mends = [((i, i + 1, (w,)),) for i, w in missounded_articles(chart.sentence, lexicon)]
    return _MISSOUNDED_ARTICLE if chart.odds and correction.edits in mends else 0.0


def confidence(curve: Sequence[float], inputs: Sequence[float]) -> float:
    """`curve` is an intercept and a slope for each input."""
    intercept, *slopes = curve
    return 1 / (1 + math.exp(-intercept - sum(a * x for a, x in zip(slopes, inputs, strict=False))))
