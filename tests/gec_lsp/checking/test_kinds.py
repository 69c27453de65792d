"""Kinds and reasons, from the shipped model to what a user sees and sets."""

from pathlib import Path

import pytest

from engine import Category, Corrector, error_kinds
from gec_lsp.checking.checker import Checker, CheckOptions
from gec_lsp.checking.kinds_page import INSTALLED_PAGE, page
from gec_lsp.project.project import Project
from gec_lsp.project.settings import Settings

TWO_KINDS = "The goverment isnt ready.\n"


@pytest.fixture(scope="module")
def checker():
    return Checker(Corrector())


def kinds_in(checker, text, options=None):
    return [each.kind for each in checker.check(text, "markdown", options or CheckOptions())]


@pytest.mark.parametrize(
    ("sentence", "category", "words"),
    [
        ("These figures shows that the method works.", "agreement", "subject “figures” is plural"),
        ("He can only works at night.", "verb-form", "After “can”, a verb takes its base form"),
        ("You need restart the server.", "missing-word", "“restart” needs “to”"),
        ("She gave me some useful advices.", "noun-number", "“advice” is uncountable and has no"),
        ("It is clear, that the method works.", "punctuation", "Remove the comma."),
        (
            "The dog wagged it's tail.",
            "word-choice",
            "“its” is the possessive; “it's” means “it is”",
        ),
    ],
)
def test_a_message_teaches(checker, sentence, category, words):
    [finding] = checker.check(sentence, "plaintext", CheckOptions(sensitivity="eager"))
    assert finding.category == category == error_kinds()[finding.kind].category
    assert words in finding.message


def test_an_ignore_comment_takes_a_kind(checker):
    text = f"<!-- gec-lsp: off misspelling -->\n\n{TWO_KINDS}\n<!-- gec-lsp: on -->\n\n{TWO_KINDS}"
    assert kinds_in(checker, text) == [
        "contraction-apostrophe",
        "misspelling",
        "contraction-apostrophe",
    ]


def test_settings_take_a_kind(checker, tmp_path):
    (tmp_path / ".gec-lsp.toml").write_text(
        'categories.misspelling = false\nseverities = { spelling = "hint", misspelling = "error" }'
    )
    project = Project(tmp_path, Settings())
    assert not project.problems
    assert kinds_in(checker, TWO_KINDS, project.options) == ["contraction-apostrophe"]
    findings = checker.check(TWO_KINDS, "markdown", CheckOptions())
    assert [project.severity(finding) for finding in findings] == ["error", "hint"]


@pytest.mark.parametrize("path", [INSTALLED_PAGE, Path(__file__).parents[3] / "docs/kinds.md"])
def test_the_page_is_current(path):
    assert path.read_text("utf-8") == page(), "run `python -m gec_lsp.checking.kinds_page`"


def test_the_page_has_a_section_for_every_name():
    headings = [line.lstrip("# ") for line in page().splitlines() if line.startswith("##")]
    assert sorted(headings) == sorted([*Category, *error_kinds()])
