"""The decoder under a scripted tagger, with the shipped lexicon and language models."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from engine import Corrector, Register, Sensitivity, apply_edits
from engine.bundle.manifest import DEFAULT_BUNDLE, LEXICON, open_bundle
from engine.candidates.options import Chart, Option, substitution
from engine.features.counts import EditCounts
from engine.features.tagger import TagScores
from engine.judge.scorer import Judge
from engine.lexicon.entries import Lexicon
from engine.pipeline import Pipeline
from engine.presenting.suggestions import suggestions
from engine.search.lattice import best_path
from engine.system import System
from engine.tagger import tags
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise

NAMES = [*tags.PLAIN_TAGS, *(tags.FORM + ending for ending in tags.ENDINGS)]
NAMES += [tags.APOSTROPHE, tags.MOVE_SPACE, *tags.VERB_TAGS, "replace:is"]
NAMES += ["suffix:>ful", "replace:are", "replace:these", "replace:than", "replace:an"]
NAMES += ["+", "+?", "+the", "+,", "+have been", "+'"]
MANIFEST, FILES = open_bundle(DEFAULT_BUNDLE)
TAGS = tags.TagSet(NAMES, Lexicon(FILES[LEXICON]))


class Scripted:
    """`script` maps a phrase to the tag of its last word."""

    def __init__(self):
        self.script, self.read = {}, []

    def odds(self, sentences, floors=()):
        self.read += sentences
        self.floors = floors
        return list(map(self._odds, sentences))

    def _odds(self, sentence):
        table = np.full((len(sentence), len(NAMES)), -20, np.float32)
        table[:, [0, TAGS.first_gap]] = 0
        for i in range(len(sentence)):
            text = " " + " ".join(token.text for token in sentence.tokens[: i + 1])
            for phrase, names in self.script.items():
                for name in names.split("&") if text.endswith(" " + phrase) else ():
                    table[i, TAGS.numbers[name]] = 5
        return TagOdds(sentence.keys, table, TAGS)


@pytest.fixture(scope="module")
def tagger():
    return Scripted()


@pytest.fixture(scope="module")
def pipeline(tagger):
    weights = {"tagger": 1, "tagger_vague": -9, "lm_general": 0.1, "spelling_distance": -0.3}
    system = System(FILES, replace(MANIFEST.search, sources=["spelling"]), weights, tagger=tagger)
    return Pipeline(system, Judge({"margin": 1}), dict.fromkeys(Sensitivity, 0.5))


@pytest.fixture
def check(tagger, pipeline):
    def run(text, script, level=Sensitivity.EAGER, **settings):
        tagger.script, tagger.read = script, []
        sentence = Sentence.of(tokenise(text), text=text, **settings)
        (proposals,), system = pipeline.proposals([sentence], level), pipeline.system
        return suggestions(sentence, proposals, system.words, system.lexicon)

    return run


def fixed(text, found):
    return apply_edits(text, [edit for each in found for edit in each.fixes[0].edits])


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("We discuss about it.", {"about": "delete"}, "We discuss it."),
        ("It is better then that.", {"then": "replace:than"}, "It is better than that."),
        ("He stopped run.", {"run": "form:ing"}, "He stopped running."),
        ("It is very power.", {"power": "suffix:>ful"}, "It is very powerful."),
        ("A letter form her came.", {"form": "respell"}, "A letter from her came."),
        ("I will recieve it.", {"recieve": "respell"}, "I will receive it."),
        ("We saw paris.", {"paris": "capital"}, "We saw Paris."),
        ("We saw a Dog.", {"Dog": "lower"}, "We saw a dog."),
        ("Open the data base.", {"data": "join"}, "Open the database."),
        (
            "It is an up to date list.",
            {"up": "hyphenate", "to": "hyphenate"},
            "It is an up-to-date list.",
        ),
        ("We must setup it.", {"setup": "split"}, "We must set up it."),
        ("Read the users name.", {"users": "split"}, "Read the user's name."),
        ("He goes always there.", {"goes": "swap"}, "He always goes there."),
        ("File is open.", {"File": "+the"}, "The file is open."),
        ("They told.", {"They told": "+have been"}, "They have been told."),
        ("Open all file.", {"all file": "+the&form:s"}, "Open all the files."),
        ("I think its late.", {"its": "apostrophe"}, "I think it's late."),
        ("The companys name is new.", {"companys": "apostrophe"}, "The company's name is new."),
        ("Read the guests name.", {"guests": "apostrophe"}, "Read the guest's name."),
        ("It is infront of us.", {"infront": "split"}, "It is in front of us."),
        ("It is 5% which is low.", {"which": "+,"}, "It is 5%, which is low."),
        ("Both users names differ.", {"users names": "+'"}, "Both users' names differ."),
        ("It wa ssent today.", {"wa": "move-space"}, "It was sent today."),
        ("This step is REQUIERD.", {"REQUIERD": "respell"}, "This step is REQUIRED."),
        ("It is a well-knwon fact.", {"well-knwon": "respell"}, "It is a well-known fact."),
    ],
)
def test_each_kind_of_tag_gives_its_fix(check, text, script, expected):
    assert fixed(text, check(text, script)) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("goes", "going", [(0, "form:ing")]),
        ("is", "are", [(0, "replace:are")]),
        ("user 's", "users", [(0, "join")]),
        ("a book", "books", [(0, "delete"), (1, "form:s")]),
        ("a lot", "many", [(0, "other"), (1, "other")]),
        ("", "quite", [(0, "+?")]),
    ],
)
def test_an_edit_has_a_tag_and_a_rewrite_has_none(old, new, expected):
    steps = TAGS.of_run(tuple(old.split()), tuple(new.split()))
    assert [(offset, NAMES[numbers[0]]) for offset, numbers in steps] == expected


@pytest.mark.parametrize(
    ("start", "end", "word", "expected"),
    [
        (0, 1, "", {"deletions", "article_edits", "article_deletions"}),
        (1, 2, "children", {"substitutions", "number_edits"}),
        (2, 2, "will", {"insertions", "auxiliary_edits"}),
        (2, 3, "eaten", {"substitutions", "verb_edits"}),
        (3, 4, "them", {"substitutions", "pronoun_edits"}),
    ],
)
def test_edits_are_counted_by_operation_and_word_class(pipeline, start, end, word, expected):
    feature, words = EditCounts(pipeline.system.lexicon), tuple(word.split())
    option = Option(start, start + 1, words, (TokenEdit(start, end, words),), {})
    ((row,),) = feature.score([Chart(Sentence.of(tokenise("The child eats it.")), [option])])
    assert {name for name, count in zip(feature.names, row, strict=True) if count} == expected


@pytest.fixture
def evidence(tagger, pipeline):
    """For the first correction of a text."""

    def of(text, script, **settings):
        tagger.script = script
        sentence = Sentence.of(tokenise(text), text=text, **settings)
        (chart,), ((first, *_),) = pipeline.corrections([sentence], Sensitivity.EAGER)
        return pipeline.evidence(first, chart)

    return of


def test_the_evidence_tells_a_faulty_sentence_from_a_technical_one(evidence):
    script = {"about": "delete", "then": "replace:than"}
    plain = evidence("We discuss about it more than that.", script)
    faulty = evidence("We discuss about it more then that.", script)
    technical = evidence("We discuss about `x` more than 12.", script)
    assert faulty["errors elsewhere"] > plain["errors elsewhere"] == technical["errors elsewhere"]
    assert (plain["plain words"], technical["plain words"]) == (1, 6 / 8)
    assert "beside code" in technical.keys() - plain.keys()


@pytest.mark.parametrize(
    ("text", "script", "fact"),
    [
        ("We saw a ugly house", {"a": "replace:an"}, "wrong a or an"),
        ("We had had enough", {"had had": "delete"}, "often doubled"),
        ("Send the letter", {"Send": "form:s"}, "opening verb"),
        ("Returns number of rows", {"number": "+the"}, "article in a fragment"),
        ("I will recieve it", {"recieve": "respell"}, "listed misspelling"),
        ("We use a NMT model", {"a": "replace:an"}, "a or an by spelling"),
        ("It is the editor's.", {"editor": "join"}, "possessive alone"),
        ("However we left", {"However we": "+,"}, "+, after however"),
        ("We left , sadly", {}, "space too many at ,"),
    ],
)
def test_what_is_only_usually_true_is_evidence(evidence, text, script, fact):
    assert evidence(text, script, register=Register.COMMENT)[fact] == 1


def test_the_judge_alone_decides_what_is_shown(tagger, pipeline):
    tagger.script = {"a": "replace:an", "Dog": "lower"}
    judged = replace(pipeline, judge=Judge({"bias": -2, "wrong a or an": 3, "margin": 0.1}))
    ((found,),) = judged.proposals([Sentence.of(tokenise("We saw a ugly Dog."))], Sensitivity.EAGER)
    assert found.edits == (TokenEdit(2, 3, ("an",)),)
    assert [name for name, _ in found.evidence] == ["wrong a or an", "margin"]
    assert found.confidence == pytest.approx(1 / (1 + np.exp(-1 - found.evidence[1][1])))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When it ends , open it .", "When it ends, open it."),
        ("A group ( twelve adults ) came.", "A group (twelve adults) came."),
        ("Take apples,pears and plums ,too.", "Take apples, pears and plums, too."),
        ("After dinner,I left.", "After dinner, I left."),
        ("Port it from .NET, or use a ?: operator", None),
        ("It ends\n, and (x,y) stays :)", None),
    ],
)
def test_a_mark_is_spaced_as_usual(check, text, expected):
    assert fixed(text, check(text, {})) == (expected or text)


@pytest.mark.parametrize(
    ("text", "script"),
    [("We sat in garden.", {"garden": "+the"}), ("We sat in the the garden.", {"the": "delete"})],
)
def test_one_fault_is_not_mended_from_both_sides(tagger, text, script):
    tagger.script, sentence = script, Sentence.of(tokenise(text))
    system = System(FILES, MANIFEST.search, {"tagger": 1}, tagger=tagger)
    (lattice,) = system.decode([sentence])
    words = system.words(sentence, lattice.edits(best_path(lattice)))
    assert [word.text for word in words] == ["We", "sat", "in", "the", "garden", "."]


def test_nothing_is_searched_where_the_tagger_sees_no_error(check, pipeline, monkeypatch):
    monkeypatch.setattr(pipeline.system.decoder, "_search", None)
    assert check("I will recieve it.", {}) == []


@pytest.mark.parametrize(
    ("text", "threshold", "exit_floor", "searched"),
    [
        ("We saw a Dog.", 0.0, 0.0, True),
        ("We saw a Dog.", 0.5, 0.1, True),
        ("We saw a Dog.", 1.0, 0.2, False),
        ("We recieve a Dog.", 1.0, 0.0, True),
        ("We RECIEVE a Dog.", 1.0, 0.0, True),
        ("We `recieve` a Dog.", 1.0, 0.2, False),
    ],
)
def test_the_floors_follow_the_threshold(tagger, text, threshold, exit_floor, searched):
    search = replace(MANIFEST.search, search_floor=0.999, exit_floor=0.2)
    tagger.script = {"Dog": "lower"}
    system = System(FILES, search, {"tagger": 1}, tagger=tagger)
    sentences = [Sentence.of(tokenise(text))]
    (chart,) = system.propose(sentences, system.tag(sentences, threshold), threshold)
    assert tagger.floors == [exit_floor]
    assert any(option.edits for option in chart.options) == searched


def test_protected_words_and_headings_keep_their_form(check):
    assert check("Run `the` or THE now.", {"`the`": "delete", "THE": "delete"}) == []
    assert check("Walk the Dog", {"Dog": "lower"}, register=Register.FRAGMENT) == []
    assert check("We saw a Dog.", {"Dog": "lower"}, dictionary={"Dog"}) == []


def test_a_fix_that_another_calls_for_joins_it(check):
    text = "Many file here is open, and more then that."
    script = {"Many file": "form:s", "files here is": "replace:are", "then": "replace:than"}
    found = check(text, script)
    assert [each.fixes[0].text for each in found] == ["files here are", "than"]


def test_a_second_decoding_never_undoes_the_first(check, tagger):
    text = "Open the file."
    assert fixed(text, check(text, {"file": "form:s", "files": "form:"})) == "Open the files."
    assert len(tagger.read) == 2


def test_no_tags_change_a_negation_a_number_or_a_name(check):
    negations = ["not", "isnt", "cant", "wasn't", "never", "without", "unable"]
    fixed_words = ["three", "two", "12", "Paris", "Andrew", "REQUIRED"]
    draw, changed = random.Random(0), 0
    for _ in range(400):
        words = draw.choices(["the", "file", "is", "then", "can", "now"], k=draw.randint(2, 5))
        words = list(dict.fromkeys(words))
        for special in *draw.sample(negations, draw.randint(0, 1)), draw.choice(fixed_words):
            words.insert(draw.randint(1, len(words)), special)
        text = " ".join(words) + "."
        result = fixed(text, check(text, {w: "&".join(draw.sample(NAMES, 6)) for w in words}))
        negative = r"\b(?:not|never|without|unable|\w+n't|isnt|cant|cannot)\b"
        assert bool(re.search(negative, result, re.I)) == bool(re.search(negative, text)), result
        assert all(word.lower() in result.lower() for word in fixed_words if word in words), result
        changed += result != text
    assert changed > 200


def test_any_tags_give_suggestions_that_apply_together_and_spare_code(check):
    draw = random.Random(0)
    words = ["the", "file", "files", "is", "data", "base", "`x y`", "Dog", "then", ",", "setup"]
    for _ in range(300):
        text = " ".join(draw.choices(words, k=draw.randint(1, 9))).replace(" ,", ",") + "."
        phrases = (" ".join(draw.choices([*words, "are"], k=draw.randint(1, 2))) for _ in range(25))
        found = check(text, {phrase: draw.choice(NAMES) for phrase in phrases})
        assert all(a.span.end <= b.span.start for a, b in zip(found, found[1:], strict=False))  # noqa: RUF007
        assert fixed(text, found).count("`x y`") == text.count("`x y`")


def test_an_edit_is_scored_by_the_errors_elsewhere_and_by_code(tagger):
    def scores(text):
        sentence = Sentence.of(tokenise(text))
        chart = Chart(sentence, [substitution(1, "files", {})], *tagger.odds([sentence]))
        return TagScores().score([chart])[0][0].tolist()

    tagger.script = {"file": "form:s", "then": "replace:than"}
    clean, faulty = scores("Two file are more than `x`."), scores("Two file are more then one.")
    assert clean[:2] == faulty[:2] == [5, 0]
    assert clean[2] < 0 < faulty[2]
    assert (clean[3], faulty[3]) == (1, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw a ugly old house.", "We saw an ugly old house."),
        ("Beleive me, it works.", "Believe me, it works."),
        ("Plan A always works.", "Plan A always works."),
        ("Take two points a and b.", "Take two points a and b."),
    ],
)
def test_the_shipped_model_mends_what_the_lexicon_is_sure_of(text, expected):
    assert Corrector().correct(text) == expected


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("We train a LSTM model.", {"a": "replace:an"}, "We train an LSTM model."),
        ("It has a 80 percent chance.", {"a": "replace:an"}, "It has an 80 percent chance."),
        ("It has a 64-bit key.", {"a": "replace:an"}, None),
        ("It takes a `x` argument.", {"a": "replace:an"}, None),
    ],
)
def test_spelling_tells_the_article_where_the_lexicon_cannot(check, text, script, expected):
    assert fixed(text, check(text, script)) == (expected or text)
