from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from training.data.examples import Example
from training.evaluation.metrics import METRICS
from training.profiles import read_profile
from training.tuning.line_search import line_search, upper_envelopes
from training.tuning.mert import tuning_set
from training.tuning.nbest import Pool, merged
from training.tuning.optimiser import optimise, pool_score
from training.tuning.smoothing import smoothed_optimum

F_HALF = METRICS["f0.5"].score


def test_the_envelope_of_known_lines():
    # Falling, flat and on top, flat and beneath, rising, and parallel beneath that.
    intercepts, slopes = np.array([0.0, 1, 0, -1, -2]), np.array([-1.0, 0, 0, 1, 1])
    first, steps, before, after = upper_envelopes(np.zeros(5, int), intercepts, slopes)
    assert (list(first), list(steps), list(before), list(after)) == ([0], [-1, 2], [0, 1], [1, 3])


@pytest.mark.parametrize("whole_slopes", [False, True])
def test_no_grid_point_beats_the_line_search(whole_slopes):
    rng = np.random.default_rng(0)
    for _ in range(60):
        sentences = np.repeat(np.arange(8), rng.integers(1, 9, 8))
        intercepts, slopes = rng.normal(size=(2, len(sentences)))
        slopes = slopes.round() if whole_slopes else slopes
        correct, wrong, missed = rng.integers(0, 3, (3, len(sentences)))
        counts = np.stack([correct, correct + wrong, correct + missed], axis=1).astype(float)
        step, best = line_search(sentences, intercepts, slopes, counts, F_HALF)

        grid = np.append(np.linspace(-20, 20, 4001), step)
        scores = intercepts + grid[:, None] * slopes
        winners = [np.where(sentences == s, scores, -np.inf).argmax(axis=1) for s in range(8)]
        reached = F_HALF(counts[winners].sum(axis=0))
        assert reached[-1] == pytest.approx(best)
        assert reached.max() <= best + 1e-9


@pytest.fixture(scope="module")
def pool():
    """Hidden weights pick the right one of each five hypotheses. The last feature never varies."""
    rng = np.random.default_rng(0)
    features = np.hstack([rng.normal(size=(1500, 3)), np.ones((1500, 1))])
    scores = (features[:, :3] @ [1, -2, 0.5]).reshape(-1, 5)
    right = (scores == scores.max(axis=1, keepdims=True)).ravel()
    counts = np.stack([right, np.ones(1500), np.ones(1500)], axis=1)
    return Pool(np.arange(1500) // 5, np.arange(1500), features, counts)


def test_the_optimiser_recovers_hidden_weights(pool):
    start = np.array([-1.0, 1, 1, 7])
    weights = optimise(pool, F_HALF, start, [1], restarts=2, random_directions=4)
    assert pool_score(pool, F_HALF, start) < 0.2 < 0.9 < pool_score(pool, F_HALF, weights)
    assert weights[3] == 7
    assert list(weights) == list(optimise(pool, F_HALF, start, [1], 2, 4))


def test_no_step_is_taken_for_less_than_the_least_gain(pool):
    start = np.array([-1.0, 1, 1, 7])
    assert list(optimise(pool, F_HALF, start, [1], 0, 4, least_gain=1)) == list(start)


def test_the_smoothed_optimum_leaves_its_anchor_as_far_as_the_penalty_allows(pool):
    anchor = np.array([-0.5, 0.5, 0.5, 7])
    free, held = (smoothed_optimum(pool, F_HALF, anchor, penalty) for penalty in (1e-4, 100))
    assert pool_score(pool, F_HALF, anchor) < 0.2 < 0.9 < pool_score(pool, F_HALF, free)
    assert free[3] == 7
    assert held == pytest.approx(anchor, abs=0.01)


def test_lists_accumulate_without_repeats():
    def pool(sentences, digests):
        values = np.array(digests, float)[:, None]
        return Pool(np.array(sentences), np.array(digests), values, values)

    both = merged([pool([0, 0, 1], [9, 3, 5]), pool([0, 1, 1], [3, 7, 5]), pool([0], [1])])
    assert (list(both.sentences), list(both.digests)) == ([0, 0, 0, 1, 1], [9, 3, 1, 5, 7])


@pytest.mark.parametrize(
    ("sentences", "taken", "totals"), [(0, [2, 50], [6, 50]), (10, [2, 10], [30, 10])]
)
def test_corpora_can_count_alike_whatever_their_sizes(sentences, taken, totals):
    names = ["small"] * 2 + ["large"] * 50 + ["clean"]
    examples = [Example(name, name == "clean", "", False, [], [], []) for name in names]
    settings = replace(read_profile("default").mert, sentences=sentences, importance={"small": 3})
    chosen, importance = tuning_set(examples, settings)
    assert list(Counter(each.corpus for each in chosen).values()) == taken
    assert [importance[:2].sum(), importance[2:].sum()] == totals
