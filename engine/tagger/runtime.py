"""Runs the tagger's ONNX graph on a CPU, by ONNX Runtime."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bundle.links import loadable_graph
from engine.bundle.manifest import TAGGER_WEIGHTS
from engine.bundle.pages import release_pages

Logits = NDArray[np.float32]
# From format 5 on, a graph takes several readings end to end. This input numbers them.
SENTENCES = "sentences"
# In a batch. More would be little faster, and would need more memory.
_MOST_SUBWORDS = 224


class Reading(NamedTuple):
    """The graph's inputs by name, each with a value per subword.

    A reading stops at the first exit that foretells for no subword higher log odds of an edit than
    its floor. The graphs of format 2 have no exits, and take no `floors`. Those before format 4
    take no `clues`.
    """

    ids: NDArray[np.int64]
    positions: NDArray[np.int64]
    floors: NDArray[np.float32]
    clues: NDArray[np.int64]


# Gives each reading's [subwords, tags], or no rows if it stopped early.
Graph = Callable[[Sequence[Reading]], list[Logits]]


class RuntimeGraph:
    """A reading's logits are the same whatever else is in its batch."""

    def __init__(self, path: Path) -> None:
        # Before ONNX Runtime loads. It would store a device id and report to its makers, and
        # `disable_telemetry_events` alone stops neither.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused already, and no two batches have the same pattern of sizes.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        with loadable_graph(path) as file:
            self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
            release_pages(file.with_name(TAGGER_WEIGHTS))
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, readings: Sequence[Reading]) -> list[Logits]:
        if SENTENCES in self._inputs:
            return [logits for batch in _batches(readings) for logits in self._together(batch)]
        # In an older graph, the sentences of a batch would change each other's rounding.
        feeds = ({name: getattr(each, name)[None] for name in self._inputs} for each in readings)
        return [self._session.run(None, feed)[0][0] for feed in feeds]

    def _together(self, readings: Sequence[Reading]) -> list[Logits]:
        numbers = np.arange(len(readings))
        columns = dict(
            zip(Reading._fields, map(np.concatenate, zip(*readings, strict=True)), strict=True)
        )
        columns[SENTENCES] = numbers.repeat([len(each.ids) for each in readings])
        (logits,), (read,) = self._session.run(None, {n: c[None] for n, c in columns.items()})
        return np.split(logits, read.searchsorted(numbers[1:]))


def _batches(readings: Sequence[Reading]) -> Iterator[Sequence[Reading]]:
    start = size = 0
    for number, reading in enumerate(readings):
        if size and size + len(reading.ids) > _MOST_SUBWORDS:
            yield readings[start:number]
            start, size = number, 0
        size += len(reading.ids)
    if size:
        yield readings[start:]
