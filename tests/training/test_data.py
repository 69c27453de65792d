import bz2
import gzip
import json
import lzma
import re
from dataclasses import replace

import pytest

from training.data.corpora import Corpus, read_corpora
from training.data.examples import read_examples
from training.data.held_out import Exclusions, hold_out, reserved_examples
from training.data.preparation import SENTENCES, prepare_pairs, prepare_text, read_aligned
from training.data.readers import read_misspellings, read_pairs, read_words
from training.errors import TrainingError

M2 = """S He go to school
A 1 2|||SVA|||goes||went|||REQUIRED|||-NONE-|||0
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1

S Fine words
A 0 1|||Um||||||REQUIRED|||-NONE-|||0
"""
FILES = {
    "pairs": (
        '{"source": "He go", "target": "He goes", "id": 1}\n\n{"source": "é", "target": "é"}\n',
        [("He go", ["He goes"]), ("é", ["é"])],
    ),
    "m2": (
        M2,
        [
            ("He go to school", ["He goes to school", "He go to school"]),
            ("Fine words", ["Fine words"]),
        ],
    ),
    "lang8": (
        "2\t1\turl\t0\tHe go\tHe goes\tHe went\n\n0\t2\turl\t1\tFine\n",
        [("He go", ["He goes", "He went"]), ("Fine", ["Fine"])],
    ),
}
SAVED = {
    "plain": str.encode,
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "x.gz": lambda text: gzip.compress(text.encode()),
    "x.bz2": lambda text: bz2.compress(text.encode()),
    "x.xz": lambda text: lzma.compress(text.encode()),
}


@pytest.fixture
def corpus(tmp_path):
    def write(name, kind, content, **settings):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Corpus(name, kind, tmp_path / name, **settings)

    return write


def json_lines(*pairs):
    return "\n".join(json.dumps({"source": source, "target": target}) for source, target in pairs)


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("name", SAVED)
def test_pairs_are_read_however_they_were_saved(corpus, kind, name):
    text, expected = FILES[kind]
    assert [pair[:2] for pair in read_pairs(corpus(name, kind, SAVED[name](text)))] == expected


def test_parallel_files(corpus):
    first, second = (
        corpus(name, "text", text).path for name, text in [("a", "x\ny\n\n"), ("b", "z\n")]
    )
    pairs = read_pairs(corpus("source", "parallel", "1\n2\n", targets=(first,)))
    assert [pair[:2] for pair in pairs] == [("1", ["x"]), ("2", ["y"])]
    with pytest.raises(TrainingError, match="b:2: ends before"):
        list(read_pairs(corpus("source", "parallel", "1\n2\n", targets=(first, second))))


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("pairs", '\n{"source": "a"\n', "bad:2: not JSON"),
        ("pairs", '{"source": "a", "target": 1}', "bad:1: expected strings"),
        ("pairs", '{"source": "\\ud800", "target": "a"}', "bad:1: not JSON"),
        ("pairs", "é".encode("utf-16"), "bad: not UTF-8"),
        ("m2", "S a b\nA 1 9|||X|||c|||R|||-|||0", "bad:2: .*has 2 tokens"),
        ("m2", "S a b\nA 1 2|||X", "bad:2: expected A START END"),
        ("m2", "A 1 2|||X|||c|||R|||-|||0", "bad:1: expected an S line"),
        ("lang8", "He go\tHe goes", "bad:1: expected a count"),
        ("words", "cat\nword\tlist", "bad:2: expected WORD"),
        ("misspellings", "teh the", "bad:1: expected MISSPELLING"),
    ],
)
def test_a_malformed_row_is_reported_with_its_place(corpus, kind, content, message):
    read = {"words": read_words, "misspellings": read_misspellings}.get(kind, read_pairs)
    with pytest.raises(TrainingError, match=message):
        list(read(corpus("bad", kind, content)))


