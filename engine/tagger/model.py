"""The context tagger: a transformer that gives the odds of each edit at each token, in one pass.

It is an int8 ONNX graph from a `Reading` to the tags' logits. The weights are the graph's external
data. A JSON file names the tags and defines the subwords.
"""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.bundle.manifest import TAGGER_GRAPH, TAGGER_VOCABULARY
from engine.devices import Device
from engine.lexicon.entries import Lexicon
from engine.tagger.clues import Clues, clue_id
from engine.tagger.runtime import Logits, Reading
from engine.tagger.subwords import Subwords, per_subword
from engine.tagger.tags import TagSet, with_swaps
from engine.text.alignment import TokenEdit, runs_of
from engine.text.sentences import Sentence
from engine.text.tokens import cased_key

POSITIONS = 256
# A longer sentence is read in windows, each with some words of context on both sides.
_WINDOW, _CONTEXT = 60, 10
# An edit with lower log odds is not considered.
LEAST_ODDS = -4.0
# Of every edit, where the graph stopped early.
_UNREAD_ODDS = -30.0
# Errors per token. A short sentence's rate is smoothed towards it with some more tokens.
_USUAL_RATE, _SMOOTHING_TOKENS = 0.04, 5


@dataclass(frozen=True)
class TagOdds:
    """`table` is [tokens, tags]: the log odds of a tag against leaving its token or gap alone."""

    keys: tuple[str, ...]
    table: NDArray[np.float32]
    tags: TagSet

    @cached_property
    def possible(self) -> list[list[int]]:
        """For each token, the edits that are worth considering."""
        found: list[list[int]] = [[] for _ in self.keys]
        for position, tag in np.argwhere(self.table > LEAST_ODDS).tolist():
            if tag not in (0, self.tags.first_gap):
                found[position].append(tag)
        return found

    @cached_property
    def doubts(self) -> NDArray[np.float32]:
        """For each token, the probability that it needs an edit, plus that its gap does."""
        kinds = np.split(np.exp(self.table.clip(max=50)), [self.tags.first_gap], axis=1)
        return np.asarray(sum(1 - 1 / kind.sum(axis=1) for kind in kinds))

    def of(self, edits: Iterable[TokenEdit]) -> list[tuple[float, bool]]:
        """For each step of the edits: its log odds, and whether its tag is only "some edit"."""
        return [
            (max(map(self.table[i].item, tags)), tags[0] in self.tags.vague)
            for i, tags in self._steps(edits)
        ]

    def chances(self, edits: Iterable[TokenEdit]) -> list[float]:
        """For each step: the probability of its tags, against all others of their kind."""
        chances = []
        for i, tags in self._steps(edits):
            row, first_gap = np.exp(self.table[i].clip(max=50)), self.tags.first_gap
            kind = row[first_gap:] if tags[0] >= first_gap else row[:first_gap]
            chances.append(float(row[list(set(tags))].sum() / kind.sum()))
        return chances

    def names(self, edits: Iterable[TokenEdit]) -> list[str]:
        return [self.tags.names[tags[0]] for _, tags in self._steps(edits)]

    def _steps(self, edits: Iterable[TokenEdit]) -> Iterator[tuple[int, Sequence[int]]]:
        for start, end, words in with_swaps(self.keys, runs_of(edits)):
            for offset, tags in self.tags.of_run(self.keys[start:end], words):
                yield min(start + offset, len(self.keys) - 1), tags

    def log_rate_elsewhere(self, edits: Sequence[TokenEdit]) -> float:
        """How much more often than is usual the tokens away from the edits seem wrong."""
        near = self.doubts[max(edits[0].start - 1, 0) : edits[-1].end + 1]
        errors = self.doubts.sum() - near.sum() + _USUAL_RATE * _SMOOTHING_TOKENS
        return math.log(errors / (len(self.keys) - len(near) + _SMOOTHING_TOKENS) / _USUAL_RATE)


