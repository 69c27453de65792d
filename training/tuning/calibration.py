"""The calibration stage: how often a correction with a given margin and category is right."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine import Category
from engine.edits.categories import categorise
from engine.edits.confidence import evidence
from engine.edits.extraction import corrections
from training.data.examples import Example, batches, read_examples
from training.evaluation.maxmatch import sentence_counts
from training.logistic import logistic_regression
from training.tuning.nbest import Models
from training.workers import worker_pool

_RESULT = "calibration.json"
# L2 penalties. The second draws a category with few examples towards the curve that all share.
_SHARED_PENALTY = 0.1
_CATEGORY_PENALTY = 1.0


class Judgement(NamedTuple):
    category: Category
    margin: float
    right: bool


def _judge(
    models: Models, weights: Mapping[str, float], batch: Sequence[tuple[int, Example]]
) -> list[Judgement]:
    """A correction is right if, made alone, it proposes nothing that some annotator would not."""
    system, judgements = models.system(weights), []
    for _, example in batch:
        sentence = example.sentence()
        for edits, margin, _ in corrections(system.decoder, *system.decode([sentence])):
            output = example.output(sentence, system.words(sentence, edits))
            counts = sentence_counts(example.source, output, example.annotations)
            right = any(0 < each.correct == each.proposed for each in counts)
            judgements.append(Judgement(categorise(sentence, edits, system.lexicon), margin, right))
    return judgements


def fit_curves(judgements: Sequence[Judgement]) -> dict[str, list[float]]:
    """Logistic regression: a shared intercept and slope, and an offset to both per category."""
    categories = list(Category)
    inputs = np.zeros((len(judgements), 1 + len(categories), 2))
    for row, (category, margin, _) in zip(inputs, judgements, strict=True):
        row[[0, 1 + categories.index(category)]] = 1, evidence(margin)
    design = inputs.reshape(len(judgements), 2 + 2 * len(categories))
    labels = np.array([judgement.right for judgement in judgements], float)
    penalty = np.repeat([_SHARED_PENALTY, *[_CATEGORY_PENALTY] * len(categories)], 2)
    shared, *offsets = logistic_regression(design, labels, penalty).reshape(-1, 2)
    curves = {}
    for category, offset in zip(categories, offsets, strict=True):
        intercept, slope = (shared + offset).tolist()
        if slope < 0:
            # More evidence must never mean less confidence, so the curve is flat at its mean.
            seen = [evidence(j.margin) for j in judgements if j.category == category]
            intercept, slope = intercept + slope * sum(seen) / max(len(seen), 1), 0.0
        curves[category.value] = [round(intercept, 4), round(slope, 4)]
    return curves


def calibration(output: Path, held_out: Path, models: Models, weights: Mapping[str, float]) -> None:
    work = batches(read_examples(held_out))
    with worker_pool() as workers:
        done = workers.map(partial(_judge, models, weights), work)
        judgements = [j for batch in tqdm(done, "judging", len(work), disable=None) for j in batch]
    (output / _RESULT).write_text(json.dumps(fit_curves(judgements)), encoding="utf-8")


def read_curves(calibrated: Path) -> dict[str, list[float]]:
    return dict(json.loads((calibrated / _RESULT).read_bytes()))