def test_a_truncated_archive(corpus):
    with pytest.raises(TrainingError, match=r"bad\.xz: cannot be read"):
        list(read_pairs(corpus("bad.xz", "pairs", lzma.compress(b"\n" * 99)[:-9])))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('kind = "text"', "corpus a: path is missing"),
        ('kind = "txt"\npath = "a"', "must be one of text, pairs"),
        ('kind = "text"\npath = "a"\nrole = "dev"', "must be one of train, tune, test"),
        ('kind = "text"\npath = "a"\nrol = "test"', "unknown key 'rol'"),
        ('kind = "text"\npath = "a"\nedited = "no"', "edited must be of type bool"),
        ('kind = "text"\npath = "b"', "b is not a file"),
        ('kind = "parallel"\npath = "a"', "needs a list of targets"),
        ("kind = text", "line 3"),
    ],
)
def test_a_wrong_listing_is_explained(corpus, tmp_path, table, message):
    corpus("a", "text", "")
    corpus("corpora.toml", "text", f'[[corpus]]\nname = "a"\n{table}')
    with pytest.raises(TrainingError, match=f"corpora.toml: .*{re.escape(message)}"):
        read_corpora(tmp_path)


def test_tuning_and_test_sentences_stay_out_of_training(corpus, tmp_path):
    tune = corpus("tune", "m2", "S He do n't go .\nA 1 2|||X|||does|||R|||-|||0", role="tune")
    test = corpus("test", "text", "First one. Second one.", role="test")
    hold_out(tmp_path, [tune, test], 0, 0)
    prepare_text(tmp_path, corpus("text", "text", "Keep it. He doesn’t go! SECOND ONE"), tmp_path)
    assert (tmp_path / SENTENCES).read_text() == "keep it .\n"
    rows = json_lines(
        ("He don't go.", "He stays."), ("Hi. Frist one.", "Hi. First one."), ("A", "B")
    )
    prepare_pairs(tmp_path, corpus("pairs", "pairs", rows), tmp_path)
    assert list(read_aligned([tmp_path])) == [(("a",), ("b",), "s")]
    assert [example.corpus for example in read_examples(tmp_path)] == ["tune"]


def test_without_a_tuning_corpus_a_split_is_held_out(corpus, tmp_path):
    pairs = corpus(
        "pairs", "pairs", json_lines(*((f"a {'x' * n}", f"b {'x' * n}") for n in range(1, 31)))
    )
    hold_out(tmp_path, [pairs], 2000, 0)
    prepare_pairs(tmp_path, pairs, tmp_path)
    tuning = {example.source for example in read_examples(tmp_path)}
    training = {pair.source for pair in read_aligned([tmp_path])}
    assert (len(tuning), len(training), tuning & training) == (3, 27, set())


def test_reserved_pairs_are_the_judges_and_complete_labels_beat_incomplete_ones(corpus, tmp_path):
    rows = [(f"a {'x' * n}", f"b {'x' * n}") for n in range(1, 31)]
    complete = replace(corpus("complete", "pairs", json_lines(*rows[:20])), complete=True)
    partial = corpus("partial", "pairs", json_lines(*rows))
    hold_out(tmp_path, [corpus("tune", "pairs", json_lines(("A", "B")), role="tune")], 0, 3)
    exclusions = Exclusions.of(tmp_path)
    trained = [
        p.source for p in (*exclusions.pairs(complete, []), *exclusions.pairs(partial, [complete]))
    ]
    reserved_examples(tmp_path, [complete, partial], tmp_path)
    judged = [example.text for example in read_examples(tmp_path)]
    assert sorted(trained + judged) == [source for source, _ in rows]
    assert 3 < len(judged) < 20


def test_a_labelled_document_gives_its_sentences_with_their_registers(corpus):
    text = "# A titel\n\nThen we goes home."
    row = {
        "text": text,
        "sentences": [[2, 9], [11, 29]],
        "edits": [[4, 9, "title"], [19, 23, "go"]],
    }
    row |= {"optional": [[15, 15, ","]], "alternatives": [[19, 23, "went"]]}
    assert list(read_pairs(corpus("wild", "documents", json.dumps(row)))) == [
        ("A titel", ["A title"], (), "fragment", "", []),
        (
            "Then we goes home.",
            ["Then we go home."],
            (),
            "prose",
            "Then, we go home.",
            ["Then we went home."],
        ),
    ]
