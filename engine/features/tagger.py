"""The tagger as an option feature. It scores every source's options."""

from collections.abc import Sequence

import numpy as np

from engine.candidates.options import Chart
from engine.features.protocols import Floats
from engine.text.tokens import CODE_KEY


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
                    elsewhere = len(steps) * odds.log_rate_elsewhere(option.edits)
                    row[:] = sum(steps), sum(vague), elsewhere, len(steps) * technical
            found.append(values)
        return found
