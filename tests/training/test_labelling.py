import lzma
import random
from pathlib import Path

import pytest

import training
from engine import Register
from training.data.corpora import read_corpora
from training.data.graph import labelled_rounds
from training.data.readers import read_pairs
from training.label import main
from training.labelling.batches import Question, answered, read_batch, write_batch
from training.labelling.stand_off import label_file, read_labels
from training.profiles import read_profile
from training.stages import Stages

FAULTY = "Then he dont like the the cats of Zanzibar."


@pytest.fixture
def data(tmp_path):
    (tmp_path / "text.txt").write_text(f"The door is open. {FAULTY}\nWe like tea.\n")
    (tmp_path / "corpora.toml").write_text(
        '[[corpus]]\nname = "notes"\nkind = "text"\npath = "text.txt"'
    )
    return tmp_path


def label_of(tmp_path, text, answer):
    write_batch(tmp_path / "batch.txt", [Question("notes", text, Register.COMMENT)])
    (tmp_path / "answers.txt").write_text(answer, encoding="utf-8", newline="")
    return [label for _, label in answered(tmp_path / "batch.txt", tmp_path / "answers.txt")]


def test_sentences_are_chosen_labelled_and_found_again_without_being_stored(data, capsys):
    choose = ["choose", "notes", "--data", data, "--out", data / "batches", "--count", 1]
    assert main(list(map(str, [*choose, "--profile", "tiny"]))) == 0
    (question,) = read_batch(data / "batches/notes-001.txt")
    assert question.text == FAULTY
    for folder, answer in (
        ("a", "dont>doesn't | the the>the | ?Then>Then,"),
        ("b", "dont>didn't | the the>the"),
    ):
        (data / folder).mkdir()
        (data / folder / "notes-001.txt").write_text(f"1 {answer}\n")
    assert (
        main(["collect", str(data / "batches"), str(data / "a"), "--out", str(data / "r.jsonl.xz")])
        == 0
    )
    assert b"Zanzibar" not in lzma.decompress((data / "r.jsonl.xz").read_bytes())

    (corpus,) = labelled_rounds(
        Stages(data / "cache"), [str(data / "r.jsonl.xz")], read_corpora(data)
    )
    (pair,) = read_pairs(corpus)
    assert pair.targets == ["Then he doesn't like the cats of Zanzibar."]
    assert (pair.optional[:8], corpus.complete) == ("Then, he", True)
    assert main(["agree", *(str(data / name) for name in ("batches", "a", "b"))]) == 0
    assert "50.0% of one labelling's plain edits are right" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("1 the>a", "must occur once"),
        ("1 he dont>he doesn't | dont like>didn't like", "overlap"),
        ("1 fine", "old>new"),
        ("2 ok", "no answer"),
    ],
)
def test_an_answer_that_cannot_be_applied_is_explained(tmp_path, answer, fault):
    (error,) = label_of(tmp_path, FAULTY, answer)
    assert isinstance(error, ValueError)
    assert fault in str(error)


def test_a_later_answer_counts_however_the_file_was_saved(tmp_path):
    (label,) = label_of(tmp_path, "It’s it’s own.", "\ufeff1 skip\r\n\r\n1 it's own>its own\r\n")
    assert label.pair("It’s it’s own.").targets == ["It’s its own."]


def test_any_edit_survives_losing_its_neighbouring_words(tmp_path):
    draw = random.Random(0)
    for _ in range(100):
        words = draw.sample(["a", "an", "and", "the", "then", "them", "cat", "cats"], 6)
        old, new = " ".join(words[1:3]), " ".join(draw.choices(words, k=draw.randint(1, 3)))
        if old != new:
            (label,) = label_of(tmp_path, text := " ".join(words), f"1 {old}>{new}")
            assert label.pair(text).targets == [" ".join([words[0], new, *words[3:]])]


def test_the_shipped_rounds_are_readable_and_name_each_sentence_once():
    names = read_profile("default").labels + read_profile("default").tuning_labels
    assert {label_file(name) for name in names} == {
        *Path(training.__file__).parent.glob("labelling/rounds/*")
    }
    sentences = [label[:2] for name in names for label in read_labels(label_file(name))]
    assert len(set(sentences)) == len(sentences) > 20_000
