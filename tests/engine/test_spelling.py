import math
import random

import pytest
from rapidfuzz.distance import OSA, Levenshtein

from engine.bundle.records import write_records
from engine.candidates.spelling import Spelling
from engine.lexicon.entries import NUMBER, Lexicon, LexiconEntry, write_lexicon
from engine.lexicon.error_model import ErrorModel
from engine.lexicon.jargon import Recurrence
from engine.lexicon.neighbours import Neighbours
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise

WORDS = {"from": 900, "form": 90, "phone": 20, "bone": 20, "necessary": 50, "data": 9, "set": 9}
UNSEEN = -12.0
RAREST_RULE = {"q>z": UNSEEN}
KNOWN = LexiconEntry(known=True, everyday=True)


def lexicon_of(folder, words, others=None, uses=None, rules=None):
    entries = dict.fromkeys(words, KNOWN) | (others or {})
    write_lexicon(folder / "lexicon", entries, words, uses or {}, RAREST_RULE | (rules or {}))
    return Lexicon(folder / "lexicon")


def random_words(rng, count):
    return ["".join(rng.choices("abcdefg'", k=rng.randrange(1, 8))) for _ in range(count)]


@pytest.fixture
def spelling(tmp_path):
    uses = WORDS | {"phono": 19, "fomr": 5}
    listed = {"fomr": LexiconEntry(correction="form")}
    return Spelling(lexicon_of(tmp_path, WORDS, listed, uses, {"ph>f": -1.0}))


def test_the_error_model_outranks_distance(spelling):
    found = spelling.respellings("Fone")
    assert next(iter(found)) == "phone"
    assert [found[word]["spelling_channel"] for word in ("phone", "bone")] == [-1, UNSEEN]


@pytest.mark.parametrize(
    ("word", "meant"), [("nesesery", "necessary"), ("form", "from"), ("dataset", "data set")]
)
def test_respellings(spelling, word, meant):
    found = spelling.respellings(word)
    assert word not in found
    assert set(found[meant]) <= set(Spelling.score_names)


@pytest.mark.parametrize("text", ["", ",", "12", "`form`", "förm", "two words"])
def test_only_words_are_respelt(spelling, text):
    assert spelling.respellings(text) == {}


def test_use_in_the_corpora_marks_jargon_but_not_a_listed_misspelling(spelling):
    jargon = spelling.respellings("phono")["phone"]["spelling_jargon"]
    assert jargon == pytest.approx(math.log(20), abs=0.13)
    assert spelling.respellings("phine")["phone"]["spelling_jargon"] == 0
    assert "spelling_jargon" not in spelling.respellings("fomr")["form"]


@pytest.mark.parametrize(
    ("word", "coined"), [("phonity", True), ("phoner", True), ("unphone", True), ("phine", False)]
)
def test_a_regularly_formed_word_is_marked_as_a_coinage(spelling, word, coined):
    assert spelling.respellings(word)["phone"]["spelling_coinage"] == coined


@pytest.fixture
def technical(tmp_path):
    words = "is we have well known file configuration children company companies software non the"
    words += " isn't we've can't i'm nt ve"
    others = {
        "gaussian": LexiconEntry(known=True, cased="Gaussian"),
        "kubernetes": LexiconEntry(known=True),
        "cant": LexiconEntry(known=True, correction="can't"),
        "im": LexiconEntry(correction="i'm"),
        "childrens": LexiconEntry(correction="children 's"),
        "company": KNOWN._replace(inflections=[("companies", NUMBER)]),
        "companys": LexiconEntry(correction="companies"),
    }
    return lexicon_of(tmp_path, [*words.split(), "gaussian", "kubernetes"], others)


def offered(lexicon, text):
    options = Spelling(lexicon).options(Sentence.of(tokenise(text)), None)
    return {" ".join(option.target) for option in options}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *[("well-knwon", "well-known"), ("the Guassian", "gaussian")],
        *[("configurationfile", "configuration file"), ("kubernetesfile", "kubernetes file")],
        *[("softwares", "software"), ("softwares", "software 's"), ("is'nt", "isn't")],
    ],
)
def test_options(technical, text, meant):
    assert meant in offered(technical, text)


