import pytest

from engine.models.lexicon import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM
from training.lexicon.dialects import dialects_of, ise_spellings, spelling_variants
from training.lexicon.entries import respellings
from training.lexicon.inflections import inflections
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


def test_half_of_a_split_word_is_no_respelling():
    assert not list(respellings(["datastructures"], ["data", "structures"], "is"))
    assert list(respellings(["libary"], ["the", "library"], "is")) == [("libary", "library")]
