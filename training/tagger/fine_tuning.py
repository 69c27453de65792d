"""The fine-tuning stage: one phase of the tagger's training, or of its teacher's."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from engine.text.tokens import cased_key
from training.data.cased import Marked, marked_pair
from training.data.examples import Example, read_examples
from training.neural.loop import Job, evaluation_batches, fit
from training.neural.updates import mixed_precision
from training.stages import RECORD, Placement, checkpoint_path
from training.tagger.network import TaggerNetwork
from training.tagger.objective import Tagging
from training.tagger.pools import GAP_TAG, TOKEN_TAG, UNTAGGED, Coding, Encoded, encode, mixture
from training.tagger.pruning import narrow
from training.tagger.settings import Phase

_WARM_UP = 0.06
# The tags that name no fix: keep and other.
_VAGUE_TAGS = 2
_PRUNING_SENTENCES, _PRUNING_BATCH = 1500, 100


class PaddedRows:
    """Gives [sentences, subwords, columns]."""

    def __init__(self, encoded: Encoded, padding: int) -> None:
        self._table, self.lengths = encoded.table, encoded.lengths
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._padding = np.array([padding, UNTAGGED, UNTAGGED, 0, 0], np.int32)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: Tensor) -> Tensor:
        starts, lengths = self._starts[rows.numpy(), None], self.lengths[rows.numpy(), None]
        places = np.arange(lengths.max())
        batch = self._table.take(starts + places, axis=0, mode="clip")
        batch[places >= lengths] = self._padding
        return torch.from_numpy(batch)


@dataclass(frozen=True)
class OnePass:
    """Batches of sentences of like length."""

    phase: Phase
    lengths: NDArray[np.int64]
    optimiser = "adam"
    epochs = patience = 1

    @property
    def seed(self) -> int:
        return self.phase.seed

    def batches(self, rows: int, epoch: int) -> list[NDArray[np.int64]]:
        random = np.random.default_rng(self.seed)
        order = np.argsort(self.lengths + random.random(rows))
        numbers = np.cumsum(self.lengths[order]) // self.phase.batch_size
        batches = np.split(order, np.flatnonzero(np.diff(numbers)) + 1)
        return [batches[i] for i in random.permutation(len(batches))]

    def rate(self, epoch: int, done: float) -> float:
        warm_up = _WARM_UP if self.phase.warms_up else 0
        rising = done / warm_up + 0.01 if warm_up else 1
        falling = (1 - done) / (1 - warm_up) if self.phase.decays else 1
        return self.phase.learning_rate * min(rising, falling)


@torch.no_grad()
def _tag_f_half(network: TaggerNetwork, rows: PaddedRows, device: torch.device) -> float:
    """F0.5 over tags at the best threshold: a quick guide to the scores of a finished bundle."""
    odds, right, errors = [], [], 0
    for batch in (rows[numbers].to(device) for numbers in evaluation_batches(rows)):
        with mixed_precision(device, on_cpu=True):
            kinds = network(batch)
        for logits, given in zip(kinds, (batch[..., TOKEN_TAG], batch[..., GAP_TAG]), strict=True):
            best, tags = logits[..., _VAGUE_TAGS:].max(-1)
            odds.append((best.float() - logits[..., 0])[given >= 0])
            right.append((tags + _VAGUE_TAGS == given)[given >= 0])
            errors += int((given > 0).sum())
    hits = torch.cat(right)[torch.cat(odds).argsort(descending=True)].cumsum(0).cpu()
    return float((1.25 * hits / (0.25 * errors + torch.arange(1, len(hits) + 1))).max())


def _marked(example: Example) -> Marked:
    optional = example.references[-1] if example.labels and example.labels.optional else ()
    sides = example.source, example.references[0], optional
    source, target, fuller = ([cased_key(word) for word in side] for side in sides)
    return marked_pair(source, target, fuller, example.register)


def _development(held_out: Path, coding: Coding, padding: int) -> dict[str, PaddedRows]:
    """By corpus, and all together under the empty name."""
    examples = [example for example in read_examples(held_out) if not example.clean]
    groups = {name: list(group) for name, group in groupby(examples, attrgetter("corpus"))}
    rows = {}
    for name, group in (groups | {"": examples}).items():
        # In order of length, so that a batch holds little padding.
        sentences = map(_marked, sorted(group, key=lambda example: len(example.source)))
        rows[name] = PaddedRows(encode(sentences, coding, True), padding)
    return rows


def fine_tune(
    output: Path,
    start: Path | str,
    teacher: Path | None,
    passes: Sequence[tuple[Path, float]],
    coding: Coding,
    held_out: Path,
    phase: Phase,
    on: Placement,
) -> None:
    """`start` is the output of the phase before, or the name of a pretrained encoder."""

    def starting() -> TaggerNetwork:
        if isinstance(start, Path):
            return TaggerNetwork.load(start, coding)
        return TaggerNetwork.pretrained(start, coding)

    torch.manual_seed(phase.seed)
    network, completes, device = starting(), phase.labels == "completed", torch.device(on.device)
    guide = TaggerNetwork.load(teacher, coding) if teacher else starting() if completes else None
    padding = network.padding
    random = np.random.default_rng(phase.seed)
    mixed = mixture(passes, random).with_fewer_clean(phase.clean_share, random)
    if not phase.unchanged_pairs:
        mixed = mixed.without_unchanged_pairs()
    rows = PaddedRows(mixed, padding)
    if phase.widths:
        chosen = random.permutation(len(rows))[:_PRUNING_SENTENCES]
        sample = torch.split(torch.tensor(chosen[rows.lengths[chosen].argsort()]), _PRUNING_BATCH)
        narrow(network.to(device), phase.widths, [rows[each].to(device) for each in sample])
    development = _development(held_out, coding, padding)
    model = Tagging(network, guide, phase)
    job = Job(
        "Tagger",
        model,
        rows,
        development.pop(""),
        OnePass(phase, mixed.lengths),
    )
    curve = fit(job, device, checkpoint_path(output, "tagger.pt"))
    network.save(output)
    figures = {
        f"F0.5 of tags on {name}": _tag_f_half(network.to(device), rows, device)
        for name, rows in development.items()
    }
    record = {"curve": curve, "held out": figures, "subwords": len(mixed.table)}
    (output / RECORD).write_text(json.dumps(record))
