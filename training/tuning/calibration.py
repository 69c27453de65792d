"""The calibration stage: how often a correction with given evidence and category is right."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine import Category
from engine.judge.confidence import evidence
from engine.presenting.categories import categorise
from engine.search.corrections import corrections
from training.data.examples import Example, batches, read_examples
from training.logistic import logistic_regression
from training.tuning.nbest import Models
from training.workers import worker_pool

_RESULT = "calibration.json"
# L2 penalties. The second draws a category with few examples towards the curve that all share.
_SHARED_PENALTY = 0.1
_CATEGORY_PENALTY = 3.0
# An alarm on edited text counts as so many wrong corrections, where the curves rank corrections.
_ALARM_IMPORTANCE = 4.0


class Judgement(NamedTuple):
    category: Category
    evidence: Sequence[float]
    right: bool
    in_clean_text: bool = False


def _judge(
    models: Models, weights: Mapping[str, float], batch: Sequence[tuple[int, Example]]
) -> list[Judgement]:
    system, judgements = models.system(weights), []
    for _, example in batch:
        sentence = example.sentence()
        (lattice,) = system.decode([sentence])
        for correction in corrections(system.decoder, lattice):
            category = categorise(sentence, correction.edits, system.lexicon)
            right = example.accepts(sentence, system.words(sentence, correction.edits))
            inputs = evidence(correction, lattice.chart, system.lexicon)
            judgements.append(Judgement(category, inputs, right, example.clean))
    return judgements


def fit_curves(judgements: Sequence[Judgement]) -> dict[str, list[float]]:
    """Logistic regression: a shared intercept and slopes, and an offset to each per category."""
    categories, width = list(Category), 1 + max((len(j.evidence) for j in judgements), default=1)
    inputs = np.zeros((len(judgements), 1 + len(categories), width))
    for row, (category, values, *_) in zip(inputs, judgements, strict=True):
        row[[0, 1 + categories.index(category)]] = 1, *values
    design = inputs.reshape(len(judgements), width * (1 + len(categories)))
    labels = np.array([judgement.right for judgement in judgements], float)
    penalty = np.repeat([_SHARED_PENALTY, *[_CATEGORY_PENALTY] * len(categories)], width)
    importance = np.where([j.in_clean_text for j in judgements], _ALARM_IMPORTANCE, 1.0)
    ranking = logistic_regression(design, labels, penalty, importance)
    # A second fit keeps that order, and makes the confidences true to the unweighted judgements.
    ranks = np.column_stack([np.ones(len(design)), design @ ranking])
    shift, stretch = (0, 1)
    if importance.max(initial=1) > 1:
        shift, stretch = logistic_regression(ranks, labels, np.full(2, _SHARED_PENALTY))
    shared, *offsets = stretch * ranking.reshape(-1, width)
    shared[0] += shift
    curves = {}
    for number, (category, offset) in enumerate(zip(categories, offsets, strict=True), 1):
        curve, seen = shared + offset, inputs[inputs[:, number, 0] == 1, 0]
        # More evidence must never mean less confidence, so a falling slope is flat at its mean.
        falling = np.minimum(curve[1:], 0)
        curve[0] += falling @ seen[:, 1:].sum(axis=0) / max(len(seen), 1)
        curve[1:] -= falling
        curves[category.value] = curve.round(4).tolist()
    return curves


def calibration(output: Path, held_out: Path, models: Models, weights: Mapping[str, float]) -> None:
    work = batches(read_examples(held_out))
    with worker_pool() as workers:
        done = workers.map(partial(_judge, models, weights), work)
        judgements = [j for batch in tqdm(done, "judging", len(work), disable=None) for j in batch]
    (output / _RESULT).write_text(json.dumps(fit_curves(judgements)), encoding="utf-8")


def read_curves(calibrated: Path) -> dict[str, list[float]]:
    return dict(json.loads((calibrated / _RESULT).read_bytes()))
