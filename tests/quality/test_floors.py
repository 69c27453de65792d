"""The shipped model must fix most common errors and leave correct sentences alone.

`sentences.tsv` is model-written. A row holds a register, a sentence and each accepted fix, so a
correct sentence has no third column. Nothing may be trained or tuned on it.
"""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from engine import Corrector, Passage, Register, apply_edits
from engine.bundle.manifest import DEFAULT_BUNDLE, MANIFEST

LEAST_SHARE_FIXED = {Register.PROSE: 0.85, Register.FRAGMENT: 0.77, Register.COMMENT: 0.88}
MOST_SHARE_ALARMED = 0.02


class Case(NamedTuple):
    passage: Passage
    fixes: list[str]


def read_cases():
    lines = Path(__file__).with_name("sentences.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return [Case(Passage(text, Register(register)), fixes) for register, text, *fixes in rows]


CASES = read_cases()


def outputs_of(corrector, cases):
    """Each case with what the preferred fixes make of its sentence."""
    found = corrector.check_passages([case.passage for case in cases])
    return [
        (case, apply_edits(case.passage.text, [e for s in suggestions for e in s.fixes[0].edits]))
        for case, suggestions in zip(cases, found, strict=True)
    ]


def assert_fixes_enough(outputs, register):
    wrong = [
        (case, out) for case, out in outputs if case.fixes and case.passage.register is register
    ]
    missed = [output for case, output in wrong if output not in case.fixes]
    assert 1 - len(missed) / len(wrong) >= LEAST_SHARE_FIXED[register], "\n".join(missed)


def assert_few_alarms(outputs):
    correct = [(case, output) for case, output in outputs if not case.fixes]
    alarms = [output for case, output in correct if output != case.passage.text]
    assert len(alarms) / len(correct) <= MOST_SHARE_ALARMED, "\n".join(alarms)


@pytest.fixture(scope="module")
def outputs():
    return outputs_of(Corrector(), CASES)


@pytest.mark.parametrize("register", Register)
def test_errors_are_fixed(outputs, register):
    assert_fixes_enough(outputs, register)


def test_correct_sentences_are_left_alone(outputs):
    assert_few_alarms(outputs)


def reversed_tagger(manifest):
    manifest["weights"]["tagger"] *= -1


def reversed_language_model(manifest):
    manifest["weights"]["lm_general"] = -abs(manifest["weights"]["tagger"])


def judge_that_rejects_all(manifest):
    manifest["judge"] = {"bias": -10}


def bold_decoder_and_no_judge(manifest):
    """The decoder alone errs too seldom on these sentences to reach the ceiling."""
    for operation in "substitutions", "insertions", "deletions":
        manifest["weights"][operation] += 4
    manifest["search"] |= {"exit_floor": 0, "search_floor": 0}
    manifest["judge"] = {"bias": 10}


@pytest.fixture
def broken(tmp_path):
    """Call it with a function that damages the shipped manifest, to get a corrector."""

    def corrector(damage):
        manifest = json.loads((DEFAULT_BUNDLE / MANIFEST).read_bytes())
        damage(manifest)
        for name in manifest["files"]:
            (tmp_path / name).symlink_to(DEFAULT_BUNDLE.absolute() / name)
        (tmp_path / MANIFEST).write_text(json.dumps(manifest))
        return Corrector(tmp_path)

    return corrector


@pytest.mark.parametrize(
    "damage", [reversed_tagger, reversed_language_model, judge_that_rejects_all]
)
def test_a_broken_part_falls_through_a_floor(broken, damage):
    cases = [case for case in CASES if case.fixes and case.passage.register is Register.FRAGMENT]
    outputs = outputs_of(broken(damage), cases)
    with pytest.raises(AssertionError):
        assert_fixes_enough(outputs, Register.FRAGMENT)


def test_a_broken_judge_goes_through_the_ceiling(broken):
    outputs = outputs_of(broken(bold_decoder_and_no_judge), [c for c in CASES if not c.fixes])
    with pytest.raises(AssertionError):
        assert_few_alarms(outputs)
