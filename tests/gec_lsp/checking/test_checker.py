import random
import re
from dataclasses import replace

import pytest
from stub_corrector import StubCorrector

from engine import Category, Edit, Fix, Sensitivity, Span, Suggestion
from gec_lsp.checking.checker import Checker, CheckOptions, apply_fixes
from gec_lsp.prose.limits import MAX_SENTENCE_LENGTH

OPTIONS = CheckOptions()


class OneTypo(StubCorrector):
    """Knows that "kat" is "cat" or "kit", fails on "boom", and records what it is asked."""

    def __init__(self):
        self.asked, self.calls = [], 0

    def check_passages(self, passages, **settings):
        self.calls += 1
        return super().check_passages(passages, **settings)

    def check(self, passage, **settings):
        text, dictionary = passage.text, passage.dictionary
        self.asked.append((text, passage.register == "fragment"))
        if "boom" in text:
            raise ValueError(text)
        spans = [Span(*m.span()) for m in re.finditer("kat", text) if "kat" not in dictionary]
        return [
            Suggestion(
                s, tuple(Fix(w, (Edit(s, w),)) for w in ("cat", "kit")), Category.SPELLING, 0.8
            )
            for s in spans
        ]


class OneOddWord(OneTypo):
    """Takes "kat" for a word that may be jargon."""

    def unfamiliar_words(self, text):
        return re.findall("kat", text)


@pytest.fixture
def corrector():
    return OneTypo()


@pytest.fixture
def checker(corrector):
    return Checker(corrector)


def test_a_finding_describes_its_place_in_the_document(checker):
    text = "\ufeff# 🙂\r\n\r\n> Hello there. The *kat* ate\r\n> `fish` today.\r\n"
    [finding] = checker.check(text, "markdown", OPTIONS)
    assert finding.span.of(text) == finding.text == "kat"
    assert [fix.text for fix in finding.fixes] == ["cat", "kit"]
    assert finding.sentence.of(text) == "The *kat* ate\r\n> `fish` today."
    assert finding.corrected_sentence == "The cat ate `fish` today."
    assert finding.message == "Did you mean “cat” instead of “kat”?"
    assert apply_fixes(text, [finding, finding]) == text.replace("kat", "cat")


def test_only_changed_sentences_are_decoded_again(checker, corrector):
    checker.check("One is here. The kat is here.", "markdown", OPTIONS)
    corrector.asked.clear()
    text = "# New\n\nOne is here. The **kat** is here."
    cached = [checker.cached(s, OPTIONS) for s in checker.sentences(text, "markdown", OPTIONS)]
    assert cached[:2] == [None, []]
    assert checker.check(text, "markdown", OPTIONS) == cached[2]
    assert corrector.asked == [("New", True)]


def test_options_are_not_masked_by_the_cache(checker, corrector):
    def count(**changes):
        return len(checker.check("The kat.", "plaintext", replace(OPTIONS, **changes)))

    assert count() == count(sensitivity=Sensitivity.EAGER) == 1
    assert count(dictionary=frozenset({"kat"})) == 0
    assert count(disabled=frozenset({Category.SPELLING})) == 0
    assert len(corrector.asked) == 3


def test_the_cache_drops_the_least_recently_used(corrector):
    checker = Checker(corrector, cache_size=2)
    for text in ["One.", "Two.", "One.", "Three.", "One.", "Two."]:
        checker.check(text, "plaintext", OPTIONS)
    assert [text for text, _ in corrector.asked] == ["One.", "Two.", "Three.", "Two."]


def test_a_failure_costs_one_sentence_and_logs_none_of_it(checker, caplog):
    [finding] = checker.check("A secret kat went boom. The kat left.", "plaintext", OPTIONS)
    assert finding.corrected_sentence == "The cat left."
    assert "ValueError" in caplog.text
    assert "secret" not in caplog.text


def test_a_sentence_past_the_limit_is_skipped_with_a_warning(checker, caplog):
    text = "The kat " + "ran " * (MAX_SENTENCE_LENGTH // 4) + "off.\n\nThe kat left."
    assert [f.corrected_sentence for f in checker.check(text, "plaintext", OPTIONS)] == [
        "The cat left."
    ]
    assert "Skipped a sentence" in caplog.text


def test_a_fingerprint_follows_the_neighbouring_words(checker):
    def fingerprint(text):
        return checker.check(text, "markdown", OPTIONS)[0].fingerprint

    original = fingerprint("I fed my old kat some fish today.")
    assert fingerprint("# Pets\n\nWe pat my *old*\nkat some fish later.") == original
    assert fingerprint("I fed my new kat some fish today.") != original


def test_a_word_that_starts_to_recur_is_left_alone_and_costs_only_its_sentences():
    checker = Checker(corrector := OneOddWord())
    text = "The kat sat. One is here."
    assert len(checker.check(text, "markdown", OPTIONS)) == 1
    corrector.asked.clear()
    assert checker.check(text + "\n\nA kat left.", "markdown", OPTIONS) == []
    assert [asked for asked, _ in corrector.asked] == ["The kat sat.", "A kat left."]
    assert len(checker.check(text, "markdown", OPTIONS)) == 1


@pytest.mark.parametrize("kind", [OneTypo, OneOddWord])
def test_after_any_edits_the_findings_equal_those_of_a_fresh_check(kind):
    checker = Checker(kind())
    rng, text = random.Random(5), "The kat sat.\n\n- A kat\n- Two\n"
    pieces = [" kat ", "`", "*", "\n", "\n\n", ". ", "# ", "<!-- gec-lsp: off -->", "The end"]
    for _ in range(150):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 6]) :]
        fresh = Checker(kind()).check(text, "markdown", OPTIONS)
        assert checker.check(text, "markdown", OPTIONS) == fresh


@pytest.mark.parametrize(("last", "calls"), [("It purrs.", 1), ("It goes boom.", 5)])
def test_a_gpu_gets_the_sentences_together_and_finds_the_same(corrector, last, calls):
    text = f"# A kat\n\nThe *kat* sat. A dog ran. The *kat* sat.\n\n{last}\n"
    expected = Checker(OneTypo()).check(text, "markdown", OPTIONS)
    corrector.device = "cuda"
    found = Checker(corrector).check(text, "markdown", OPTIONS)
    assert [(f.span, f.fixes) for f in found] == [(f.span, f.fixes) for f in expected]
    assert (len(found), corrector.calls) == (3, calls)
