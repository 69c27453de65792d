import json
import math
import random

import pytest

from engine.judge.scorer import Judge
from training.data.labels import Labels, Verdict
from training.judge.findings import Finding
from training.judge.fitting import JudgeSettings, fit

SETTINGS = JudgeSettings(least_count=4, spread=1.0, rare_spread=0.3, optional_weight=0.5)


def drawn(corpus, judge, count):
    draw = random.Random(corpus)
    for number in range(count):
        evidence = {"margin": draw.expovariate(1), **({"beside code": 1} if number % 3 else {})}
        right = draw.random() < judge.confidence(evidence)
        yield Finding(corpus, number, evidence, Verdict.RIGHT if right else Verdict.WRONG)


def test_the_fit_recovers_the_weights():
    true = {"bias": -1.0, "margin": 2.0, "beside code": -0.8}
    assert fit([*drawn("wild", Judge(true), 6000)], SETTINGS).weights == pytest.approx(
        true, abs=0.2
    )


def test_an_optional_edit_counts_as_part_of_a_wrong_one():
    found = [
        Finding("c", 0, {"edit=>,": 1}, verdict) for verdict in (Verdict.RIGHT, Verdict.OPTIONAL)
    ]
    assert fit(found * 500, SETTINGS).confidence({"edit=>,": 1}) == pytest.approx(2 / 3, abs=0.01)


@pytest.mark.parametrize("verdicts", [[], [Verdict.RIGHT] * 3, [Verdict.WRONG]])
def test_a_handful_of_findings_gives_a_rising_curve(verdicts):
    judge = fit([Finding("c", 0, {"margin": 1}, verdict) for verdict in verdicts], SETTINGS)
    assert judge.confidence({"margin": 3}) > judge.confidence({"margin": 0})


def test_the_curves_of_an_older_bundle_become_a_judge():
    judge = Judge.from_curves({"article": [-1, 2], "spelling": [5, 5]})
    evidence = {"type=article": 1, "type=article: margin": 1.5, "type=article: tagger odds": 9}
    assert judge.confidence(evidence) == pytest.approx(1 / (1 + math.exp(-2)))
    assert judge.confidence(evidence | {"opening verb": 1}) < 0.01


@pytest.mark.parametrize(
    ("fixed", "expected"),
    [
        ("Then we go to shop .", Verdict.RIGHT),
        ("Then we goes to the shop.", Verdict.RIGHT),
        ("Then we went to shop .", Verdict.RIGHT),
        ("Then, we goes to shop .", Verdict.OPTIONAL),
        ("Then we goes to a shop .", Verdict.WRONG),
        ("Then we go to shops .", Verdict.WRONG),
    ],
)
def test_a_fix_is_right_if_it_leads_towards_the_labels(fixed, expected):
    labels = Labels(
        "Then we go to the shop.", "Then, we go to the shop.", ["Then we went to shop ."]
    )
    assert labels.verdict("Then we goes to shop .", fixed) == expected


def test_a_space_that_is_put_after_a_comma_is_an_edit():
    labels = Labels("First, we go.", "", [])
    assert labels.verdict("First,we goes.", "First, we goes.") is Verdict.RIGHT
    assert Labels("Use a,b.", "", []).verdict("Use a,b.", "Use a, b.") is Verdict.WRONG


def test_a_respelling_is_right_though_the_word_needs_an_ending_too():
    labels = Labels("She receives it.", "", [])
    assert labels.verdict("She recieve it.", "She receive it.") is Verdict.RIGHT
    assert labels.verdict("She recieve it.", "She relieve it.") is Verdict.WRONG


def test_a_bundle_holds_its_judge_and_reliability_curve(tiny_model):
    assert json.loads((tiny_model / "manifest.json").read_bytes())["judge"]["margin"] > 0
    record = json.loads((tiny_model / "training.json").read_bytes())["judge"]
    assert sum(count for _, _, count in record["reliability"]["sample-tune"]) == record["findings"]