class _UnreadOdds(TagOdds):
    """Of a sentence that stopped early. Most do, so their tables are never searched."""

    @cached_property
    def possible(self) -> list[list[int]]:
        return [[] for _ in self.keys]

    @cached_property
    def doubts(self) -> NDArray[np.float32]:
        return np.zeros(len(self.keys), np.float32)


class Tagging(Protocol):
    def odds(self, sentences: Sequence[Sentence], floors: Sequence[float] = ()) -> list[TagOdds]:
        """A sentence may be given no edit once each token's doubt seems to be below its floor."""


def write_vocabulary(path: Path, tags: Sequence[str], subwords: str) -> None:
    path.write_bytes(json.dumps({"tags": tags, "subwords": subwords}).encode())


def read_vocabulary(files: Mapping[str, Path], lexicon: Lexicon) -> tuple[TagSet, str]:
    """The tags, and the definition of the subwords."""
    stored = json.loads(files[TAGGER_VOCABULARY].read_bytes())
    return TagSet(stored["tags"], lexicon), stored["subwords"]


class Tagger:
    def __init__(self, files: Mapping[str, Path], lexicon: Lexicon, device: Device) -> None:
        self.tags, subwords = read_vocabulary(files, lexicon)
        self._subwords, self._clues = Subwords(subwords), Clues(lexicon)
        self._run = device.load_graph(files[TAGGER_GRAPH])
        self._unread = np.full(len(self.tags.names), _UNREAD_ODDS, np.float32)
        self._unread[[0, self.tags.first_gap]] = 0

    def odds(self, sentences: Sequence[Sentence], floors: Sequence[float] = ()) -> list[TagOdds]:
        windows = [
            list(self._windows(sentence, floor))
            for sentence, floor in zip(sentences, floors or [0.0] * len(sentences), strict=True)
        ]
        logits = iter(self._run([reading for each in windows for reading, _ in each]))
        return [
            self._joined(sentence.keys, [(next(logits), words) for _, words in each])
            for sentence, each in zip(sentences, windows, strict=True)
        ]

    def _joined(self, keys: tuple[str, ...], parts: list[tuple[Logits, list[int]]]) -> TagOdds:
        if any(len(logits) for logits, _ in parts):
            return TagOdds(keys, np.concatenate([self._odds(*each) for each in parts]), self.tags)
        return _UnreadOdds(keys, self._odds(parts[0][0], range(len(keys))), self.tags)

    def _windows(self, sentence: Sentence, floor: float) -> Iterator[tuple[Reading, list[int]]]:
        """Each window, and the places of the words that it answers for."""
        words = [cased_key(token.text) for token in sentence.tokens]
        clues, register = self._clues.of(words), clue_id(sentence.register, 0)
        size = _WINDOW if len(words) > _WINDOW + 2 * _CONTEXT else _WINDOW + 2 * _CONTEXT
        for start in range(0, max(len(words), 1), size):
            seen = slice(max(start - _CONTEXT, 0), start + size + _CONTEXT)
            ids, firsts = self._subwords.encode(words[seen])
            answered = firsts[start - seen.start :][:size]
            # Only those words can keep the graph going.
            floors = np.full(len(ids), np.inf, np.float32)
            floors[answered] = math.log(floor / (1 - floor)) if floor else -np.inf
            positions = np.arange(len(ids)).clip(max=POSITIONS - 1)
            rows = register + np.array(per_subword(clues[seen], firsts, len(ids)))
            yield Reading(np.array(ids), positions, floors, rows), answered

    def _odds(self, logits: Logits, words: Sequence[int]) -> NDArray[np.float32]:
        if not len(logits):
            return np.broadcast_to(self._unread, (len(words), len(self._unread)))
        table = logits[words]
        for kind in np.split(table, [self.tags.first_gap], axis=1):
            kind -= kind[:, :1].copy()
        return table
