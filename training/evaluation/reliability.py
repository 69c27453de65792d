"""How true confidences are."""

from collections.abc import Sequence

import numpy as np

_BINS = 10


def reliability(findings: Sequence[tuple[float, bool]]) -> list[tuple[float, float, int]]:
    """From each finding's confidence and whether it was right.

    For each tenth of the scale that is in use: the mean confidence, the share right, and the count.
    """
    values = np.array(findings, float).reshape(-1, 2)
    bins = (values[:, 0] * _BINS).astype(int).clip(max=_BINS - 1)
    groups = (values[bins == number] for number in np.unique(bins))
    return [(group[:, 0].mean(), group[:, 1].mean(), len(group)) for group in groups]
