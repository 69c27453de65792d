import random

import pytest

from gec_lsp.checking.checker import apply_fixes
from gec_lsp.project.project import Project
from gec_lsp.project.settings import parse_settings

MAIN_LIST = {"find": ["master list"], "use": "main list"}


@pytest.fixture
def check(scripted, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def run(text, format="markdown", script=(), words="", **table):
        (tmp_path / ".gec-lsp-dictionary.txt").write_text(words)
        settings, problems = parse_settings(table, "here")
        project = Project(tmp_path, settings)
        assert problems == project.problems == []
        return scripted(script).check(text, format, project.options)

    return run


@pytest.fixture
def fixed(check):
    return lambda text, *rest, **table: apply_fixes(text, check(text, *rest, **table))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Pywidget is *pywidget's* name.", "PyWidget is *PyWidget's* name."),
        ("It is in c++ now.", "It is in C++ now."),
        ("It is a Pywidget-based tool.", "It is a PyWidget-based tool."),
        (
            "Open it in visual studio\ncode or node.JS.",
            "Open it in Visual Studio\nCode or Node.js.",
        ),
    ],
)
def test_a_term_gets_its_capitals(fixed, before, after):
    assert fixed(before, terms=["PyWidget", "Visual Studio Code", "Node.js", "C++"]) == after


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "See `pywidget`, [this](https://a.org/pywidget) and <https://pywidget.org>."),
        ("plaintext", "See src/pywidget, pywidget.py, `pywidget`, @pywidget and pywidget-cli."),
        ("python", "import pywidget\n# This is where pywidget is used.\n"),
        ("markdown", "# ALL ABOUT PYWIDGET"),
    ],
)
def test_a_term_is_left_alone_in_code_paths_and_links(check, format, text):
    assert check(text, format, terms=["PyWidget"]) == []


@pytest.mark.parametrize(
    ("find", "use", "before", "after"),
    [
        (
            "master list",
            "main list",
            "Master list is a master\nlist.",
            "Main list is a main\nlist.",
        ),
        ("master list", "main list", "> A *master*\r\n> list.", "> A *main*\r\n> list."),
        ("master list", "main list", "# The Master List", "# The Main List"),
        ("master list", "main list", "THE MASTER LIST", "THE MAIN LIST"),
        ("master list", "main list", "A webmaster list or master lists.", None),
        ("in order to", "to", "In order to go, run in order\nto win.", "To go, run\nto win."),
        ("in order to", "to", "In order\nto win, we run.", "To\nwin, we run."),
        ("in order to", "to", "We run in\norder to win.", "We run\nto win."),
        ("due to the fact that", "because", "Go due to the\nfact that I do.", "Go because\nI do."),
        ("list", "main list", "The list is the main list.", "The main list is the main list."),
        ("e.g.", "for example", "Use one, e.g. this.", "Use one, for example this."),
        ("don't", "do not", "Don’t go.", "Do not go."),
        ("Internet", "internet", "Internet use is the Internet.", "Internet use is the internet."),
        ("phone", "iPhone", "Phone use is high.", "iPhone use is high."),
    ],
)
def test_a_rule_replaces_whole_words(fixed, find, use, before, after):
    assert fixed(before, rules=[{"find": find, "use": use}]) == (after or before)


def test_any_rule_gives_its_words_and_keeps_every_line(fixed):
    rng, words = random.Random(4), ["one", "two", "three", "four"]
    for _ in range(150):
        find, use = (rng.sample(words, rng.randint(1, 4)) for _ in range(2))
        wrapped = " ".join(find).replace(" ", "\n", 1) if rng.random() < 0.7 else " ".join(find)
        rules = [{"find": " ".join(find), "use": " ".join(use)}]
        after = fixed(before := f"It is {wrapped} today.", rules=rules)
        assert after.replace("\n", " ") == f"It is {' '.join(use)} today.", (before, use)
        assert after.count("\n") == before.count("\n")


