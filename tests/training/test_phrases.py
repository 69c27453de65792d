import json
import math
import random
import string

import pytest

from engine.candidates.phrase_table import PhraseTable
from engine.text.alignment import align
from training.data.corpora import Corpus
from training.data.held_out import hold_out
from training.data.preparation import AlignedPair, is_usable, prepare_pairs
from training.phrases.extraction import phrase_pairs
from training.phrases.scoring import PhraseSettings, phrase_table


def extracted(source, target):
    words = tuple(source.split()), tuple(target.split())
    pairs = phrase_pairs(AlignedPair(*words, align(*words)))
    return {f"{' '.join(pair.source)}>{' '.join(pair.target)}" for pair in pairs}


def test_an_inserted_word_joins_either_neighbour():
    assert extracted("is cat", "is a cat") == {
        *["is>is", "cat>cat", ">a", "is>is a", "cat>a cat", "is cat>is a cat"]
    }


def test_a_rewritten_passage_is_not_cut():
    assert extracted("a lot of", "many") == {"a lot of>many"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("datastructures", "data structures"),
        ("datastructres", "data structures"),
        ("straightforward", "straight forward"),
        ("command-line", "command line"),
        ("step-by-step", "step by step"),
        ("shouldn't", "should not"),
        ("its", "it is"),
        ("users", "user 's"),
        ("ont he", "on the"),
    ],
)
def test_a_split_or_a_join_is_not_cut(one, other):
    assert extracted(one, other) == {f"{one}>{other}"}
    assert extracted(other, one) == {f"{other}>{one}"}


def test_a_respelling_is_cut_from_an_unrelated_edit():
    assert {">the", "libary>library"} < extracted("libary", "the library")


def test_no_phrase_gains_or_loses_letters_when_only_a_space_changes():
    rng = random.Random(3)
    for _ in range(300):
        word = "".join(rng.sample(string.ascii_lowercase, rng.randrange(2, 16)))
        cut = rng.randrange(1, len(word))
        sides = [f"0 {word} .", f"0 {word[:cut]} {word[cut:]} ."]
        rng.shuffle(sides)
        for phrase in extracted(*sides):
            source, target = phrase.replace(" ", "").split(">")
            assert source == target


@pytest.mark.parametrize(
    ("source", "target", "usable"),
    [(0, 3, False), (80, 80, True), (81, 80, False), (1, 9, True), (10, 1, False)],
)
def test_cleaning(source, target, usable):
    assert is_usable(["w"] * source, ["w"] * target) == usable


@pytest.fixture
def table(tmp_path):
    rows = [("He go.", "He goes.")] * 3 + [("We go.", "We go."), ("It goes.", "It goes.")]
    rows += [("Cats sit.", "Dogs sit.")] + [("Take 1.", "Take 22.")] * 2
    for name, pairs in ("train", rows), ("tune", [("Other.", "Other.")]):
        lines = (json.dumps({"source": source, "target": target}) for source, target in pairs)
        (tmp_path / name).write_text("\n".join(lines))
    hold_out(tmp_path, [Corpus("tune", "pairs", tmp_path / "tune", role="tune")], 0, 0)
    prepare_pairs(tmp_path, Corpus("train", "pairs", tmp_path / "train"), tmp_path)
    phrase_table(tmp_path, [tmp_path], PhraseSettings(2, 0.0, 5))
    return PhraseTable(tmp_path / "phrases.bin")


def test_scores(table):
    (entry,) = table.entries(("he", "go"))
    assert (entry.target, entry.alignment) == (("he", "goes"), "=s")
    expected = {"phrase_direct": 0, "phrase_inverse": 0, "phrase_rarity": 1 / 3}
    expected |= {"lexical_direct": math.log(3 / 4), "lexical_inverse": math.log(3 / 4)}
    assert entry.scores == pytest.approx(expected, abs=0.02)
    (word,) = table.entries(("go",))
    assert word.scores["phrase_direct"] == pytest.approx(math.log(3 / 4), abs=0.02)


def test_pruning_drops_singletons_and_numbers(table):
    assert not table.entries(("cats",))
    assert not table.entries(("1",))
