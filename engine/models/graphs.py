"""Runs the tagger's ONNX graph: by ONNX Runtime on a CPU, or operator by operator in torch."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Logits = NDArray[np.float32]
Numbers = Sequence[NDArray[np.int64]]
# From the ids and positions of several sentences' subwords to each one's [subwords, tags].
Graph = Callable[[Numbers, Numbers], list[Logits]]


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
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def __call__(self, ids: Numbers, positions: Numbers) -> list[Logits]:
        return [
            self._session.run(None, {"ids": subwords[None], "positions": places[None]})[0][0]
            for subwords, places in zip(ids, positions, strict=True)
        ]


class TorchGraph:
    """Takes all sentences in one pass. Activations are not rounded to 8 bits, as on a CPU."""

    def __init__(self, path: Path, device: str) -> None:
        import onnx
        import torch

        self._torch, self._device = torch, device
        graph = onnx.load(path).graph
        self._constants = {
            constant.name: torch.tensor(onnx.numpy_helper.to_array(constant), device=device)
            for constant in graph.initializer
        }
        self._nodes: list[tuple[Any, ...]] = [
            (
                node.op_type,
                list(node.input),
                node.output[0],
                *map(onnx.helper.get_attribute_value, node.attribute),
            )
            for node in graph.node
        ]

    def __call__(self, ids: Numbers, positions: Numbers) -> list[Logits]:
        def padded(rows: Numbers) -> Any:
            tensors = [self._torch.tensor(row) for row in rows]
            return self._torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True).to(self._device)

        if not ids:
            return []
        operators = self._operators(padded([np.ones_like(row) for row in ids]).bool())
        values = self._constants | {"ids": padded(ids), "positions": padded(positions)}
        for operator, inputs, output, *attributes in self._nodes:
            values[output] = operators[operator](*(values[name] for name in inputs), *attributes)
        logits = values[output].cpu().numpy()
        return [each[: len(row)] for each, row in zip(logits, ids, strict=True)]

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
            "LayerNormalization": lambda x, *rest: functional.layer_norm(x, x.shape[-1:], *rest),
            "Mul": lambda a, b: a * b,
            "MultiHeadAttention": attention,
        }
