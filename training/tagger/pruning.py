"""Makes the tagger's lowest layers cheaper, by dropping feed-forward units."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from training.neural.updates import mixed_precision
from training.tagger.network import TaggerNetwork
from training.tagger.pools import ID

_RIDGE = 1e-3


@torch.no_grad()
def narrow(network: TaggerNetwork, widths: Sequence[int], batches: Sequence[Tensor]) -> None:
    """Keeps the units that move a layer's output most on `batches`.

    Their output weights are then fitted by least squares to do the work of the others too.
    """
    network.eval()
    for layer, width in zip(network.layers, widths, strict=False):
        wide, back = layer.intermediate.dense, layer.output.dense
        if width >= wide.out_features:
            continue
        units = _inputs_of(back, network, batches)
        mean, covariance = units.mean(0), units.T.cov().double()
        kept = (covariance.diag() * back.weight.square().sum(0)).topk(width).indices.sort().values
        among = covariance[kept][:, kept]
        among += _RIDGE * among.diag().mean() * torch.eye(width, device=among.device)
        weight = back.weight @ torch.linalg.solve(among, covariance[kept]).T.float()
        layer.intermediate.dense = _linear(wide.weight[kept], wide.bias[kept])
        layer.output.dense = _linear(weight, back(mean) - weight @ mean[kept])


def _inputs_of(layer: nn.Module, network: TaggerNetwork, batches: Sequence[Tensor]) -> Tensor:
    """[subwords, inputs], without the padding."""
    seen: list[Tensor] = []
    with layer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in batches:
            with mixed_precision(batch.device, on_cpu=True):
                network(batch)
            seen[-1] = seen[-1][batch[..., ID] != network.padding].float()
    return torch.cat(seen)


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0], device=weight.device)
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer
