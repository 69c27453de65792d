"""Intervals and paired tests by bootstrap resampling of sentences. All are seeded."""

import math

import numpy as np

from engine.features.protocols import Floats
from training.evaluation.metrics import METRICS

_SAMPLES = 1000
_SIGN_TEST_SAMPLES = 100


def _resampled(counts: Floats, samples: int) -> Floats:
    """F0.5 on each sample. The draws depend only on the size, so two systems get the same ones."""
    size = len(counts)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), samples)
    return METRICS["f0.5"].score(draws @ counts)


def interval(counts: Floats) -> tuple[float, float]:
    """The 95% percentile interval of F0.5, from a row of MaxMatch counts per sentence."""
    low, high = np.percentile(_resampled(counts, _SAMPLES), [2.5, 97.5])
    return float(low), float(high)


def sign_test(counts: Floats, baseline: Floats) -> float:
    """The test of Chollampatt et al.: a one-tailed sign test on 100 bootstrap samples.

    It treats the samples as independent, which they are not, so its p-values are very generous.
    """
    gains = _resampled(counts, _SIGN_TEST_SAMPLES) - _resampled(baseline, _SIGN_TEST_SAMPLES)
    wins, trials = int((gains > 0).sum()), int((gains != 0).sum())
    return float(sum(math.comb(trials, k) for k in range(wins, trials + 1)) / 2**trials)


def paired_bootstrap(counts: Floats, baseline: Floats) -> float:
    """Koehn's test: the share of samples on which the system does not beat the baseline."""
    losses = _resampled(counts, _SAMPLES) <= _resampled(baseline, _SAMPLES)
    return float((losses.sum() + 1) / (_SAMPLES + 1))
