"""The tagger as an option feature. It scores every source's options."""

from collections.abc import Sequence

import numpy as np

from engine.candidates.options import Chart
from engine.features.protocols import Floats


class TagScores:
    """The log odds of an option's edits, and how many of them have no tag of their own."""

    names = ("tagger", "tagger_vague")

    def score(self, charts: Sequence[Chart]) -> list[Floats]:
        found = []
        for _, options, odds in charts:
            values = np.zeros((len(options), len(self.names)))
            for row, option in zip(values, options, strict=True):
                if odds and option.edits:
                    row[:] = [sum(column) for column in zip(*odds.of(option.edits), strict=True)]
            found.append(values)
        return found
