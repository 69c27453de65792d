"""One update of a network's parameters. On a GPU it never waits for a result."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_WARM_UP_CALLS = 3


class Learner(nn.Module):
    """`forward` gives a batch's mean training loss."""

    # A gradient with a larger norm is scaled down to this one.
    largest_gradient: float | None = None
    # Whether an update on a GPU launches the same kernels whatever the batch holds.
    replayable = False
    # Whether matrix products take most of its time, so that a CPU gains from bfloat16.
    product_bound = False

    def development_losses(self, batch: Tensor) -> Tensor:
        """A value per row, the lower the better."""
        raise NotImplementedError

    def parameter_groups(self) -> list[dict[str, Any]]:
        """`pace` multiplies the learning rate."""
        return [{"params": list(self.parameters()), "pace": 1.0}]


def mixed_precision(device: torch.device, on_cpu: bool = False) -> torch.autocast:
    """bfloat16 has the range of float32, so the loss needs no scaling.

    With `on_cpu`, a processor that has instructions for it uses it too.
    """
    native = device.type == "cuda" or (on_cpu and torch.cpu._is_avx512_bf16_supported())
    return torch.autocast(device.type, torch.bfloat16, enabled=native, cache_enabled=False)


def on_device(batch: Tensor, device: torch.device) -> Tensor:
    return batch.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else batch


def update(
    model: Learner,
    forward: nn.Module,
    optimiser: torch.optim.Optimizer,
    batch: Tensor,
    share: float,
) -> Tensor:
    """Returns the loss. `forward` is the model as the ranks share it; `share` weighs this rank."""
    optimiser.zero_grad()
    with mixed_precision(batch.device, model.product_bound):
        loss: Tensor = forward(batch)
    torch.autograd.backward(loss * share)
    if model.largest_gradient:
        nn.utils.clip_grad_norm_(model.parameters(), model.largest_gradient)
    optimiser.step()
    return loss.detach()


class Replayed:
    """Records `step` as a CUDA graph, and replays it for batches of the first one's shape.

    With the paper's small batches, launching the kernels takes far longer than running them.
    The step must depend on nothing but its batch and tensors that are changed in place.
    """

    def __init__(self, step: Callable[[Tensor, float], Tensor]) -> None:
        self._step, self._calls = step, 0
        self._graph, self._stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def __call__(self, batch: Tensor, share: float) -> Tensor:
        self._calls += 1
        if self._calls <= _WARM_UP_CALLS:
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                loss = self._step(batch, share)
            self._stream.synchronize()
            self._batch = batch.clone()
            return loss
        if batch.shape != self._batch.shape:
            return self._step(batch, share)
        if self._calls == _WARM_UP_CALLS + 1:
            with torch.cuda.graph(self._graph, stream=self._stream):
                self._loss = self._step(self._batch, share)
        self._batch.copy_(batch)
        self._graph.replay()
        return self._loss