def test_a_rule_without_use_only_flags(check):
    rules = [{"find": "simply"}, {"find": "just", "message": "Be kind.", "severity": "hint"}]
    found = check("It is simply and just so.", rules=rules)
    assert [(f.category, f.message, f.severity, f.fixes) for f in found] == [
        ("simply", "House rule: avoid “simply”.", None, ()),
        ("just", "Be kind.", "hint", ()),
    ]


def test_a_rule_is_switched_off_like_any_category(check):
    text, settings = "The master list has Pywidget.", {"rules": [MAIN_LIST], "terms": ["PyWidget"]}

    def categories(text, **more):
        return [finding.category for finding in check(text, **settings, **more)]

    assert categories(text) == ["master-list", "term"]
    assert categories(text, categories={"master-list": False}) == ["term"]
    assert categories(f"<!-- gec-lsp: off master-list -->\n\n{text}") == ["term"]
    assert categories(f"<!-- gec-lsp: off term -->\n\n{text}") == ["master-list"]
    assert categories(f"<!-- gec-lsp: ignore-next-line -->\n\n{text}") == []


def test_the_projects_choice_goes_before_the_models(fixed):
    script = {"master": ("muster", "word-choice"), "zorlist": ("sort list", "spelling")}
    rules = [{"find": "master list", "use": "zorlist"}]
    assert fixed("A master list or zorlist.", script=script, rules=rules) == "A zorlist or zorlist."


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("Frobnicater", "Frobnicator"),
        ("frobincator", "Frobnicator"),
        ("Frobnikaetor", "Frobnicator"),
        ("Zorbel", "Zorble"),
        ("Frobnicators", None),
        ("frobnicate", None),
        ("frobnication", None),
        ("zorbled", None),
        ("zorbles", None),
        ("zorkan", None),
        ("zorq", None),
        ("src/zorbel", None),
        ("zorbel, or zorbel", None),
    ],
)
def test_a_near_miss_is_fixed_to_the_dictionarys_word(fixed, word, meant):
    script = {"Frobnicater": ("Fabricator", "spelling")}
    result = fixed(f"It is {word}.", script=script, words="Frobnicator zorble zorkin zorken zorp")
    assert result == f"It is {meant or word}."


def test_unknown_words_are_reported_only_on_request(check):
    text = "The zorp has a kat, a zorp, frobs and a zorg-based `zorx`. It is in zorBar."
    settings = {"script": {"kat": ("cat", "spelling")}, "words": "frob"}
    assert [f.text for f in check(text, **settings)] == ["kat"]
    found = check(text, unknown_words=True, **settings)
    assert [(f.text, len(f.fixes)) for f in found] == [
        ("zorp", 0),
        ("kat", 1),
        ("zorp", 0),
        ("zorg", 0),
    ]
    assert {finding.category for finding in found} == {"spelling"}


def test_mixed_dialects_get_a_hint_at_the_rarer_spelling(check):
    (finding,) = check("Color is here. The colours are here.\n\nThe colour is at the center.")
    assert (finding.text, finding.manual_fixes[0].text) == ("Color", "Colour")
    assert (finding.category, finding.severity, finding.fixes) == ("dialect", "hint", ())
    assert [f.text for f in check("The colour is a color.")] == ["color"]


def test_a_document_is_told_of_its_mix_once(check):
    (finding,) = check("The colour is a color. " * 3 + "The centre is a center.")
    assert finding.text == "color" and "3 more such places" in finding.message


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("The colour is `color` or background-color.", {}),
        ("It is a color.\n\n<!-- gec-lsp: off dialect -->\n\nThe colour is a colour.", {}),
        ("The centre is the Trade Center.", {}),
        ("The colour is a color.", {"words": "color"}),
        ("The colour is a color.", {"dialect": "GB"}),
    ],
)
def test_what_is_not_a_mix_of_dialects(check, text, settings):
    assert check(text, **settings) == []
