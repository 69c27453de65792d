"""The export stage: writes the tagger as an int8 ONNX graph of ONNX Runtime's fused operators."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from engine.bundle.arrays import quantised
from engine.bundle.manifest import TAGGER_GRAPH, TAGGER_VOCABULARY, TAGGER_WEIGHTS
from engine.tagger.model import POSITIONS, write_vocabulary
from engine.tagger.runtime import Reading
from training.tagger.network import TaggerNetwork
from training.tagger.pools import Coding, mixture
from training.tagger.vocabularies import TOKENISER

_FUSED = "com.microsoft"
_FUSED_OPERATORS = frozenset({"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"})
# With 8 bits, the sums of products overflow on processors that have AVX2 and no VNNI.
_LARGEST_WEIGHT = 63
_SAMPLE_SENTENCES = 256

Array = NDArray[Any]


def _input_ranges(network: TaggerNetwork, sentences: list[Tensor]) -> dict[nn.Module, Array]:
    """The largest value that each input of each linear layer takes."""
    ranges: dict[nn.Module, Array] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        ranges[layer] = np.maximum(ranges.get(layer, 1e-3), inputs[0].abs().amax((0, 1)).numpy())

    layers = (layer for layer in network.modules() if isinstance(layer, nn.Linear))
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    for rows in sentences:
        network(rows[None])
    for hook in hooks:
        hook.remove()
    return ranges


class _Builder:
    """Each method adds nodes to one graph or branch, and returns the name of their result."""

    def __init__(self, ranges: dict[nn.Module, Array]) -> None:
        self._ranges, self._numbers = ranges, count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def _branch(self) -> "_Builder":
        """It has its own constants, since ONNX Runtime would pack outer ones at every run."""
        branch = copy(self)
        branch._nodes, branch._constants = [], []
        return branch

    def graph(self, logits: str, inputs: Sequence[onnx.ValueInfoProto] = ()) -> onnx.GraphProto:
        output = helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, None, None])
        return helper.make_graph(self._nodes, logits, inputs, [output], self._constants)

    def node(self, operator: str, *inputs: str | Array | Tensor, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in inputs]
        output = f"value{next(self._numbers)}"
        domain = _FUSED if operator in _FUSED_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, array: Array) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{next(self._numbers)}"))
        return self._constants[-1].name

    def look_up(self, table: Tensor, rows: str) -> str:
        numbers, scales = (
            self.node("Gather", x, rows) for x in quantised("", table.numpy()).values()
        )
        return self.node("Mul", self.node("Cast", numbers, to=TensorProto.FLOAT), scales)

    def linear(self, layer: nn.Linear, x: str) -> str:
        """A few inputs are far larger than the rest, and would take all of their shared 8 bits.

        So half of each input's size is moved into its weights (SmoothQuant, Xiao et al. 2023).
        """
        weights = layer.weight.numpy().T
        shift = np.sqrt(self._ranges[layer] / np.abs(weights).max(axis=1).clip(min=1e-6))
        weights = weights * shift[:, None]
        scales = np.abs(weights).max(axis=0).clip(min=1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(weights / scales).astype("i1")
        product = self.node(
            "DynamicQuantizeMatMul", self.node("Mul", x, 1 / shift), rounded, scales
        )
        return self.node("Add", product, layer.bias)

    def normalised_sum(self, layer: nn.LayerNorm, a: str, b: str) -> str:
        total = self.node("Add", a, b)
        return self.node("LayerNormalization", total, layer.weight, layer.bias, epsilon=layer.eps)

    def transformer_layer(self, layer: Any, x: str) -> str:
        own, mixing = layer.attention.self, layer.attention.output
        projected = (self.linear(part, x) for part in (own.query, own.key, own.value))
        seen = self.node("MultiHeadAttention", *projected, num_heads=own.num_attention_heads)
        x = self.normalised_sum(mixing.LayerNorm, x, self.linear(mixing.dense, seen))
        wide = self.node("Gelu", self.linear(layer.intermediate.dense, x))
        return self.normalised_sum(layer.output.LayerNorm, x, self.linear(layer.output.dense, wide))

    def logits(
        self, network: TaggerNetwork, x: str, cautions: Sequence[float], layer: int = 0
    ) -> str:
        """From this layer on. Each exit is an `If`, whose first branch holds all later layers."""
        x = self.transformer_layer(network.layers[layer], x)
        if layer == len(network.exits):
            return self.linear(network.head, x)
        weights, bias = network.exits[layer].parameters()
        caution = cautions[layer] if layer < len(cautions) else 0.0
        foretold = self.node("Add", self.node("MatMul", x, weights[0]), bias + caution)
        excess = self.node("ReduceMax", self.node("Sub", foretold, "floors"), axes=[1])
        going, stopped = self._branch(), self._branch()
        return self.node(
            "If",
            self.node("Greater", excess, np.zeros((), "f4")),
            then_branch=going.graph(going.logits(network, x, cautions, layer + 1)),
            else_branch=stopped.graph(stopped.node("Identity", np.zeros((1, 0, 0), "f4"))),
        )


def _model(
    network: TaggerNetwork, sentences: list[Tensor], cautions: Sequence[float]
) -> onnx.ModelProto:
    build, tables = _Builder(_input_ranges(network, sentences)), network.encoder.embeddings
    # RoBERTa's positions start after the padding's number, and its one segment adds a constant.
    places = tables.position_embeddings.weight[tables.padding_idx + 1 :][:POSITIONS]
    places = places + tables.token_type_embeddings.weight[0]
    words = build.look_up(tables.word_embeddings.weight, "ids")
    x = build.normalised_sum(tables.LayerNorm, words, build.node("Gather", places, "positions"))
    x = build.node("Add", x, build.node("Gather", network.clue_table(), "clues"))
    kinds = TensorProto.INT64, TensorProto.INT64, TensorProto.FLOAT, TensorProto.INT64
    inputs = [
        helper.make_tensor_value_info(name, kind, [1, "subwords"])
        for name, kind in zip(Reading._fields, kinds, strict=True)
    ]
    graph = build.graph(build.logits(network, x, cautions), inputs)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8)


def export_tagger(
    output: Path, trained: Path, coding: Coding, pools: Sequence[Path], cautions: Sequence[float]
) -> None:
    """A sample of `pools` shows how large the activations get."""
    sample = mixture([(pool, 1) for pool in pools], np.random.default_rng(0))
    sentences = torch.split(torch.from_numpy(sample.table), sample.lengths.tolist())
    spread = sentences[:: max(1, len(sentences) // _SAMPLE_SENTENCES)]
    network = TaggerNetwork.load(trained, coding).requires_grad_(False)
    model = _model(network, list(spread), cautions)
    onnx.save(model, output / TAGGER_GRAPH, save_as_external_data=True, location=TAGGER_WEIGHTS)
    subwords = (coding.subwords / TOKENISER).read_text(encoding="utf-8")
    write_vocabulary(output / TAGGER_VOCABULARY, coding.tag_names(), subwords)
