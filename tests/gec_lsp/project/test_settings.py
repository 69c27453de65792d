import random
from dataclasses import fields

import pytest

from engine import Category, Dialect, Sensitivity
from gec_lsp.checking.options import Rule, Severity
from gec_lsp.project.settings import Settings, parse_settings


def test_every_setting_in_any_letter_case():
    table = {
        "Sensitivity": "Eager",
        "dialect": "en_gb",
        "categories": {"Verb_Form": False},
        "severities": {"spelling": "ERROR"},
        "formats": {"python": False, "markdown": ["*.txt"]},
        "include": "./docs",
        "exclude": ["old/"],
        "dictionaries": ["words.txt"],
        "latex-macros": {"\\todo{}": "ignore"},
    }
    assert parse_settings(table, "here") == (
        Settings(
            Sensitivity.EAGER,
            Dialect.GB,
            {Category.VERB_FORM: False},
            {Category.SPELLING: Severity.ERROR},
            {"python": False, "markdown": ("*.txt",)},
            ("/docs",),
            ("old/",),
            ("words.txt",),
            {"\\todo{}": "ignore"},
        ),
        [],
    )


@pytest.mark.parametrize(
    "table", [None, [], {}, {"dialect": "", "categories": [], "exclude": None}]
)
def test_what_editors_send_for_unset(table):
    assert parse_settings(table, "here") == (Settings(), [])


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (
            {"sensitivity": "high"},
            "sensitivity must be one of cautious, balanced, eager, not 'high'",
        ),
        ({"model": "x"}, "model is not a setting; the choices are sensitivity, dialect"),
        ({"categories": ["spelling"]}, "categories must be a table, not ['spelling']"),
        ({"terms": ["PyWidget", " "]}, "terms must hold words or phrases"),
        ({"unknown_words": "yes"}, "unknown_words must be true or false"),
        ({"rules": {"find": "a"}}, "rules must be a list of tables, each under [[rules]]"),
        ({"rules": ["a"]}, "rules[1] must be a table"),
        ({"rules": [{"use": "a"}]}, "rules[1].find is missing"),
        ({"rules": [{"find": [1]}]}, "rules[1].find must be a list of strings"),
        ({"rules": [{"find": "a", "swap": "b"}]}, "rules[1].swap is not a part of a rule; the"),
        ({"rules": [{"find": "a", "severity": "high"}]}, "rules[1].severity must be one of error"),
        ({"rules": [{"find": "a", "name": "a b"}]}, "rules[1].name must be letters and digits"),
        ({"rules": [{"find": "a", "name": "Spelling"}]}, "rules[1].name must differ"),
        ({"categories": {"article": "off"}}, "categories.article must be true or false"),
        ({"severities": {"article": 1}}, "severities.article must be one of error, warning"),
        ({"formats": {"word": True}}, "formats.word is not a format; the choices are"),
        ({"formats": {"python": "no"}}, "formats.python must be true, false or a list"),
        ({"latex_macros": {"\todo": "word"}}, "latex_macros.\todo is not a macro's name"),
        ({"exclude": [1]}, "exclude must be a list of strings"),
        ({"exclude": ["docs\\"]}, "exclude must hold patterns"),
    ],
)
def test_a_wrong_setting_is_named_and_the_rest_are_kept(wrong, message):
    settings, (problem,) = parse_settings({"dialect": "US", **wrong}, "here")
    assert problem.startswith(f"here: {message}")
    assert settings == Settings(dialect=Dialect.US)


def test_rules_get_their_names_from_their_first_phrases():
    rules = [
        {"Find": ["Writer’s  list", "other"], "USE": "main list", "severity": "Error"},
        {"find": "article"},
        {"find": "&", "name": "No_Ampersand", "message": "Write\nit out."},
    ]
    assert parse_settings({"Rules": rules}, "here")[0].rules == (
        Rule("writers-list", ("Writer’s list", "other"), ("main list",), None, Severity.ERROR),
        Rule("article-rule", ("article",)),
        Rule("no-ampersand", ("&",), (), "Write it out."),
    )


def test_an_upper_layer_can_turn_a_switch_off():
    assert Settings(unknown_words=True).under(Settings(unknown_words=False)).unknown_words is False


def test_layers():
    low, _ = parse_settings(
        {"dialect": "US", "categories": {"article": False, "pronoun": False}, "exclude": "a"}, ""
    )
    high, _ = parse_settings({"categories": {"article": True}, "exclude": "b"}, "")
    categories = {Category.ARTICLE: True, Category.PRONOUN: False}
    assert low.under(high) == Settings(
        dialect=Dialect.US, categories=categories, exclude=("a", "b")
    )


def test_any_json_gives_usable_settings():
    rng = random.Random(1)
    words = [
        *(setting.name for setting in fields(Settings)),
        "article",
        "python",
        "find",
        "[z-a]",
        "!",
        "",
    ]

    def value(depth):
        atoms = [None, True, False, 0, 1.5, rng.choice(words)]
        if depth and rng.random() < 0.7:
            items = [value(depth - 1) for _ in range(rng.randrange(3))]
            return rng.choice([items, {rng.choice(words): item for item in items}])
        return rng.choice(atoms)

    for _ in range(2000):
        settings, problems = parse_settings(value(3), "here")
        assert Settings().under(settings) == settings
        assert all(problem.startswith("here: ") for problem in problems)
