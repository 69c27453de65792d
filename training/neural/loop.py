"""The training loop: mixed precision, data parallelism, early stopping and checkpoints."""

import copy
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from training.errors import TrainingError
from training.neural import ranks
from training.neural.updates import Learner, Replayed, on_device, update
from training.stages import replacing

CHECKPOINT_SECONDS = 120
_EVALUATION_BATCH = 128


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, rows: Tensor) -> Tensor: ...


class Plan(Protocol):
    """Training stops early after `patience` epochs without a lower development loss."""

    @property
    def optimiser(self) -> str: ...

    @property
    def epochs(self) -> int: ...

    @property
    def patience(self) -> int: ...

    @property
    def seed(self) -> int: ...

    def batches(self, rows: int, epoch: int) -> Sequence[NDArray[np.int64]]: ...

    def rate(self, epoch: int, done: float) -> float:
        """The learning rate when the share `done` of an epoch is past."""


@dataclass
class Progress:
    """`step` is the position in this epoch's shuffled data. `curve` has a row per past epoch."""

    step: int = 0
    loss_sum: float = 0.0
    curve: list[dict[str, float]] = field(default_factory=list)
    best: dict[str, Tensor] = field(default_factory=dict)

    def is_finished(self, schedule: Plan) -> bool:
        losses = [epoch["development"] for epoch in self.curve]
        since_best = len(losses) - 1 - losses.index(min(losses)) if losses else 0
        return len(losses) >= schedule.epochs or since_best >= schedule.patience


class Job(NamedTuple):
    name: str
    model: Learner
    training: Rows
    development: Rows
    schedule: Plan
    saved: dict[str, Any] | None = None


def fit(job: Job, device: torch.device, checkpoint: Path) -> list[dict[str, float]]:
    """Leaves the model on the CPU with its best epoch's parameters, and returns the loss curve."""
    saved = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    progress = train(ranks.broadcast(job._replace(saved=saved)), device, checkpoint)
    job.model.cpu().eval().load_state_dict(progress.best)
    return progress.curve


def evaluation_batches(rows: Rows) -> list[Tensor]:
    return list(torch.split(torch.arange(len(rows)), _EVALUATION_BATCH))


@torch.no_grad()
def mean_loss(model: Learner, rows: Rows, device: torch.device) -> float:
    model.eval()
    losses = [model.development_losses(rows[b].to(device)) for b in evaluation_batches(rows)]
    return torch.cat(losses).mean().item()


def _optimiser(model: Learner, name: str, device: torch.device) -> torch.optim.Optimizer:
    for module in model.modules():
        if isinstance(module, nn.Embedding | nn.EmbeddingBag):
            # Adam and NCCL need dense gradients.
            module.sparse = name == "sgd" and device.type == "cpu"
    groups = model.parameter_groups()
    return torch.optim.SGD(groups) if name == "sgd" else torch.optim.Adam(groups, fused=True)


def train(job: Job, device: torch.device, checkpoint: Path | None = None) -> Progress:
    """Every rank runs this. Randomness follows from the position, so resuming changes nothing."""
    name, model, training, development, schedule, saved = job
    optimiser = _optimiser(model.to(device), schedule.optimiser, device)
    parts: dict[str, Any] = {"model": model, "optimiser": optimiser}
    # Loading a checkpoint replaces the groups, and not every checkpoint has their paces.
    paces = [group["pace"] for group in optimiser.param_groups]
    progress = Progress()
    if saved:
        progress = Progress(**saved["progress"])
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    rank, world = ranks.rank(), ranks.world_size()
    step = partial(update, model, DistributedDataParallel(model) if world > 1 else model, optimiser)
    replays = device.type == "cuda" and world == 1 and schedule.optimiser == "sgd"
    saved_at = time.monotonic()

    def save() -> float:
        if checkpoint:
            state = {key: part.state_dict() for key, part in parts.items()}
            with replacing(checkpoint) as unfinished:
                torch.save(state | {"progress": vars(progress)}, unfinished)
        return time.monotonic()

    while not progress.is_finished(schedule):
        epoch = len(progress.curve)
        batches = [b for b in schedule.batches(len(training), epoch) if len(b) >= world]
        if not batches:
            raise TrainingError(f"{name}: the batch is smaller than the number of ranks")
        # A graph holds the learning rate, which under SGD changes only between epochs.
        run = Replayed(step) if replays and model.replayable else step
        loss_sum = torch.tensor(progress.loss_sum, dtype=torch.float64, device=device)
        model.train()
        label, hidden = f"{name} epoch {epoch + 1}", rank > 0 or None
        for batch in tqdm(batches[progress.step :], label, leave=False, disable=hidden):
            torch.manual_seed(hash((schedule.seed, epoch, progress.step, rank)))
            for group, pace in zip(optimiser.param_groups, paces, strict=True):
                group["lr"] = pace * schedule.rate(epoch, progress.step / len(batches))
            rows = torch.from_numpy(batch[rank::world])
            # The ranks' gradients are averaged, and their shares may differ by a row.
            loss_sum += run(on_device(training[rows], device), len(rows) * world / len(batch))
            progress.step += 1
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                progress.loss_sum = loss_sum.item()
                saved_at = save()
        progress.loss_sum = loss_sum.item()
        # Rank 0's figure decides, so that all ranks stop together.
        _end_epoch(progress, model, ranks.broadcast(mean_loss(model, development, device)))
        if rank == 0:
            losses = (f"{key} loss {value:.4g}" for key, value in progress.curve[-1].items())
            print(f"{label}: {', '.join(losses)}", file=sys.stderr)
    return progress


def _end_epoch(progress: Progress, model: Learner, loss: float) -> None:
    if not np.isfinite(loss):
        raise TrainingError("A network's loss is no longer finite. Lower its learning rate.")
    if all(loss < epoch["development"] for epoch in progress.curve):
        progress.best = copy.deepcopy(model.state_dict())
    progress.curve.append({"training": progress.loss_sum / progress.step, "development": loss})
    progress.step, progress.loss_sum = 0, 0.0
