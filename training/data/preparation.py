"""Tokenises the training corpora into keys, one sentence to a line."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgpack
from tqdm import tqdm

from engine.text.alignment import align
from engine.text.sentences import split_sentences
from engine.text.tokens import key_of, pretokenised, token_texts
from training.data.corpora import Corpus
from training.data.held_out import pair_hashes, read_hashes, sentence_hash
from training.data.readers import read_pairs, read_text

# Well-formed sentences: a text corpus, or the target side of pairs.
SENTENCES = "sentences.txt"
_ALIGNED = "aligned.tsv"
_USAGE = "usage.msgpack"
_LONGEST_SENTENCE = 80
_LARGEST_RATIO = 9
_AFTER_ARTICLE = re.compile(r" (an? [A-Za-z]+)(?![\w'’]|\.\w)")


class AlignedPair(NamedTuple):
    source: tuple[str, ...]
    target: tuple[str, ...]
    alignment: str


class Usage(NamedTuple):
    """Counts of tokens as written, the first of each sentence aside, and of "a WORD", "an WORD"."""

    tokens: Counter[str]
    articles: Counter[str]


def tokens_of(text: str, corpus: Corpus) -> list[str]:
    if corpus.tokenized:
        return ["".join(token.text.split()) for token in pretokenised(text)]
    return token_texts(text)


def is_usable(source: Sequence[str], target: Sequence[str]) -> bool:
    """The cleaning of Chollampatt et al.: no side is empty, too long, or far the longer."""
    shorter, longer = sorted((len(source), len(target)))
    return shorter > 0 and longer <= _LONGEST_SENTENCE and longer <= _LARGEST_RATIO * shorter


def prepare_pairs(output: Path, corpus: Corpus, held_out: Path) -> None:
    """Cleans and aligns a corpus. A source with several corrections gives a pair for each."""
    hashes, tally = read_hashes(held_out), Counter[str]()
    with (
        (output / _ALIGNED).open("w", encoding="utf-8") as aligned,
        (output / SENTENCES).open("w", encoding="utf-8") as sentences,
    ):
        for pair in tqdm(read_pairs(corpus), corpus.name, unit=" pairs", disable=None):
            if not hashes.isdisjoint(pair_hashes(pair)):
                tally["held out"] += 1
                continue
            source = [key_of(text) for text in tokens_of(pair.source, corpus)]
            for correction in dict.fromkeys(pair.targets):
                target = [key_of(text) for text in tokens_of(correction, corpus)]
                if not is_usable(source, target):
                    tally["dropped by length"] += 1
                    continue
                tally["kept"] += 1
                print(
                    *map(" ".join, (source, target)), align(source, target), sep="\t", file=aligned
                )
                print(" ".join(target), file=sentences)
    counts = ", ".join(f"{count:,} {fate}" for fate, count in tally.most_common())
    print(f"{corpus.name}: {counts or 'no pairs'}", file=sys.stderr)


def read_aligned(prepared: Sequence[Path]) -> Iterator[AlignedPair]:
    for folder in prepared:
        with (folder / _ALIGNED).open(encoding="utf-8") as file:
            for line in file:
                source, target, alignment = line.rstrip("\n").split("\t")
                yield AlignedPair(tuple(source.split()), tuple(target.split()), alignment)


def prepare_text(output: Path, corpus: Corpus, held_out: Path) -> None:
    """A sentence that the corpus repeats is kept once: boilerplate says little about English."""
    skipped, usage = read_hashes(held_out), Usage(Counter(), Counter())
    with (output / SENTENCES).open("w", encoding="utf-8") as file:
        for line in tqdm(read_text(corpus), corpus.name, unit=" lines", disable=None):
            for span in split_sentences(line):
                sentence = span.of(line)
                if (number := sentence_hash(sentence)) in skipped:
                    continue
                skipped.add(number)
                texts = tokens_of(sentence, corpus)
                file.write(" ".join(map(key_of, texts)) + "\n")
                usage.tokens.update(texts[1:])
                usage.articles.update(_AFTER_ARTICLE.findall(sentence))
    (output / _USAGE).write_bytes(msgpack.packb(usage))


def read_usage(prepared: Sequence[Path]) -> Usage:
    usage = Usage(Counter(), Counter())
    for folder in prepared:
        for total, counts in zip(
            usage, msgpack.unpackb((folder / _USAGE).read_bytes()), strict=True
        ):
            total.update(counts)
    return usage
