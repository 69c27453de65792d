"""The export stage: writes the tagger as an int8 ONNX graph of ONNX Runtime's fused operators."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from engine.bundle.arrays import quantised
from engine.bundle.manifest import TAGGER_GRAPH, TAGGER_VOCABULARY, TAGGER_WEIGHTS
from engine.tagger.model import POSITIONS, write_vocabulary
from engine.tagger.runtime import SENTENCES, Reading
from training.tagger.network import TaggerNetwork
from training.tagger.operators import DOMAIN, FUNCTIONS
from training.tagger.pools import Coding, mixture
from training.tagger.vocabularies import TOKENISER

_FUSED = "com.microsoft"
_DOMAINS = {"Gelu": _FUSED} | dict.fromkeys(FUNCTIONS, DOMAIN)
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


class _Answer(NamedTuple):
    """The names of a graph's outputs, which have a row for each subword that was not stopped."""

    logits: str
    sentences: str


class _Builder:
    """Each method adds nodes to one graph or branch, and returns the name of their result."""

    def __init__(self, ranges: dict[nn.Module, Array]) -> None:
        self._ranges, self._numbers = ranges, count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        # Of the subwords that no exit has stopped.
        self._floors, self._sentences = "floors", SENTENCES

    def _branch(self) -> "_Builder":
        """It has its own constants, since ONNX Runtime would pack outer ones at every run."""
        branch = copy(self)
        branch._nodes, branch._constants = [], []
        return branch

    def graph(self, answer: _Answer, inputs: Sequence[onnx.ValueInfoProto] = ()) -> onnx.GraphProto:
        outputs = [
            helper.make_tensor_value_info(answer.logits, TensorProto.FLOAT, [1, None, None]),
            helper.make_tensor_value_info(answer.sentences, TensorProto.INT64, [1, None]),
        ]
        return helper.make_graph(self._nodes, answer.logits, inputs, outputs, self._constants)

    def node(self, operator: str, *inputs: str | Array | Tensor, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in inputs]
        output = f"value{next(self._numbers)}"
        domain = _DOMAINS.get(operator, "")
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
        product = self.node("RowQuantizeMatMul", self.node("Mul", x, 1 / shift), rounded, scales)
        return self.node("Add", product, layer.bias)

    def normalised_sum(self, layer: nn.LayerNorm, a: str, b: str) -> str:
        total = self.node("Add", a, b)
        return self.node("LayerNormalization", total, layer.weight, layer.bias, epsilon=layer.eps)

    def transformer_layer(self, layer: Any, x: str) -> str:
        own, mixing = layer.attention.self, layer.attention.output
        projected = (self.linear(part, x) for part in (own.query, own.key, own.value))
        seen = self.node(
            "SentenceAttention", *projected, self._sentences, heads=own.num_attention_heads
        )
        x = self.normalised_sum(mixing.LayerNorm, x, self.linear(mixing.dense, seen))
        wide = self.node("Gelu", self.linear(layer.intermediate.dense, x))
        return self.normalised_sum(layer.output.LayerNorm, x, self.linear(layer.output.dense, wide))

    def answer(
        self, network: TaggerNetwork, x: str, cautions: Sequence[float], layer: int = 0
    ) -> _Answer:
        """From this layer on. Each exit is an `If`, whose first branch holds all later layers."""
        x = self.transformer_layer(network.layers[layer], x)
        if layer == len(network.exits):
            return _Answer(self.linear(network.head, x), self.node("Identity", self._sentences))
        weights, bias = network.exits[layer].parameters()
        caution = cautions[layer] if layer < len(cautions) else 0.0
        # ONNX Runtime multiplies by a column several times faster than by a vector.
        column = self.node("Add", self.node("MatMul", x, weights.T), bias + caution)
        foretold = self.node("Squeeze", column, np.array([2], "i8"))
        doubted = self.node("Doubted", self.node("Sub", foretold, self._floors), self._sentences)
        going, stopped = self._branch(), self._branch()
        x, going._floors, going._sentences = (
            going.node("Compress", each, doubted, axis=1)
            for each in (x, self._floors, self._sentences)
        )
        nothing = np.zeros((1, 0, 0), "f4"), np.zeros((1, 0), "i8")
        logits = self.node(
            "If",
            self.node("Any", doubted),
            then_branch=going.graph(going.answer(network, x, cautions, layer + 1)),
            else_branch=stopped.graph(_Answer(*(stopped.node("Identity", n) for n in nothing))),
        )
        self._nodes[-1].output.append(sentences := f"{logits}_sentences")
        return _Answer(logits, sentences)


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
    kinds = dict.fromkeys([*Reading._fields, SENTENCES], TensorProto.INT64)
    inputs = [
        helper.make_tensor_value_info(name, kind, [1, "subwords"])
        for name, kind in (kinds | {"floors": TensorProto.FLOAT}).items()
    ]
    graph = build.graph(build.answer(network, x, cautions), inputs)
    versions = [helper.make_opsetid(*each) for each in (("", 17), (_FUSED, 1), (DOMAIN, 1))]
    functions = list(FUNCTIONS.values())
    return helper.make_model(graph, opset_imports=versions, ir_version=8, functions=functions)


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
