"""Tokenises the training corpora into keys, one sentence to a line."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgpack

from engine.text.alignment import align
from engine.text.tokens import key_of, pretokenised, token_texts
from training.data.corpora import Corpus
from training.data.held_out import Exclusions
from training.data.readers import read_text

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


def prepare_pairs(
    output: Path, corpus: Corpus, held_out: Path, better: Sequence[Corpus] = ()
) -> None:
    """Cleans and aligns a corpus. A source with several corrections gives a pair for each."""
    tally = Counter[str]()
    with (
        (output / _ALIGNED).open("w", encoding="utf-8") as aligned,
        (output / SENTENCES).open("w", encoding="utf-8") as sentences,
    ):
        for pair in Exclusions.of(held_out).pairs(corpus, better):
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
    usage = Usage(Counter(), Counter())
    with (output / SENTENCES).open("w", encoding="utf-8") as file:
        for sentence in Exclusions.of(held_out).sentences(corpus, read_text(corpus)):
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
