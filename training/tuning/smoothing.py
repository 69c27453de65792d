"""A starting point for MERT: the best weights for a smoothed metric (Smith and Eisner 2006).

Line searches over some fifty weights follow the luck of single sentences. Here each sentence gives
its hypotheses' expected counts, so the metric has a gradient, and a penalty keeps the weights of
rare features near their anchor.
"""

import numpy as np

from engine.features.protocols import Floats
from training.tuning.nbest import Pool
from training.tuning.optimiser import Score, unit_steps

# Multiplies the scores before their softmax.
_SHARPNESS = 1.5
# Adam's, with a rate that falls to nothing.
_STEPS, _RATE, _MEAN_DECAY, _SQUARE_DECAY = 120, 0.1, 0.8, 0.95
_NUDGE = 1e-3


def smoothed_optimum(pool: Pool, metric: Score, anchor: Floats, penalty: float) -> Floats:
    """`penalty` times half the squared distance from `anchor` is taken off the metric."""

    def by_sentence(operation: np.ufunc, values: Floats) -> Floats:
        return np.asarray(operation.reduceat(values, pool.starts)[pool.sentences])

    features = pool.features - pool.features[pool.starts[pool.sentences]]
    scale, nudges = unit_steps(features), _NUDGE * np.eye(pool.counts.shape[1])
    shift, mean, square = np.zeros((3, len(anchor)))
    for step in range(_STEPS):
        scores = _SHARPNESS * (features @ (anchor + shift * scale))
        chances = np.exp(scores - by_sentence(np.maximum, scores))
        chances /= by_sentence(np.add, chances)
        expected = chances @ pool.counts
        worth = pool.counts @ (metric(expected + nudges) - metric(expected)) / _NUDGE
        advantages = chances * (worth - by_sentence(np.add, chances * worth))
        gradient = _SHARPNESS * (advantages @ features) * scale - penalty * shift
        mean += (1 - _MEAN_DECAY) * (gradient - mean)
        square += (1 - _SQUARE_DECAY) * (gradient**2 - square)
        size = np.sqrt(square / (1 - _SQUARE_DECAY ** (step + 1))) + 1e-5
        shift += _RATE * (1 - step / _STEPS) * mean / size
    return np.asarray(anchor + shift * scale)
