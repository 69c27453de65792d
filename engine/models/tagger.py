"""The context tagger: a transformer that gives the odds of each edit at each token, in one pass.

It is an int8 ONNX graph from `ids` and `positions`, both [1, subwords], to the tags' logits. The
weights are the graph's external data. A JSON file names the tags and defines the subwords.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.models.bundle import TAGGER_GRAPH, TAGGER_VOCABULARY
from engine.models.devices import Device
from engine.models.graphs import Logits
from engine.models.lexicon import Lexicon
from engine.models.subwords import Subwords
from engine.models.tags import TagSet, with_swaps
from engine.text.alignment import TokenEdit, runs_of
from engine.text.sentences import Sentence
from engine.text.tokens import cased_key

POSITIONS = 256
# A longer sentence is read in windows, each with some words of context on both sides.
_WINDOW, _CONTEXT = 60, 10
# An edit with lower log odds is not considered.
LEAST_ODDS = -4.0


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


class Tagging(Protocol):
    def odds(self, sentences: Sequence[Sentence]) -> list[TagOdds]: ...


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

    def odds(self, sentences: Sequence[Sentence]) -> list[TagOdds]:
        windows = [self._windows(sentence) for sentence in sentences]
        ids = [np.array(ids) for each in windows for ids, _ in each]
        positions = [np.arange(len(each)).clip(max=POSITIONS - 1) for each in ids]
        logits = iter(self._run(ids, positions))
        return [
            TagOdds(sentence.keys, self._odds([next(logits)[at] for _, at in each]), self._tags)
            for sentence, each in zip(sentences, windows, strict=True)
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

    def _odds(self, parts: Sequence[Logits]) -> NDArray[np.float32]:
        table = np.concatenate(parts)
        for kind in np.split(table, [self._tags.first_gap], axis=1):
            kind -= kind[:, :1].copy()
        return table
