import random
from collections import Counter

import pytest

from engine.bundle.manifest import LEXICON, sha256_of
from engine.lexicon.entries import Lexicon
from engine.text.alignment import apply_token_edits
from engine.text.tokens import CODE_KEY, key_of
from training.data.cased import Marked, marked, read_marked, shards, write_shard
from training.synthetic.corruption import Corrupter, SyntheticSettings, synthetic_errors
from training.synthetic.misspellings import Misspeller
from training.synthetic.patterns import Patterns
from training.synthetic.shapes import HARD, reshaped

SENTENCES = [
    "The list of the files is long , and I have seen it .",
    "She wants to read a bigger book about London .",
    "My brother 's friends set up <code> because they don't like waiting .",
    "We need more information on the well-known database than they gave us .",
    "He was very successful , so his ideas spread quickly .",
]
PAIRS = [
    marked(source.split(), target.split())
    for source, target in [
        *[("It depends of you .", "It depends on you .")] * 30,
        *[("Put it on here .", "Put it on here .")] * 30,
        *[("We discuss about it .", "We discuss it .")] * 30,
        ("They are power .", "They are powerful ."),
    ]
]


@pytest.fixture(scope="module")
def lexicon_file():
    from engine.bundle.manifest import DEFAULT_BUNDLE

    return DEFAULT_BUNDLE / LEXICON


@pytest.fixture(scope="module")
def corrupted(lexicon_file):
    corrupter = Corrupter(PAIRS, [("beleive", "believe")], Lexicon(lexicon_file))
    draw = random.Random(0)
    return {text: list(corrupter.corrupt(text.split(), [1.5] * 8000, draw)) for text in SENTENCES}


def test_the_edits_restore_the_sentence_and_spare_code(corrupted):
    for text, copies in corrupted.items():
        for words, edits in copies:
            restored = apply_token_edits(words, edits)
            assert list(map(key_of, restored)) == list(map(key_of, text.split()))
            assert words.count(CODE_KEY) == text.count(CODE_KEY)
            assert all(tuple(words[start:end]) != new for start, end, new in edits)
            assert edits or words == text.split()


@pytest.mark.parametrize(
    "error",
    [
        "List of the files",
        "an bigger",
        "list for the",
        "files are long",
        "have see it",
        "I seen it",
        "about the London",
        "wants reading",
        "informations",
        "My brothers friends",
        "they doesn't",
        "gave we",
        "database then",
        "very success ,",
        "spread quick .",
        "He very successful",
        "of the the files",
        "ideas quickly spread",
        "more bigger",
        "about london",
        "long and I",
        "friends setup",
        "data base",
        "well known",
        "dont",
    ],
)
def test_each_kind_of_error_is_made(corrupted, error):
    assert any(error in " ".join(words) for copies in corrupted.values() for words, _ in copies)


def test_errors_grow_with_the_intensity(lexicon_file):
    corrupter, draw = Corrupter(PAIRS, [], Lexicon(lexicon_file)), random.Random(0)
    none, some, many = (
        sum(len(copy.edits) for copy in corrupter.corrupt(SENTENCES[0].split(), [x] * 999, draw))
        for x in (0, 0.5, 1)
    )
    assert none == 0
    assert many / some == pytest.approx(2, rel=0.2)


def test_a_pattern_is_likelier_in_the_context_that_it_was_seen_in():
    def rates(text):
        keys, total = tuple(text.split()), Counter()
        for rate, start, end, ways in Patterns(PAIRS)(keys, keys):
            total[start, end, ways[0]] += rate
        return total

    assert rates("this depends on me")[2, 3, ("of",)] > 2 * rates("we sit on it")[2, 3, ("of",)] > 0
    assert list(rates("they discuss money")) == [(2, 2, ("about",))]


def test_a_slip_is_carried_over_to_other_words():
    misspeller, draw = Misspeller([("beleive", "believe")]), random.Random(0)
    assert Counter(misspeller.misspell("relieve", draw) for _ in range(99))["releive"] > 50


def test_headings_code_and_unfinished_sentences_are_among_the_correct_text():
    words, draw = "We read about the old library .".split(), random.Random(0)  # noqa: SIM905
    shapes = Counter(" ".join(reshaped(words, draw)) for _ in range(3000))
    assert shapes.keys() >= {
        "Old library",
        "Old Library",
        "We read",
        "We read about the old <code> .",
    }
    assert shapes[" ".join(words)] > 2500


@pytest.mark.parametrize(
    "text", ["if it were so", "that he be told", "had had", "Plan A is", "an MP3"]
)
def test_hard_sentences_are_recognised(text):
    assert HARD.search(text)
    assert not HARD.search("It was a plan that would be good")


def test_the_stage_follows_its_seed(lexicon_file, tmp_path):
    text, pairs, *outputs = folders = [tmp_path / str(number) for number in range(5)]
    for folder in folders:
        folder.mkdir()
    write_shard(text / "0.tsv", [Marked(sentence.split()) for sentence in SENTENCES])
    write_shard(pairs / "0.tsv", PAIRS)
    for output, seed in zip(outputs, (1, 1, 2), strict=True):
        synthetic_errors(
            output, [text], [pairs], [], lexicon_file, SyntheticSettings(9, (0, 2), seed)
        )
    first, again, other = map(sha256_of, shards(outputs))
    assert first == again != other
    assert len(list(read_marked(outputs[:1]))) == 45
