"""The judge: a logistic model from a correction's evidence to the chance that it is right."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.judge.evidence import Evidence

BIAS = "bias"
_LARGEST_LOG_ODDS = 30.0

# A curve of formats 1 to 3 is an intercept, then slopes for the first few of these.
_CURVE_INPUTS = ("margin", "tagger odds", "errors elsewhere", "plain words")
# Those curves were fitted beside fixed rules. These weights stand in for the rules.
_CURVE_RULES = {
    "edit=>,": -1.5,
    "edit=which>that": -1.5,
    **dict.fromkeys(("often doubled", "article in a fragment", "opening verb"), -10.0),
    **dict.fromkeys(("space missing", "space too many"), -10.0),
}
# Beside a tagger, "a" or "an" before the wrong sound was always shown.
_TAGGER_RULES = {"wrong a or an": 2.0}


@dataclass(frozen=True)
class Judge:
    """Evidence that has no weight counts for nothing."""

    weights: Mapping[str, float]

    @classmethod
    def from_curves(cls, curves: Mapping[str, Sequence[float]]) -> "Judge":
        """For a bundle of formats 1 to 3, which has a logistic curve for each type of edit."""
        weights = dict(_CURVE_RULES)
        for edit_type, (intercept, *slopes) in curves.items():
            weights[f"type={edit_type}"] = intercept
            for name, slope in zip(_CURVE_INPUTS, slopes, strict=False):
                weights[f"type={edit_type}: {name}"] = slope
            weights |= _TAGGER_RULES if len(slopes) > 1 else {}
        return cls(weights)

    def contributions(self, evidence: Evidence) -> list[tuple[str, float]]:
        """What each piece of evidence adds to the log odds, the weightiest first."""
        terms = ((name, self.weights.get(name, 0.0) * value) for name, value in evidence.items())
        return sorted((term for term in terms if term[1]), key=lambda term: -abs(term[1]))

    def confidence(self, evidence: Evidence) -> float:
        odds = sum(self.weights.get(name, 0.0) * x for name, x in (evidence | {BIAS: 1}).items())
        return 1 / (1 + math.exp(min(-odds, _LARGEST_LOG_ODDS)))
