"""The judge stage: logistic regression from a finding's evidence to its verdict."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.judge.evidence import is_specific
from engine.judge.scorer import BIAS, Judge
from training.data.labels import Verdict
from training.evaluation.reliability import reliability
from training.judge.findings import Finding, read_findings
from training.stages import RECORD

_WEIGHTS = "judge.json"
_FOLDS = 5
# So that even a handful of findings, all right or all wrong, gives a rising curve.
_PRIOR = (
    Finding("", -1, {"margin": 0.0}, Verdict.WRONG),
    Finding("", -1, {"margin": 3.0}, Verdict.RIGHT),
)


@dataclass(frozen=True)
class JudgeSettings:
    """Evidence gets a weight if `least_count` findings have it.

    `spread` is the standard deviation that is expected of a weight, and `rare_spread` that of one
    which concerns certain words or one type of edit. A finding that only makes an optional edit
    counts as `optional_weight` wrong ones.
    """

    least_count: int
    spread: float
    rare_spread: float
    optional_weight: float


def fit(found: Sequence[Finding], settings: JudgeSettings) -> Judge:
    """Scaling an input by its weight's spread gives each weight a penalty of its own."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for each in found for name in each.evidence)
    scales = {
        name: settings.rare_spread if is_specific(name) else settings.spread
        for name, count in counts.items()
        if count >= settings.least_count
    } | {"margin": settings.spread}
    rows, columns = [*found, *_PRIOR], DictVectorizer()
    inputs = columns.fit_transform(
        {name: value * scales[name] for name, value in each.evidence.items() if name in scales}
        for each in rows
    )
    importance = [
        settings.optional_weight if each.verdict is Verdict.OPTIONAL else 1 for each in rows
    ]
    right = [each.verdict is Verdict.RIGHT for each in rows]
    model = LogisticRegression(solver="newton-cg", tol=1e-6).fit(inputs, right, importance)
    named = zip(columns.feature_names_, model.coef_[0].tolist(), strict=True)
    weights = {BIAS: model.intercept_.item()} | {name: w * scales[name] for name, w in named}
    return Judge({name: round(w, 3) for name, w in weights.items() if round(w, 3)})


def cross_validated(found: Sequence[Finding], settings: JudgeSettings) -> list[float]:
    """Each finding's confidence, by a judge that has not seen its sentence."""
    judges = [
        fit([each for each in found if each.sentence % _FOLDS != fold], settings)
        for fold in range(_FOLDS)
    ]
    return [judges[each.sentence % _FOLDS].confidence(each.evidence) for each in found]


def judge(output: Path, folders: Sequence[Path], settings: JudgeSettings) -> None:
    """The record has each corpus's reliability curve, in which optional edits are left out."""
    found = [each for folder in folders for each in read_findings(folder)]
    (output / _WEIGHTS).write_text(json.dumps(fit(found, settings).weights))
    points: dict[str, list[tuple[float, bool]]] = {}
    for each, confidence in zip(found, cross_validated(found, settings), strict=True):
        if each.verdict is not Verdict.OPTIONAL:
            points.setdefault(each.corpus, []).append((confidence, each.verdict is Verdict.RIGHT))
    curves = {corpus: reliability(pairs) for corpus, pairs in points.items()}
    (output / RECORD).write_text(json.dumps({"findings": len(found), "reliability": curves}))


def read_judge(folder: Path) -> dict[str, float]:
    return dict(json.loads((folder / _WEIGHTS).read_bytes()))
