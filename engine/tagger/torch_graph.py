"""Runs the tagger's ONNX graph operator by operator in torch, for a GPU."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.bundle.links import loadable_graph
from engine.tagger.runtime import SENTENCES, Logits, Reading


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
        self._output = graphs[-1].output[0].name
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
        visible = padded([np.ones_like(row) for row in ids], 0).bool()
        operators = self._operators(visible)
        inputs = padded(ids, 0), padded(positions, 0), padded(floors, np.inf), padded(clues, 0)
        values = self._constants | dict(zip(Reading._fields, inputs, strict=True))
        values[SENTENCES] = visible
        for operator, names, output, *attributes in self._nodes:
            values[output] = operators[operator](*(values[name] for name in names), *attributes)
        lengths = np.array([len(row) for row in ids])
        for condition in self._conditions:
            lengths *= values[condition].cpu().numpy().ravel()
        logits = values[self._output].cpu().numpy()
        return [each[:n] for each, n in zip(logits, lengths, strict=True)]

    def _operators(self, visible: Any) -> dict[str, Callable[..., Any]]:
        """Each sentence has a row of its own here, and keeps it after an exit."""
        functional = self._torch.nn.functional

        def product(x: Any, weights: Any, scales: Any) -> Any:
            return x @ weights.float() * scales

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
            "Any": lambda doubted: doubted,
            "Cast": lambda x, _: x.float(),
            "Compress": lambda x, *_: x,
            "Doubted": lambda excess, _: excess.amax(1) > 0,
            "Gather": lambda table, rows: table[rows],
            "Gelu": functional.gelu,
            "Identity": lambda x: x,
            "LayerNormalization": lambda x, *rest: functional.layer_norm(x, x.shape[-1:], *rest),
            "MatMul": lambda a, b: a @ b,
            "Mul": lambda a, b: a * b,
            "RowQuantizeMatMul": product,
            "SentenceAttention": lambda q, k, v, _, heads: attention(q, k, v, heads),
            "Squeeze": lambda x, axes: x.squeeze(axes.tolist()),
            "Sub": lambda a, b: a - b,
            # Before format 5.
            "DynamicQuantizeMatMul": product,
            "Greater": lambda a, b: a > b,
            "MultiHeadAttention": attention,
            "ReduceMax": lambda x, axes: x.amax(axes),
        }
