import pytest

from engine.lexicon.entries import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM
from engine.lexicon.error_model import ErrorModel
from engine.text.alignment import align
from training.data.preparation import AlignedPair
from training.lexicon.dialects import dialects_of, ise_spellings, spelling_variants
from training.lexicon.error_model import error_rules
from training.lexicon.inflections import inflections
from training.lexicon.misspellings import respellings
from training.lexicon.usage import indefinite_articles, usual_capitals


@pytest.mark.parametrize(
    ("british", "american"),
    [
        *[("colourise", "colorize"), ("centred", "centered"), ("travelled", "traveled")],
        *[("anaemia", "anemia"), ("defence", "defense"), ("catalogue", "catalog")],
        *[("fulfil", "fulfill"), ("analysed", "analyzed"), ("theatre", "theater")],
    ],
)
def test_variants(british, american):
    accepted = {british: dialects_of("british-words"), american: dialects_of("american-words")}
    assert spelling_variants(accepted) == {british: {american}, american: {british}}


def test_words_that_are_right_everywhere_are_no_variants():
    assert not spelling_variants(dict.fromkeys(["filled", "filed"], dialects_of("english-words")))


@pytest.mark.parametrize(
    ("word", "form", "kind"),
    [
        ("child", "children", NUMBER),
        ("goes", "go", AGREEMENT),
        ("was", "were", AGREEMENT),
        ("write", "written", VERB_FORM),
        ("writes", "wrote", TENSE),
        ("happy", "happily", DERIVATION),
        ("quickly", "quick", DERIVATION),
    ],
)
def test_inflections(word, form, kind):
    assert (form, kind) in set(inflections(word))


def test_two_spellings_of_one_form_are_no_inflections():
    assert "learned" not in dict(inflections("learnt"))


def test_articles_follow_usage_then_similar_words():
    seen = {"an hour": 9, "a hour": 1, "an LED": 4, "a led": 4, "a SQL": 5, "an SQL": 5}
    seen |= {f"a {word}": 1 for word in ("unit", "union", "unicorn")}
    articles = indefinite_articles(seen, ["unit", "union", "unicorn", "unique"])
    assert [articles.get(w) for w in ("hour", "LED", "led", "SQL", "unique")] == [
        *["an", "an", "a", None, "a"]
    ]


def test_usual_capitals():
    counts = {"GitHub": 99, "Github": 9, "github": 4, "May": 5, "may": 50}
    assert usual_capitals(counts) == {"github": ("GitHub", 3)}


def test_new_words_in_ize_get_their_other_spelling():
    words = ["customizable", "tokenizers", "size", "resize", "seize", "citizen"]
    assert list(dict(ise_spellings(words))) == ["customisable", "tokenisers"]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("datastructures", "data structures", [("datastructures", "data structures")]),
        ("datastructres", "data structures", []),
        ("a nother", "another", []),
        ("libary", "the library", [("libary", "library")]),
        ("big", "large", []),
        ("todays news", "today 's news", [("todays", "today 's")]),
    ],
)
def test_respellings(source, target, expected):
    words = tuple(source.split()), tuple(target.split())
    assert list(respellings(AlignedPair(*words, align(*words)), 0.3)) == expected


def test_an_edit_is_learned_with_its_context_and_carries_over_to_other_words():
    words = ["distance", "balance", "entrance", "glance"]
    wrong = [(word[:-2] + "se", word) for word in words]
    right_elsewhere = [(word + word[-1], word) for word in ("cat", "cup", "car", "cab")]
    score = ErrorModel(error_rules(wrong + right_elsewhere)).log_probability
    assert score("chance", "chanse") > score("chance", "shance") > score("chance", "chanfe")


def test_one_misspelling_makes_no_rule_however_often_it_is_seen():
    assert error_rules([("teh", "the")] * 50) == {}
