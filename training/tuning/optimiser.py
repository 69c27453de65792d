"""One run of MERT's optimiser over fixed n-best lists."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.features.protocols import Floats
from training.tuning.line_search import best_rows, line_search
from training.tuning.nbest import Pool

Score = Callable[[Floats], Floats]
_MOST_SWEEPS = 4
_RESTART_SPREAD = 0.3


def optimise(
    pool: Pool,
    metric: Score,
    start: Floats,
    seed: Sequence[int],
    restarts: int,
    random_directions: int,
    least_gain: float = 1e-4,
) -> Floats:
    """The best weights found from `start` and from `restarts` random points around it.

    The run sees a bootstrap sample of the sentences, so runs overfit in different ways and their
    average less than any of them. A step that gains less than `least_gain` is taken for luck.
    """
    random = np.random.default_rng(seed)
    size = len(pool.starts)
    draws = np.bincount(random.integers(size, size=size), minlength=size)
    rows = np.flatnonzero(draws[pool.sentences])
    sentences = pool.sentences[rows]
    # Only differences within a sentence matter.
    features = pool.features[rows] - pool.features[pool.starts[sentences]]
    counts = pool.counts[rows] * draws[sentences, None]
    sample = Pool(
        np.unique(sentences, return_inverse=True)[1], pool.digests[rows], features, counts
    )

    scale = unit_steps(features)
    spread = _RESTART_SPREAD * np.abs(start) * (scale > 0)
    points = [start, *(start + spread * random.normal(size=len(start)) for _ in range(restarts))]
    climbs = [
        _climb(sample, metric, point, scale, random_directions, least_gain, random)
        for point in points
    ]
    return max(climbs, key=lambda climb: climb[0])[1]


def unit_steps(differences: Floats) -> Floats:
    """For each weight, the change that moves a score by about 1 where its feature varies.

    A feature that never varies says nothing about its weight, and gets 0.
    """
    varies = (differences != 0).sum(axis=0)
    return np.asarray(np.sqrt(varies / np.maximum((differences**2).sum(axis=0), 1e-12)))


def pool_score(pool: Pool, metric: Score, weights: Floats) -> float:
    return float(
        metric(pool.counts[best_rows(pool.sentences, pool.features @ weights)].sum(axis=0))
    )


def _climb(
    pool: Pool,
    metric: Score,
    weights: Floats,
    scale: Floats,
    random_directions: int,
    least_gain: float,
    random: np.random.Generator,
) -> tuple[float, Floats]:
    """Searches along each axis and some random directions in turn, until none helps."""
    score, intercepts = pool_score(pool, metric, weights), pool.features @ weights
    for _ in range(_MOST_SWEEPS):
        before = score
        oblique = random.normal(size=(random_directions, len(weights))) * scale
        for direction in random.permutation(np.vstack([np.diag(scale)[scale > 0], oblique])):
            slopes = pool.features @ direction
            step, reached = line_search(pool.sentences, intercepts, slopes, pool.counts, metric)
            if reached > score + least_gain:
                score, weights = reached, weights + step * direction
                intercepts = intercepts + step * slopes
        if score == before:
            break
    return score, weights
