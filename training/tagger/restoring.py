"""Turns a bundle's 8-bit tagger back into a network that can be trained further.

It undoes `export.py`, so the two change together. An older graph may lack exits or clues.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from transformers import RobertaConfig, RobertaModel

from engine.bundle.manifest import TAGGER_GRAPH, TAGGER_VOCABULARY
from engine.tagger.clues import REGISTERS, Clue
from engine.tagger.model import POSITIONS
from engine.tagger.tags import INSERT, INSERT_OTHER, OTHER
from engine.tagger.torch_graph import nested_graphs
from training.tagger.network import TaggerNetwork
from training.tagger.pools import Coding
from training.tagger.vocabularies import TAGS, TOKENISER

# A layer's parts, in the order in which the graph computes them.
_LINEAR = (
    "attention.self.query", "attention.self.key", "attention.self.value",
    "attention.output.dense", "intermediate.dense", "output.dense",
)  # fmt: skip
_NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_PADDING = 1
# Of the operators that graphs had before format 5.
_PRESENT_NAMES = {
    "DynamicQuantizeMatMul": "RowQuantizeMatMul",
    "MultiHeadAttention": "SentenceAttention",
}

Array = NDArray[Any]


class _Graph:
    def __init__(self, path: Path) -> None:
        graphs = nested_graphs(path)
        self.nodes = [node for graph in graphs for node in graph.node]
        self._constants = {
            constant.name: onnx.numpy_helper.to_array(constant)
            for graph in graphs
            for constant in graph.initializer
        }

    def constants(self, place: int) -> list[Array]:
        return [
            self._constants[name] for name in self.nodes[place].input if name in self._constants
        ]

    def places(self, operator: str, reading: str | None = None) -> list[int]:
        return [
            place
            for place, node in enumerate(self.nodes)
            if _PRESENT_NAMES.get(node.op_type, node.op_type) == operator
            and (reading is None or reading in node.input)
        ]

    def linear_layers(self) -> Iterator[tuple[Array, Array]]:
        """Each product stands between the shift of its input and the addition of its bias."""
        for place in self.places("RowQuantizeMatMul"):
            (unshift,), (rounded, scales), (bias,) = (self.constants(place + n) for n in (-1, 0, 1))
            yield (rounded * scales * unshift[:, None]).T, bias

    def tables(self, reading: str) -> list[Array]:
        return [self.constants(place)[0] for place in self.places("Gather", reading)]


def _parameters(graph: _Graph) -> dict[str, Array]:
    *products, head = graph.linear_layers()
    first_norm, *norms = map(graph.constants, graph.places("LayerNormalization"))
    pairs: dict[str, Any] = {"head": head, "encoder.embeddings.LayerNorm": first_norm}
    for names, parts in (_LINEAR, products), (_NORMS, norms):
        for number, part in enumerate(parts):
            layer, name = divmod(number, len(names))
            pairs[f"encoder.encoder.layer.{layer}.{names[name]}"] = part
    for number, place in enumerate(graph.places("MatMul")):
        (weights,), (bias,) = graph.constants(place), graph.constants(place + 1)
        pairs[f"exits.{number}"] = weights.reshape(1, -1), bias
    found = {
        f"{name}.{kind}": array
        for name, pair in pairs.items()
        for kind, array in zip(("weight", "bias"), pair, strict=True)
    }
    (rounded, scales), (places,) = graph.tables("ids"), graph.tables("positions")
    tables = {
        "word": rounded * scales,
        "position": np.pad(places, [(_PADDING + 1, 0), (0, 0)]),
        "token_type": np.zeros_like(places[:1]),
    }
    found |= {f"encoder.embeddings.{name}_embeddings.weight": t for name, t in tables.items()}
    for table in graph.tables("clues"):
        rows = table.reshape(len(REGISTERS), len(Clue), -1)
        found |= {"registers": rows[:, 0], "clues": rows[0] - rows[0, 0]}
    return found


def restore_tagger(output: Path, files: Mapping[str, Path]) -> None:
    """The output serves as a phase's start, and as the subwords and the tags of a `Coding`."""
    vocabulary = json.loads(files[TAGGER_VOCABULARY].read_bytes())
    (output / TOKENISER).write_text(vocabulary["subwords"], encoding="utf-8")
    (output / TAGS).write_text(json.dumps(vocabulary["tags"]))
    graph = _Graph(files[TAGGER_GRAPH])
    found = {name: torch.tensor(array) for name, array in _parameters(graph).items()}
    attention, norm = (graph.places(each) for each in ("SentenceAttention", "LayerNormalization"))
    words, size = found["encoder.embeddings.word_embeddings.weight"].shape
    config = RobertaConfig(
        vocab_size=words,
        hidden_size=size,
        num_hidden_layers=len(attention),
        num_attention_heads=graph.nodes[attention[0]].attribute[0].i,
        max_position_embeddings=min(POSITIONS, len(graph.tables("positions")[0])) + _PADDING + 1,
        type_vocab_size=1,
        layer_norm_eps=graph.nodes[norm[0]].attribute[0].f,
        pad_token_id=_PADDING,
    )
    network = TaggerNetwork(RobertaModel(config, add_pooling_layer=False), vocabulary["tags"])
    network.restore(network.state_dict() | found)
    network.save(output)


def retagged(output: Path, restored: Path, coding: Coding) -> None:
    """The restored network, with the tags of `coding`.

    The new tags of each kind share the odds of its tag for any other edit, which named them so far.
    """
    before, tags = replace(coding, tags=restored), coding.tag_names()
    old = TaggerNetwork.load(restored, before)
    numbers = {tag: number for number, tag in enumerate(before.tag_names())}
    vague = [numbers[INSERT_OTHER if tag.startswith(INSERT) else OTHER] for tag in tags]
    rows = list(map(numbers.get, tags, vague))
    is_new = torch.tensor([tag not in numbers for tag in tags])
    head = {
        "head.weight": old.head.weight[rows],
        "head.bias": old.head.bias[rows] - is_new * is_new.sum().log1p(),
    }
    network = TaggerNetwork(old.encoder, tags)
    network.restore(old.state_dict() | head)
    network.save(output)
