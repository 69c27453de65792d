import random
from functools import partial

import pytest

from engine import apply_edits
from gec_lsp.checking.checker import CheckOptions
from gec_lsp.checking.fixing import fix_all
from gec_lsp.checking.suppressions import Suppressions


@pytest.fixture
def fix(scripted):
    def run(text, script, dismissed=(), least=0.0):
        check = partial(scripted(script).check, format="plaintext", options=CheckOptions())
        fingerprints = frozenset(f.fingerprint for f in check(text) if f.text in dismissed)
        return fix_all(text, check, Suppressions(fingerprints), least)

    return run


def test_a_fix_that_brings_another_error_to_light_is_followed_up(fix):
    script = {"dont": ("don't", "spelling"), "(?<=He )don't": ("doesn't", "agreement")}
    fixed = fix("He dont know. We dont care.", script)
    assert (fixed.text, fixed.fixes, fixed.left) == ("He doesn't know. We don't care.", 3, [])
    assert [edit.text for edit in fixed.edits] == ["doesn't", "don't"]
    assert fix("He dont know.", script, least=0.95).edits == []


def test_fixes_that_never_end_are_not_made(fix):
    fixed = fix("It is good.", {"good": ("so good", "word-choice")})
    assert (fixed.text, [finding.text for finding in fixed.left]) == ("It is good.", ["good"])


def test_fixes_that_undo_one_another_do_not_stop_the_others(fix):
    script = {"a": ("the", "article"), "the": ("a", "article"), "kat": ("cat", "spelling")}
    fixed = fix("It is a kat.", script)
    assert fixed.text.endswith(" cat.") and len(fixed.left) == 1


def test_a_dismissed_finding_is_spared_when_its_neighbour_changes(fix):
    script = {"teh": ("the very", "spelling"), "kat": ("cat", "spelling")}
    fixed = fix("Feed teh kat now.", script, dismissed=["kat"])
    assert (fixed.text, fixed.left) == ("Feed the very kat now.", [])
    assert [finding.text for finding in fixed.displaced] == ["kat"]


def test_for_any_model_the_edits_give_the_text_and_a_second_fix_changes_nothing(fix):
    rng, words = random.Random(2), ["one", "two", "three", "four", "five", "six"]

    def phrase():
        return " ".join(rng.choices(words, k=rng.choice([1, 1, 1, 2])))

    for _ in range(60):
        script = {phrase(): (phrase(), rng.choice(["article", "pronoun"])) for _ in range(3)}
        text = f"The {phrase()} {phrase()} {phrase()}. It is {phrase()}."
        fixed = fix(text, script)
        assert apply_edits(text, fixed.edits) == fixed.text
        assert fix(fixed.text, script).text == fixed.text, (text, script)
