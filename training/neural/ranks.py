"""Training under `torchrun`.

Rank 0 runs the pipeline and owns every file. The other ranks only wait for networks to train, which
rank 0 sends with their data, so the machines need no shared disk.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import torch
from torch import distributed

from training.errors import TrainingError

# The other ranks wait while rank 0 runs stages of its own.
_PATIENCE = timedelta(days=7)


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def world_size() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def local_device(name: str) -> torch.device:
    """Every rank calls this, so settings of the device belong here."""
    if name == "cpu":
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise TrainingError("--device cuda needs a GPU, and torch finds none. Use --device cpu.")
    # cuDNN's attention plans anew for each shape of batch, which takes longer than the batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))


@contextmanager
def process_group(device: torch.device) -> Iterator[None]:
    """Joins the group, if `torchrun` started one. Leaving it on rank 0 releases the others."""
    if "WORLD_SIZE" not in os.environ:
        yield
        return
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group(
        "cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo", timeout=_PATIENCE
    )
    yield
    if rank() == 0:
        broadcast(None)
    distributed.destroy_process_group()


def broadcast(job: Any) -> Any:
    """Rank 0's `job`, on every rank."""
    box = [job]
    if world_size() > 1:
        distributed.broadcast_object_list(box, device=torch.device("cpu"))
    return box[0]


def serve(work: Callable[[Any], object]) -> None:
    """On the other ranks: does each job until rank 0 has no more."""
    while (job := broadcast(None)) is not None:
        work(job)
