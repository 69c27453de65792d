import random
from pathlib import Path

import pytest

from engine import Span
from gec_lsp.checking.checker import CheckOptions
from gec_lsp.checking.fingerprints import Context, fingerprint
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.project.dismissals import parse_dismissals

# Version 0.1.0 wrote these dismissals, for “shows” (noun-number), “a” and “beleive”.
RELEASED = Path(__file__).parent / "released"
TEXT = (RELEASED / "text.md").read_text()
STORED = parse_dismissals((RELEASED / "dismissed.txt").read_text(encoding="utf-8"))


@pytest.fixture(params=[Suppressions(STORED), Suppressions(baseline=tuple(STORED))])
def shown(request, scripted):
    def run(words, category, text=TEXT):
        found = scripted({words: ("other", category)}).check(text, "markdown", CheckOptions())
        assert found
        return [finding.text for finding in request.param.shown(found)]

    return run


@pytest.mark.parametrize(
    ("words", "category"),
    [
        ("shows", "noun-number"),
        ("shows", "agreement"),
        ("results shows", "agreement"),
        ("The results shows a", "verb-form"),
        ("a apple", "article"),
        ("I beleive", "spelling"),
    ],
)
def test_what_was_stored_outlasts_a_new_category_or_span(shown, words, category):
    assert shown(words, category) == []


def test_it_covers_neither_the_next_word_nor_another_sentence(shown):
    assert shown("apple", "noun-number") == ["apple"]
    assert shown("shows", "agreement", "The tests shows a clear trend.") == ["shows"]


def test_a_context_holds_all_that_a_fingerprint_needs():
    rng = random.Random(3)
    for _ in range(300):
        sentence = "".join(rng.choices(["a", "bc", " ", "\n ", "("], k=40))
        span = Span(*sorted(rng.sample(range(len(sentence)), 2)))
        whole, part = Context(sentence, *span), Context.of(sentence, span)
        assert fingerprint("article", part) == fingerprint("article", whole)
