"""Sentences as arrays of subwords and tags, and the mix of them that a phase trains on."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.lexicon.entries import Lexicon
from engine.tagger.clues import Clues, clue_id
from engine.tagger.subwords import Subwords, per_subword
from engine.tagger.tags import TagSet, with_swaps
from engine.text.alignment import TokenEdit
from engine.text.tokens import key_of
from training.data.cased import Marked, read_shard, shards
from training.tagger.vocabularies import TAGS, TOKENISER
from training.workers import worker_pool

# The columns of a subword. Only a word's first subword has tags, each numbered within its kind.
ID, TOKEN_TAG, GAP_TAG, IS_REAL, CLUE = COLUMNS = range(5)
# In place of a tag. No loss is taken where a matter of taste may or may not be edited.
UNTAGGED, OPTIONAL = -1, -2
_LONGEST_SENTENCE = 128


@dataclass(frozen=True)
class Coding:
    """The outputs of the stages that say how sentences become numbers."""

    subwords: Path
    tags: Path
    lexicon: Path

    def tag_names(self) -> list[str]:
        return list(json.loads((self.tags / TAGS).read_bytes()))


@dataclass(frozen=True)
class Encoded:
    """`table` is [subwords, columns], and holds sentences of these `lengths` end to end."""

    table: NDArray[np.int32]
    lengths: NDArray[np.int64]

    def sample(self, share: float, random: np.random.Generator) -> "Encoded":
        return self._only(random.random(len(self.lengths)) < share)

    def without_unchanged_pairs(self) -> "Encoded":
        return self._only(self._edited() | (self.table[self._starts(), IS_REAL] == 0))

    def with_fewer_clean(self, share: float, random: np.random.Generator) -> "Encoded":
        return self._only(self._edited() | (random.random(len(self.lengths)) < share))

    def _starts(self) -> NDArray[np.int64]:
        return np.cumsum(self.lengths) - self.lengths

    def _edited(self) -> NDArray[np.bool_]:
        highest_tags = self.table[:, TOKEN_TAG:IS_REAL].max(axis=1)
        return np.asarray(np.maximum.reduceat(highest_tags, self._starts()) > 0)

    def _only(self, chosen: NDArray[np.bool_]) -> "Encoded":
        return Encoded(self.table[np.repeat(chosen, self.lengths)], self.lengths[chosen])


@cache
def _coders(coding: Coding) -> tuple[Subwords, TagSet, Clues]:
    subwords = Subwords((coding.subwords / TOKENISER).read_text(encoding="utf-8"))
    lexicon = Lexicon(coding.lexicon)
    return subwords, TagSet(coding.tag_names(), lexicon), Clues(lexicon)


def _tagged(
    words: Sequence[str], edits: Sequence[TokenEdit], tags: TagSet
) -> Iterator[tuple[int, int, int]]:
    """For each step of the edits: its word's position, its column and its tag."""
    for start, end, new in with_swaps(words, edits):
        for offset, (tag, *_) in tags.of_run(tuple(map(key_of, words[start:end])), new):
            if start + offset < len(words):
                is_gap = tag >= tags.first_gap
                yield (
                    start + offset,
                    GAP_TAG if is_gap else TOKEN_TAG,
                    tag - is_gap * tags.first_gap,
                )


def encode(sentences: Iterable[Marked], coding: Coding, real: bool) -> Encoded:
    subwords, tags, clues = _coders(coding)
    ids: list[int] = []
    clue_ids: list[int] = []
    lengths, registers, words_at = [], [], []
    marks: dict[tuple[int, int], int] = {}
    for words, edits, register, optional in sentences:
        pieces, firsts = subwords.encode(words)
        if len(pieces) > _LONGEST_SENTENCE:
            continue
        places = [len(ids) + first for first in firsts]
        for i, column, _ in _tagged(words, optional, tags):
            marks[places[i], column] = OPTIONAL
        for i, column, tag in _tagged(words, edits, tags):
            marks[places[i], column] = tag
        words_at += places
        ids += pieces
        clue_ids += per_subword(clues.of(words), firsts, len(pieces))
        lengths.append(len(pieces))
        registers.append(clue_id(register, 0))
    table = np.full((len(ids), len(COLUMNS)), UNTAGGED, np.int32)
    table[:, ID], table[:, IS_REAL] = ids, real
    table[:, CLUE] = np.repeat(registers, lengths) + clue_ids
    table[words_at, TOKEN_TAG:IS_REAL] = 0
    rows, columns = np.array(list(marks), int).reshape(-1, 2).T
    table[rows, columns] = list(marks.values())
    return Encoded(table, np.array(lengths, np.int64))


def _encode_shard(output: Path, coding: Coding, real: bool, number: int, shard: Path) -> None:
    encoded = encode(read_shard(shard), coding, real)
    np.savez(output / f"{number:05}.npz", table=encoded.table, lengths=encoded.lengths)


def tagged_pool(output: Path, sentences: Sequence[Path], coding: Coding, real: bool) -> None:
    """`real` marks pairs that are not completely corrected."""
    work = shards(sentences)
    with worker_pool() as workers:
        done = workers.map(partial(_encode_shard, output, coding, real), range(len(work)), work)
        list(tqdm(done, "tagging", len(work), disable=None))


def mixture(passes: Iterable[tuple[Path, float]], random: np.random.Generator) -> Encoded:
    """A fraction of a pass takes that share of a pool's sentences."""
    parts = []
    for pool, times in passes:
        for path in sorted(pool.glob("*.npz")):
            with np.load(path) as saved:
                shard = Encoded(saved["table"], saved["lengths"])
            parts += [*[shard] * int(times), shard.sample(times % 1, random)]
    tables, lengths = zip(*((part.table, part.lengths) for part in parts), strict=True)
    return Encoded(np.concatenate(tables), np.concatenate(lengths))
