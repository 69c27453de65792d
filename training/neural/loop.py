"""The training loop: mixed precision, data parallelism, early stopping and checkpoints."""

import copy
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from training.errors import TrainingError
from training.neural import ranks
from training.neural.settings import Schedule
from training.stages import replacing

CHECKPOINT_SECONDS = 120
_EVALUATION_BATCH = 512


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, rows: Tensor) -> Tensor: ...


class Learner(nn.Module):
    """`forward` gives a batch's mean training loss."""

    def development_losses(self, batch: Tensor) -> Tensor:
        """A value per row, the lower the better."""
        raise NotImplementedError


@dataclass
class Progress:
    """`step` is the position in this epoch's shuffled data. `curve` has a row per past epoch."""

    step: int = 0
    loss_sum: float = 0.0
    curve: list[dict[str, float]] = field(default_factory=list)
    best: dict[str, Tensor] = field(default_factory=dict)

    def is_finished(self, schedule: Schedule) -> bool:
        losses = [epoch["development"] for epoch in self.curve]
        since_best = len(losses) - 1 - losses.index(min(losses)) if losses else 0
        return len(losses) >= schedule.epochs or since_best >= schedule.patience


class Job(NamedTuple):
    name: str
    model: Learner
    training: Rows
    development: Rows
    schedule: Schedule
    saved: dict[str, Any] | None = None


def fit(job: Job, device: torch.device, checkpoint: Path) -> list[dict[str, float]]:
    """Leaves the model on the CPU with its best epoch's parameters, and returns the loss curve."""
    if job.schedule.batch_size < ranks.world_size():
        raise TrainingError(f"{job.name}: the batch is smaller than the number of ranks")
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


def train(job: Job, device: torch.device, checkpoint: Path | None = None) -> Progress:
    """Every rank runs this. Randomness follows from the position, so resuming changes nothing."""
    name, model, training, development, schedule, saved = job
    model.to(device)
    plain_sgd, on_gpu = schedule.optimiser == "sgd", device.type == "cuda"
    for module in model.modules():
        if isinstance(module, nn.Embedding | nn.EmbeddingBag):
            # Adam and NCCL need dense gradients.
            module.sparse = plain_sgd and not on_gpu
    parameters = list(model.parameters())
    optimiser = (
        torch.optim.SGD(parameters) if plain_sgd else torch.optim.Adam(parameters, fused=True)
    )
    scaler = torch.GradScaler(enabled=on_gpu)
    parts: dict[str, Any] = {"model": model, "optimiser": optimiser}
    progress = Progress()
    if saved:
        progress = Progress(**saved["progress"])
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    rank, world = ranks.rank(), ranks.world_size()
    shared = DistributedDataParallel(model) if world > 1 else model

    def save() -> float:
        if checkpoint:
            state = {key: part.state_dict() for key, part in parts.items()}
            with replacing(checkpoint) as partial:
                torch.save(state | {"progress": vars(progress)}, partial)
        return time.monotonic()

    saved_at = time.monotonic()
    while not progress.is_finished(schedule):
        epoch = len(progress.curve)
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * schedule.decay**epoch
        order = torch.from_numpy(
            np.random.default_rng([schedule.seed, epoch]).permutation(len(training))
        )
        batches = [b for b in torch.split(order, schedule.batch_size) if len(b) >= world]
        model.train()
        label, hidden = f"{name} epoch {epoch + 1}", rank > 0 or None
        for batch in tqdm(batches[progress.step :], label, leave=False, disable=hidden):
            torch.manual_seed(hash((schedule.seed, epoch, progress.step, rank)))
            share = batch[rank::world]
            with torch.autocast(device.type, torch.float16, enabled=on_gpu):
                loss = shared(training[share].to(device))
            optimiser.zero_grad()
            # The ranks' gradients are averaged, and their shares may differ by a row.
            scaler.scale(loss * (len(share) * world / len(batch))).backward()
            scaler.step(optimiser)
            scaler.update()
            progress.step += 1
            progress.loss_sum += loss.item()
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                saved_at = save()
        # Rank 0's figure decides, so that all ranks stop together.
        _end_epoch(progress, model, ranks.broadcast(mean_loss(model, development, device)))
        saved_at = save()
        if rank == 0:
            losses = ", ".join(
                f"{key} loss {value:.4g}" for key, value in progress.curve[-1].items()
            )
            print(f"{label}: {losses}", file=sys.stderr)
    return progress


def _end_epoch(progress: Progress, model: Learner, loss: float) -> None:
    if not np.isfinite(loss):
        raise TrainingError("A network's loss is no longer finite. Lower its learning rate.")
    if all(loss < epoch["development"] for epoch in progress.curve):
        progress.best = copy.deepcopy(model.state_dict())
    progress.curve.append({"training": progress.loss_sum / progress.step, "development": loss})
    progress.step, progress.loss_sum = 0, 0.0
