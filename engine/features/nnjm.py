"""The neural network joint model: a target word, given the words before it and a source window.

It is trained to be self-normalised, so its raw output serves as a log probability.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bundle.arrays import (
    BEGIN,
    END,
    Network,
    QuantisedRows,
    Vocabulary,
    quantised,
    read_network,
)
from engine.devices import Array, Device
from engine.text.alignment import TokenEdit

SOURCE_WINDOW = 5
HISTORY = 4
_STRIDES = np.array([*[HISTORY] * HISTORY, 1])


def source_positions(start: int, end: int, edits: Sequence[TokenEdit]) -> list[int]:
    """The source position of each word that tokens `start:end` become, in training and decoding.

    An inserted word takes that of the token after it.
    """
    positions: list[int] = []
    for edit in edits:
        positions += *range(start, edit.start), *[edit.start] * len(edit.words)
        start = edit.end
    return [*positions, *range(start, end)]


def source_windows(ids: Sequence[int]) -> NDArray[np.int64]:
    """A row for each position, and one for the end of the sentence."""
    reach = SOURCE_WINDOW // 2
    padded = np.array([BEGIN] * reach + list(ids) + [END] * (reach + 1), np.int64)
    return padded.take(np.arange(len(ids) + 1)[:, None] + np.arange(SOURCE_WINDOW))


def joint_network(
    source: Vocabulary,
    target: Vocabulary,
    embeddings: tuple[NDArray[Any], NDArray[Any]],
    hidden: tuple[NDArray[Any], NDArray[Any]],
    output: tuple[NDArray[Any], NDArray[Any]],
    copy: tuple[NDArray[Any], NDArray[Any]] | None,
) -> Network:
    """Each layer is a matrix with a row per unit, and a bias.

    The hidden layer's inputs are the source window, then the history. `copy` is one more output
    unit, which scores a word if it is the source word at its position.
    """
    (weights, bias), width = hidden, embeddings[0].shape[1]
    if copy:
        output = np.concatenate([output[0], copy[0]]), np.concatenate([output[1], copy[1]])
    arrays = quantised("source", embeddings[0]) | quantised("history", embeddings[1])
    arrays |= quantised("output", output[0]) | {"output_bias": output[1], "hidden_bias": bias}
    arrays["source_weights"], history = np.split(weights.T, [SOURCE_WINDOW * width])
    # [width, slots * hidden], so that one product gives a word's contribution in every slot.
    arrays["history_weights"] = np.hstack(np.split(history, HISTORY))
    return Network(source, target, arrays)


class SentenceTables(NamedTuple):
    """All that scoring needs for one sentence, whose output units are numbered from 0.

    Row `HISTORY * unit + slot` of `contributions` is what a unit's word adds to the hidden layer
    from a slot of the history. The source windows' rows follow. `offsets` leads to both.
    """

    contributions: Array
    offsets: NDArray[np.int64]
    output: Array
    output_bias: Array


class JointModel:
    """Output units have their words' ids. `copy_unit` is None if the network has none."""

    def __init__(self, path: Path, device: Device) -> None:
        self.source, self.target, arrays = read_network(path)
        self.copy_unit = len(self.target) if len(arrays["output"]) > len(self.target) else None
        self._device = device
        self._source, self._history, self._output = (
            QuantisedRows(arrays, name, device) for name in ("source", "history", "output")
        )
        self._source_weights, self._history_weights, self._hidden_bias, self._output_bias = (
            device.put(arrays[name])
            for name in ("source_weights", "history_weights", "hidden_bias", "output_bias")
        )

    def tables(
        self, sources: Sequence[Sequence[str]], units: Sequence[Sequence[int]]
    ) -> list[SentenceTables]:
        """`units` holds, for each source, all that will be scored or be history."""
        put, product = self._device.put, self._device.product
        windows = np.concatenate([source_windows(self.source.ids(keys)) for keys in sources])
        embedded = self._source[put(windows)].reshape(len(windows), -1)
        from_source = product(embedded, self._source_weights) + self._hidden_bias
        ids = np.array([unit for each in units for unit in each], np.int64)
        # The copy unit is never history, so any word may stand in for it.
        from_history = product(self._history[put(ids % len(self.target))], self._history_weights)
        output, bias = self._output[put(ids)], self._output_bias[put(ids)]

        position_ranges = pairwise(accumulate((len(keys) + 1 for keys in sources), initial=0))
        unit_ranges = pairwise(accumulate(map(len, units), initial=0))
        tables = []
        for (a, b), (c, d) in zip(position_ranges, unit_ranges, strict=True):
            by_slot = from_history[c:d].reshape(HISTORY * (d - c), -1)
            contributions = self._device.join([by_slot, from_source[a:b]])
            offsets = np.array([*range(HISTORY), len(by_slot)])
            tables.append(SentenceTables(contributions, offsets, output[c:d], bias[c:d]))
        return tables

    def scores(self, tables: SentenceTables, queries: Sequence[int]) -> list[float]:
        """`queries` is flat. Each one is the history, a source position and the unit to score."""
        table = np.array(queries, np.int64).reshape(-1, HISTORY + 2)
        rows = self._device.put((table[:, :-1] * _STRIDES + tables.offsets).T)
        units = self._device.put(table[:, -1])
        hidden = self._device.relu(tables.contributions[rows].sum(0))
        scores = (hidden * tables.output[units]).sum(1) + tables.output_bias[units]
        return list(self._device.get(scores).tolist())
