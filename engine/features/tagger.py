"""The tagger as an option feature. It scores every source's options."""

import math
from collections.abc import Sequence

import numpy as np

from engine.candidates.options import Chart
from engine.features.protocols import Floats
from engine.models.tagger import TagOdds
from engine.text.alignment import TokenEdit
from engine.text.tokens import CODE_KEY

# Errors per token. A short sentence's rate is smoothed towards it with some more tokens.
_USUAL_RATE, _SMOOTHING_TOKENS = 0.04, 5


class TagScores:
    """The log odds of an option's edits, and how many of them have no tag of their own.

    The last two count each edit, so that how readily to edit can follow the kind of text: times the
    log rate of errors in the rest of the sentence, and if the sentence holds code.
    """

    names = ("tagger", "tagger_vague", "tagger_elsewhere", "tagger_technical")

    def score(self, charts: Sequence[Chart]) -> list[Floats]:
        found = []
        for sentence, options, odds in charts:
            values, technical = np.zeros((len(options), len(self.names))), CODE_KEY in sentence.keys
            for row, option in zip(values, options, strict=True):
                if odds and option.edits:
                    steps, vague = zip(*odds.of(option.edits), strict=True)
                    elsewhere = len(steps) * _log_rate_elsewhere(odds, option.edits)
                    row[:] = sum(steps), sum(vague), elsewhere, len(steps) * technical
            found.append(values)
        return found


def _log_rate_elsewhere(odds: TagOdds, edits: Sequence[TokenEdit]) -> float:
    near = odds.doubts[max(edits[0].start - 1, 0) : edits[-1].end + 1]
    errors = odds.doubts.sum() - near.sum() + _USUAL_RATE * _SMOOTHING_TOKENS
    return math.log(errors / (len(odds.keys) - len(near) + _SMOOTHING_TOKENS) / _USUAL_RATE)
