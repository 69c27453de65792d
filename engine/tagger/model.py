"""The context tagger: a transformer that gives the odds of each edit at each token, in one pass.

It is an int8 ONNX graph from a `Reading` to the tags' logits. The weights are the graph's external
data. A JSON file names the tags and defines the subwords.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.bundle.manifest import TAGGER_GRAPH, TAGGER_VOCABULARY
from engine.devices import Device
from engine.lexicon.entries import Lexicon
from engine.tagger.runtime import Logits, Reading
from engine.tagger.subwords import Subwords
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
        steps = []
        for start, end, words in with_swaps(self.keys, runs_of(edits)):
            for offset, tags in self.tags.of_run(self.keys[start:end], words):
                row = self.table[min(start + offset, len(self.keys) - 1)]
                steps.append((max(map(row.item, tags)), tags[0] in self.tags.vague))
        return steps

    def log_rate_elsewhere(self, edits: Sequence[TokenEdit]) -> float:
        """How much more often than is usual the tokens away from the edits seem wrong."""
        near = self.doubts[max(edits[0].start - 1, 0) : edits[-1].end + 1]
        errors = self.doubts.sum() - near.sum() + _USUAL_RATE * _SMOOTHING_TOKENS
        return math.log(errors / (len(self.keys) - len(near) + _SMOOTHING_TOKENS) / _USUAL_RATE)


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
        self._tags, subwords = read_vocabulary(files, lexicon)
        self._subwords = Subwords(subwords)
        self._run = device.load_graph(files[TAGGER_GRAPH])

    def odds(self, sentences: Sequence[Sentence], floors: Sequence[float] = ()) -> list[TagOdds]:
        windows = [self._windows(sentence) for sentence in sentences]
        readings = [
            _reading(*window, floor)
            for each, floor in zip(windows, floors or [0.0] * len(windows), strict=True)
            for window in each
        ]
        logits = iter(self._run(readings))
        tables = ([self._odds(next(logits), words) for _, words in each] for each in windows)
        return [
            TagOdds(sentence.keys, np.concatenate(parts), self._tags)
            for sentence, parts in zip(sentences, tables, strict=True)
        ]

    def _windows(self, sentence: Sentence) -> list[tuple[list[int], list[int]]]:
        """The subwords of each window, and the places of the words that it answers for."""
        words = [cased_key(token.text) for token in sentence.tokens]
        if len(words) <= _WINDOW + 2 * _CONTEXT:
            return [self._subwords.encode(words)]
        windows = []
        for start in range(0, len(words), _WINDOW):
            before = min(start, _CONTEXT)
            ids, firsts = self._subwords.encode(words[start - before : start + _WINDOW + _CONTEXT])
            windows.append((ids, firsts[before : before + _WINDOW]))
        return windows

    def _odds(self, logits: Logits, words: Sequence[int]) -> NDArray[np.float32]:
        if not len(logits):
            table = np.full((len(words), len(self._tags.names)), _UNREAD_ODDS, np.float32)
            table[:, [0, self._tags.first_gap]] = 0
            return table
        table = logits[words]
        for kind in np.split(table, [self._tags.first_gap], axis=1):
            kind -= kind[:, :1].copy()
        return table


def _reading(ids: Sequence[int], words: Sequence[int], floor: float) -> Reading:
    """Only the subwords at the places `words` can keep the graph going."""
    floors = np.full(len(ids), np.inf, np.float32)
    floors[words] = math.log(floor / (1 - floor)) if floor else -np.inf
    return Reading(np.array(ids), np.arange(len(ids)).clip(max=POSITIONS - 1), floors)
