"""The judge stage: logistic regression from a finding's evidence to its verdict."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.judge.scorer import BIAS, Judge
from training.data.labels import Verdict
from training.evaluation.reliability import reliability
from training.judge.findings import Finding, read_findings
from training.stages import RECORD

_WEIGHTS = "judge.json"
_FOLDS = 5
_CORPUS = "corpus="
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


def fit(found: Sequence[Finding], settings: JudgeSettings, typical: Sequence[str]) -> Judge:
    """Corpora differ in how often a finding is right, partly by how their sentences were chosen.

    So each gets its own intercept, and the judge keeps that of the `typical` ones.
    """
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for each in found for name in each.evidence)

    def spread(name: str) -> float:
        specific = (
            ": " in name
            or name.startswith(("edit=", "tag="))
            or " after " in name
            or " before " in name
        )
        return settings.rare_spread if specific else settings.spread

    scales = {name: spread(name) for name, n in counts.items() if n >= settings.least_count}
    scales |= {"margin": settings.spread} | {_CORPUS + f.corpus: settings.spread for f in found}
    rows = [*found, *_PRIOR]
    columns = DictVectorizer()
    inputs = columns.fit_transform(
        {
            name: value * scales[name]
            for name, value in (each.evidence | {_CORPUS + each.corpus: 1}).items()
            if name in scales
        }
        for each in rows
    )
    importance = [
        settings.optional_weight if each.verdict is Verdict.OPTIONAL else 1 for each in rows
    ]
    right = [each.verdict is Verdict.RIGHT for each in rows]
    model = LogisticRegression(solver="newton-cg", tol=1e-6).fit(inputs, right, importance)
    weights = {
        name: w * scales[name]
        for name, w in zip(columns.feature_names_, model.coef_[0].tolist(), strict=True)
    }
    usual = [each for each in found if each.corpus in typical] or found
    offset = np.mean([weights[_CORPUS + each.corpus] for each in usual]) if usual else 0
    weights[BIAS] = float(model.intercept_[0] + offset)
    return Judge(
        {n: round(w, 3) for n, w in weights.items() if not n.startswith(_CORPUS) and round(w, 3)}
    )


def cross_validated(
    found: Sequence[Finding], settings: JudgeSettings, typical: Sequence[str]
) -> list[float]:
    """Each finding's confidence, by a judge that has not seen its sentence."""
    judges = [
        fit([each for each in found if each.sentence % _FOLDS != fold], settings, typical)
        for fold in range(_FOLDS)
    ]
    return [judges[each.sentence % _FOLDS].confidence(each.evidence) for each in found]


def judge(
    output: Path, folders: Sequence[Path], settings: JudgeSettings, typical: Sequence[str]
) -> None:
    """The record has each corpus's reliability curve, in which optional edits are left out."""
    found = [each for folder in folders for each in read_findings(folder)]
    (output / _WEIGHTS).write_text(json.dumps(fit(found, settings, typical).weights))
    points: dict[str, list[tuple[float, bool]]] = {}
    for each, confidence in zip(found, cross_validated(found, settings, typical), strict=True):
        if each.verdict is not Verdict.OPTIONAL:
            points.setdefault(each.corpus, []).append((confidence, each.verdict is Verdict.RIGHT))
    curves = {corpus: reliability(pairs) for corpus, pairs in points.items()}
    (output / RECORD).write_text(json.dumps({"findings": len(found), "reliability": curves}))


def read_judge(folder: Path) -> dict[str, float]:
    return dict(json.loads((folder / _WEIGHTS).read_bytes()))