@pytest.mark.parametrize(
    ("word", "meant", "never"),
    [
        ("isnt", "isn't", {"is", "is nt"}),
        ("Weve", "we've", {"we", "we ve"}),
        ("childrens", "children 's", {"children"}),
        ("companys", "company 's", {"company"}),
        ("cant", "can't", {"nt"}),
        ("Im", "i'm", {"is"}),
    ],
)
def test_a_lost_apostrophe_is_put_back_and_its_ending_is_kept(technical, word, meant, never):
    assert offered(technical, word) & {meant, *never} == {meant}


def test_a_listed_possessive_is_two_tokens_and_comes_first(technical):
    found = Spelling(technical).respellings("childrens")
    assert next(iter(found)) == "children 's" and "spelling_listed" in found["children 's"]


def test_an_abbreviation_is_no_typo(technical):
    assert offered(technical, "the fil. is known.") == set()
    assert "file" in offered(technical, "we have the fil.")


def test_a_name_keeps_its_capital_in_a_hyphenated_word(technical):
    assert "non-gaussian" in offered(technical, "non-Guassian")
    assert technical.spelling("non-gaussian") == "non-Gaussian"


def test_a_typo_in_any_part_of_a_hyphenated_word_is_mended(tmp_path):
    rng = random.Random(5)
    words = ["".join(rng.sample("abcdefghijklmnop", 7)) for _ in range(50)]
    spelling = Spelling(lexicon_of(tmp_path, words))
    for _ in range(100):
        parts = rng.sample(words, rng.randrange(2, 5))
        meant, i, cut = "-".join(parts), rng.randrange(len(parts)), rng.randrange(7)
        parts[i] = parts[i][:cut] + parts[i][cut + 1 :]
        assert meant in spelling.respellings("-".join(parts))


def test_a_lexicon_without_an_error_model_still_offers_near_words(tmp_path):
    write_records(tmp_path / "old", {"words of length 5": ["phone"], "phone": KNOWN})
    found = Spelling(Lexicon(tmp_path / "old")).respellings("phine")
    assert list(found) == ["phone"]
    assert "spelling_channel" not in found["phone"]


def test_no_word_within_two_edits_is_missed(tmp_path):
    rng = random.Random(2)
    words = set(random_words(rng, 500))
    neighbours = Neighbours(lexicon_of(tmp_path, words))
    for word in random_words(rng, 100):
        expected = {other for other in words if 0 < OSA.distance(word, other) <= 2}
        assert {near.word for near in neighbours.within(word, 2)} == expected


def test_where_no_rule_applies_the_error_model_is_edit_distance():
    rng, model = random.Random(4), ErrorModel(RAREST_RULE)
    for meant, typed in zip(random_words(rng, 200), random_words(rng, 200), strict=True):
        assert model.log_probability(meant, typed) == UNSEEN * Levenshtein.distance(meant, typed)


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("We are in the gardne.", ["gardne"]),
        ("We are in the gardne. The Gardne is big.", []),
        ("We are in the gardne. It is `gardne`.", ["gardne"]),
        ("He is my freind. She is my freind.", ["freind", "freind"]),
    ],
)
def test_a_recurring_word_is_left_alone_unless_it_is_a_listed_misspelling(corrector, text, flagged):
    found = corrector.check(text, sensitivity="eager")
    assert [each.span.of(text) for each in found if each.category == "spelling"] == flagged


@pytest.mark.parametrize(
    ("text", "unfamiliar"),
    [
        ("Zorb zorb, 2 `zorbs`, zorb", ["zorb", "zorb"]),
        ("feild", []),
        ("yeild", ["yeild"]),
        ("cheif", ["cheif"]),
        ("fielx", ["fielx"]),
    ],
)
def test_a_likely_typo_in_a_common_word_is_never_jargon(tmp_path, text, unfamiliar):
    uses = {"field": 1000, "yield": 10, "chief": 1000, "cheif": 50}
    lexicon = lexicon_of(tmp_path, ["field", "yield", "chief"], uses=uses, rules={"ie>ei": -2.0})
    assert Recurrence(lexicon).unfamiliar_words(text) == unfamiliar
