"""Sets the tuning and test sentences apart, so that no model is trained on them."""

import heapq
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import msgpack
from tqdm import tqdm

from engine.text.sentences import split_sentences
from training.data.corpora import PAIR_KINDS, Corpus
from training.data.examples import Example, example_of, write_examples
from training.data.readers import Pair, read_pairs, read_text
from training.errors import TrainingError

_HASHES = "hashes.msgpack"
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LARGEST_SHARE = 0.1


def sentence_hash(text: str) -> int:
    """Blind to case, punctuation and spacing, so also to tokenisation."""
    letters = _NOT_ALPHANUMERIC.sub("", text.lower())
    return int.from_bytes(blake2b(letters.encode(), digest_size=8).digest())


def pair_hashes(pair: Pair) -> Iterator[int]:
    """Of each side, whole and sentence by sentence."""
    for text in {pair.source, *pair.targets}:
        yield sentence_hash(text)
        yield from (sentence_hash(span.of(text)) for span in split_sentences(text))


def _as_pairs(corpus: Corpus) -> Iterator[Pair]:
    if corpus.kind in PAIR_KINDS:
        yield from read_pairs(corpus)
    elif corpus.kind == "text":
        for line in read_text(corpus):
            yield from (Pair(span.of(line), [span.of(line)]) for span in split_sentences(line))


def hold_out(output: Path, corpora: Sequence[Corpus], split_size: int, reserve: int) -> None:
    """Writes the tuning examples and the hashes of all sentences that training must skip.

    If no corpus of pairs has the role `tune`, up to `split_size` training pairs are taken instead.
    One in `reserve` of the other pairs and unedited sentences is kept for the judge; with 0, none.
    """
    hashes: set[int] = set()
    tuning: list[tuple[Corpus, Pair]] = []
    for corpus in corpora:
        if corpus.role != "train":
            pairs = list(_as_pairs(corpus))
            hashes.update(number for pair in pairs for number in pair_hashes(pair))
            tuning += [(corpus, pair) for pair in pairs if corpus.role == "tune"]
    if not any(corpus.kind in PAIR_KINDS for corpus, _ in tuning):
        split = _split(corpora, hashes, split_size)
        print(f"No pairs have the role tune, so {len(split)} are held out.", file=sys.stderr)
        hashes.update(number for _, pair in split for number in pair_hashes(pair))
        tuning += split
    examples: list[Example] = [example_of(c, pair) for c, pair in tuning if pair.source.strip()]
    write_examples(output, examples)
    (output / _HASHES).write_bytes(msgpack.packb([sorted(hashes), reserve]))


def _split(corpora: Sequence[Corpus], tests: set[int], size: int) -> list[tuple[Corpus, Pair]]:
    candidates = {
        sentence_hash(pair.source): (corpus, pair)
        for corpus in corpora
        if corpus.role == "train" and corpus.kind in PAIR_KINDS
        for pair in read_pairs(corpus)
        if tests.isdisjoint(pair_hashes(pair))
    }
    size = min(size, int(_LARGEST_SHARE * len(candidates)))
    if not size:
        raise TrainingError(
            f"{len(candidates)} training pairs are too few to hold some out to tune"
        )
    return [candidates[number] for number in heapq.nsmallest(size, candidates)]


@dataclass(frozen=True)
class Exclusions:
    """What training skips.

    Reserved sentences are told by their hash, so one that is labelled later was never trained on.
    """

    hashes: set[int]
    reserve: int

    @classmethod
    def of(cls, held_out: Path) -> "Exclusions":
        hashes, reserve = msgpack.unpackb((held_out / _HASHES).read_bytes())
        return cls(set(hashes), reserve)

    def reserves(self, number: int) -> bool:
        return self.reserve > 0 and number % self.reserve == 0

    def pairs(self, corpus: Corpus, better: Sequence[Corpus]) -> Iterator[Pair]:
        """The pairs to train on. A source that a `better` corpus has too is left to that one."""
        superseded = {sentence_hash(pair.source) for each in better for pair in read_pairs(each)}
        for pair in tqdm(read_pairs(corpus), corpus.name, unit=" pairs", disable=None):
            number = sentence_hash(pair.source)
            taken = number in superseded or self.reserves(number)
            if not taken and self.hashes.isdisjoint(pair_hashes(pair)):
                yield pair

    def sentences(self, corpus: Corpus, lines: Iterable[str]) -> Iterator[str]:
        """The sentences to train on, each once: boilerplate says little about English."""
        seen = set(self.hashes)
        for line in tqdm(lines, corpus.name, unit=" lines", disable=None):
            for span in split_sentences(line):
                if (number := sentence_hash(span.of(line))) not in seen:
                    seen.add(number)
                    if corpus.edited or not self.reserves(number):
                        yield span.of(line)


def reserved_examples(output: Path, corpora: Sequence[Corpus], held_out: Path) -> None:
    """The pairs that training skips for the judge's sake."""
    exclusions = Exclusions.of(held_out)
    examples = {
        number: example_of(corpus, pair)
        for corpus in corpora
        for pair in read_pairs(corpus)
        if exclusions.reserves(number := sentence_hash(pair.source))
        and exclusions.hashes.isdisjoint(pair_hashes(pair))
    }
    write_examples(output, examples.values())
