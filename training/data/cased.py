"""Sentences with their capitals and their corrections, for the tagger.

A line holds a sentence's cased keys, a tab and its register. Then each edit has a tab, its start,
its end and its words, with a question mark in front if it is optional.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine import Register
from engine.text.alignment import KEEP, TokenEdit, align, edits_of, runs_of, steps_of
from engine.text.sentences import SENTENCE_ENDS, split_sentences
from engine.text.tokens import cased_key, is_editable, key_of
from training.data.corpora import Corpus
from training.data.held_out import pair_hashes, read_hashes, sentence_hash
from training.data.preparation import is_usable, tokens_of
from training.data.readers import read_pairs, read_text

_SHARD_LINES = 20_000


class Marked(NamedTuple):
    """A sentence and the edits that correct it. An edit that only sets a case stands alone.

    The `optional` edits are matters of taste, which are neither learned nor unlearned.
    """

    words: Sequence[str]
    edits: Sequence[TokenEdit] = ()
    register: Register = Register.PROSE
    optional: Sequence[TokenEdit] = ()


def write_shard(path: Path, sentences: Iterable[Marked]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for words, edits, register, optional in sentences:
            marks = (
                " ".join((f"{sign}{start}", str(end), *new))
                for sign, group in (("", edits), ("?", optional))
                for start, end, new in group
            )
            file.write("\t".join((" ".join(words), register, *marks)) + "\n")


def read_shard(path: Path) -> Iterator[Marked]:
    with path.open(encoding="utf-8") as file:
        for line in file:
            words, (register,), *marks = (field.split() for field in line.split("\t"))
            edits: list[TokenEdit] = []
            optional: list[TokenEdit] = []
            for start, end, *new in marks:
                edit = TokenEdit(int(start.lstrip("?")), int(end), tuple(new))
                (optional if start[0] == "?" else edits).append(edit)
            yield Marked(words, edits, Register(register), optional)


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"{number:05}.tsv"


def shards(folders: Iterable[Path]) -> list[Path]:
    """The portions in which worker processes take the sentences."""
    return [path for folder in folders for path in sorted(folder.glob("*.tsv"))]


def read_marked(folders: Iterable[Path]) -> Iterator[Marked]:
    return (sentence for path in shards(folders) for sentence in read_shard(path))


def _write_shards(folder: Path, sentences: Sequence[Marked]) -> None:
    for number, start in enumerate(range(0, len(sentences), _SHARD_LINES)):
        write_shard(shard_path(folder, number), sentences[start : start + _SHARD_LINES])


def marked(source: Sequence[str], target: Sequence[str]) -> Marked:
    """The differences between two sentences of cased keys, less those that no fix could make."""
    old, new = [key_of(word) for word in source], [key_of(word) for word in target]
    alignment = align(old, new)
    edits = runs_of(
        edit
        for edit in edits_of(alignment, new)
        if all(map(is_editable, (*old[edit.start : edit.end], *edit.words)))
    )

    def opens(keys: Sequence[str], position: int) -> bool:
        return position == 0 or keys[position - 1] in SENTENCE_ENDS

    # A capital that comes or goes with the start of a sentence is no edit of its own.
    cases = [
        TokenEdit(i, i + 1, (target[j],))
        for step, i, j in steps_of(alignment)
        if step == KEEP and source[i] != target[j] and is_editable(old[i])
        if opens(old, i) == opens(new, j)
    ]
    return Marked(source, sorted(edits + cases))


def cased_pairs(output: Path, corpus: Corpus, held_out: Path) -> None:
    hashes, sentences = read_hashes(held_out), []
    for pair in tqdm(read_pairs(corpus), corpus.name, unit=" pairs", disable=None):
        if hashes.isdisjoint(pair_hashes(pair)):
            source, *targets = (
                [cased_key(token) for token in tokens_of(text, corpus)]
                for text in (pair.source, *dict.fromkeys(pair.targets))
            )
            sentences += [marked(source, target) for target in targets if is_usable(source, target)]
    _write_shards(output, sentences)


def cased_text(output: Path, corpus: Corpus, held_out: Path, words: int, seed: int) -> None:
    """Distinct sentences, from a random sample of lines that holds about `words` words."""
    skipped, sentences, draw = read_hashes(held_out), [], random.Random(seed)
    share = words / max(1, sum(line.count(" ") + 1 for line in read_text(corpus)))
    for line in tqdm(read_text(corpus), corpus.name, unit=" lines", disable=None):
        for span in split_sentences(line) if draw.random() < share else ():
            if (number := sentence_hash(span.of(line))) not in skipped:
                skipped.add(number)
                keys = [cased_key(token) for token in tokens_of(span.of(line), corpus)]
                if is_usable(keys, keys):
                    sentences.append(Marked(keys))
    _write_shards(output, sentences)
