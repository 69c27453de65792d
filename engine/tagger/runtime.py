"""Runs the tagger's ONNX graph: by ONNX Runtime on a CPU, or operator by operator in torch."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bundle.links import loadable_graph
from engine.bundle.manifest import TAGGER_WEIGHTS
from engine.bundle.pages import release_pages

Logits = NDArray[np.float32]


class Reading(NamedTuple):
    """The graph's inputs by name, each with a value per subword.

    The graph stops at the first exit that foretells for no subword higher log odds of an edit than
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
    """Takes a sentence at a time, as a batch's sentences would change each other's rounding."""

    def __init__(self, path: Path) -> None:
        # Before ONNX Runtime loads. It would store a device id and report to its makers, and
        # `disable_telemetry_events` alone stops neither.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused already, and an arena would keep the longest sentence's memory.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        with loadable_graph(path) as file:
            self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
            release_pages(file.with_name(TAGGER_WEIGHTS))
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, readings: Sequence[Reading]) -> list[Logits]:
        feeds = ({name: getattr(each, name)[None] for name in self._inputs} for each in readings)
        return [self._session.run(None, feed)[0][0] for feed in feeds]


def nested_graphs(path: Path) -> list[Any]:
    """The ONNX graph, and then the branch that goes on at each exit."""
    import onnx

    with loadable_graph(path) as file:
        graphs = [onnx.load(file).graph]
    while (last := graphs[-1].node[-1]).op_type == "If":
        graphs.append(onnx.helper.get_node_attr_value(last, "then_branch"))
    return graphs


class TorchGraph:
    """Takes all sentences through all layers at once. Activations are not rounded to 8 bits."""

    def __init__(self, path: Path, device: str) -> None:
        import onnx
        import torch

        self._torch, self._device = torch, device
        graphs = nested_graphs(path)
        self._constants = {
            constant.name: torch.tensor(onnx.numpy_helper.to_array(constant), device=device)
            for graph in graphs
            for constant in graph.initializer
        }
        self._conditions = [graph.node[-1].input[0] for graph in graphs[:-1]]
        self._nodes: list[tuple[Any, ...]] = [
            (
                node.op_type,
                list(node.input),
                node.output[0],
                *map(onnx.helper.get_attribute_value, node.attribute),
            )
            for graph in graphs
            for node in graph.node
            if node.op_type != "If"
        ]

    def __call__(self, readings: Sequence[Reading]) -> list[Logits]:
        def padded(rows: Sequence[NDArray[Any]], filling: float) -> Any:
            tensors = [self._torch.tensor(row) for row in rows]
            return self._torch.nn.utils.rnn.pad_sequence(tensors, True, filling).to(self._device)

        if not readings:
            return []
        ids, positions, floors, clues = zip(*readings, strict=True)
        operators = self._operators(padded([np.ones_like(row) for row in ids], 0).bool())
        inputs = padded(ids, 0), padded(positions, 0), padded(floors, np.inf), padded(clues, 0)
        values = self._constants | dict(zip(Reading._fields, inputs, strict=True))
        for operator, names, output, *attributes in self._nodes:
            values[output] = operators[operator](*(values[name] for name in names), *attributes)
        lengths = np.array([len(row) for row in ids])
        for condition in self._conditions:
            lengths *= values[condition].cpu().numpy().ravel()
        return [each[:n] for each, n in zip(values[output].cpu().numpy(), lengths, strict=True)]

    def _operators(self, visible: Any) -> dict[str, Callable[..., Any]]:
        functional = self._torch.nn.functional

        def attention(query: Any, key: Any, value: Any, heads: int) -> Any:
            query, key, value = (
                x.unflatten(2, (heads, -1)).transpose(1, 2) for x in (query, key, value)
            )
            mixed = functional.scaled_dot_product_attention(
                query, key, value, visible[:, None, None]
            )
            return mixed.transpose(1, 2).flatten(2)

        return {
            "Add": lambda a, b: a + b,
            "Cast": lambda x, _: x.float(),
            "DynamicQuantizeMatMul": lambda x, weights, scales: x @ weights.float() * scales,
            "Gather": lambda table, rows: table[rows],
            "Gelu": functional.gelu,
            "Greater": lambda a, b: a > b,
            "LayerNormalization": lambda x, *rest: functional.layer_norm(x, x.shape[-1:], *rest),
            "MatMul": lambda a, b: a @ b,
            "Mul": lambda a, b: a * b,
            "MultiHeadAttention": attention,
            "ReduceMax": lambda x, axes: x.amax(axes),
            "Sub": lambda a, b: a - b,
        }
