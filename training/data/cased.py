"""Sentences with their capitals and their corrections, for the tagger.

A line holds a sentence's cased keys, a tab and its register. Then each edit has a tab, its start,
its end and its words, with a question mark in front if it is optional.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine import Register
from engine.text.alignment import KEEP, TokenEdit, align, edits_of, runs_of, steps_of
from engine.text.sentences import SENTENCE_ENDS, split_sentences
from engine.text.tokens import cased_key, is_editable, key_of
from training.data.corpora import Corpus
from training.data.held_out import Exclusions
from training.data.preparation import is_usable, tokens_of
from training.data.readers import read_text
from training.synthetic.constructions import is_rare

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


def word_counts(folders: Iterable[Path]) -> Counter[str]:
    """Several times faster than counting what `read_marked` gives."""
    counts = Counter[str]()
    for path in shards(folders):
        with path.open(encoding="utf-8") as file:
            counts.update(" ".join(line.partition("\t")[0] for line in file).split())
    return counts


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


def marked_pair(
    source: Sequence[str], target: Sequence[str], fuller: Sequence[str], register: Register
) -> Marked:
    """`fuller` is the target with the optional edits too, or is empty."""
    edits = marked(source, target).edits
    optional = (
        [edit for edit in marked(source, fuller).edits if edit not in edits] if fuller else []
    )
    return Marked(source, edits, register, optional)


def cased_pairs(
    output: Path, corpus: Corpus, held_out: Path, better: Sequence[Corpus] = ()
) -> None:
    sentences = []
    for pair in Exclusions.of(held_out).pairs(corpus, better):
        source, fuller, *targets = (
            [cased_key(token) for token in tokens_of(text, corpus)]
            for text in (pair.source, pair.optional, *dict.fromkeys(pair.targets))
        )
        sentences += [
            marked_pair(source, target, fuller, pair.register)
            for target in targets
            if is_usable(source, target)
        ]
    _write_shards(output, sentences)


def cased_text(output: Path, corpus: Corpus, held_out: Path, words: int, seed: int) -> None:
    """Distinct sentences, from a random sample of lines that holds about `words` words.

    Edited text also gives its other sentences that have a rare construction.
    """
    if not words:
        return
    draw = random.Random(seed)
    share = words / max(1, sum(line.count(" ") + 1 for line in read_text(corpus)))

    def lines() -> Iterator[str]:
        for line in read_text(corpus):
            if draw.random() < share:
                yield line
            elif corpus.edited and is_rare(line):
                yield from filter(is_rare, (span.of(line) for span in split_sentences(line)))

    sentences = (
        [cased_key(token) for token in tokens_of(sentence, corpus)]
        for sentence in Exclusions.of(held_out).sentences(corpus, lines())
    )

    def register(keys: Sequence[str]) -> Register:
        """The corpus does not say, and a sentence with no final mark is seldom running prose."""
        prose = 1.0 if corpus.edited else 0.7 if keys[-1] in SENTENCE_ENDS else 0.15
        others = Register.FRAGMENT, Register.COMMENT
        return Register.PROSE if draw.random() < prose else draw.choice(others)

    usable = (keys for keys in sentences if is_usable(keys, keys))
    _write_shards(output, [Marked(keys, (), register(keys)) for keys in usable])
