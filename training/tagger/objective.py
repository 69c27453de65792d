"""What the tagger learns from: the given tags, those completed by a first model, or a teacher."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.neural.updates import Learner
from training.tagger.network import TaggerNetwork
from training.tagger.pools import GAP_TAG, IS_REAL, OPTIONAL, TOKEN_TAG, UNTAGGED
from training.tagger.settings import Phase

_HEAD_PACE = 10.0
# A first model completes a pair's tags where it gives an untouched word less than this to stay.
_DOUBT = 0.4


class Tagging(Learner):
    """Learns the given tags, which a `guide` either `completes` or replaces."""

    largest_gradient = 1.0
    product_bound = True

    def __init__(self, network: TaggerNetwork, guide: TaggerNetwork | None, phase: Phase) -> None:
        super().__init__()
        self.network, self._phase = network, phase
        # In a list, the guide is no part of this module's parameters or checkpoints.
        self._guides = [guide.eval().requires_grad_(False)] if guide else []
        network.encoder.embeddings.requires_grad_(phase.embeddings)
        network.exits.requires_grad_(phase.exit_weight > 0)
        for module in network.modules():
            if isinstance(module, nn.Dropout):
                module.p = phase.dropout

    def parameter_groups(self) -> list[dict[str, Any]]:
        tuned = [p for p in self.network.encoder.parameters() if p.requires_grad]
        heads = [
            p
            for name, p in self.network.named_parameters()
            if p.requires_grad and not name.startswith("encoder")
        ]
        return [
            {"params": tuned, "pace": 1.0, "betas": (0.9, 0.98), "eps": 1e-6},
            {"params": heads, "pace": _HEAD_PACE},
        ]

    def forward(self, batch: Tensor) -> Tensor:
        kinds, foretold = self.network.with_exits(batch)
        overlooked = self._phase.overlooked * batch[..., IS_REAL]
        losses = _losses(kinds, self._targets(batch), overlooked, self._counted(batch))
        token_stays, gap_stays = (logits.detach().softmax(-1)[..., 0] for logits in kinds)
        for odds in foretold if self._phase.exit_weight else ():
            losses = losses + self._phase.exit_weight * functional.binary_cross_entropy_with_logits(
                odds, 1 - token_stays * gap_stays, reduction="none"
            )
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        return (losses * tagged).sum() / tagged.sum()

    def development_losses(self, batch: Tensor) -> Tensor:
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        losses = _losses(
            self.network(batch), _given(batch), torch.zeros_like(tagged), _labelled(batch)
        )
        return (losses * tagged).sum(1) / tagged.sum(1)

    def _counted(self, batch: Tensor) -> list[Tensor]:
        """For each kind of tag, where the loss counts. A teacher has an answer everywhere."""
        everywhere = torch.ones_like(batch[..., TOKEN_TAG], dtype=torch.bool)
        return [everywhere] * 2 if self._phase.labels == "teacher" else _labelled(batch)

    @torch.no_grad()
    def _targets(self, batch: Tensor) -> list[Tensor]:
        """For each kind of tag, its number or a distribution."""
        if not self._guides:
            return _given(batch)
        guide = self._guides[0]
        if guide.head.weight.device != batch.device:
            guide.to(batch.device, torch.bfloat16)
        beliefs = [logits.float().softmax(-1) for logits in guide(batch)]
        given = _given(batch)
        if self._phase.labels == "teacher":
            for belief, tags in zip(beliefs, given, strict=True):
                share = (self._phase.given_share * (tags > 0) * (batch[..., IS_REAL] == 0))[
                    ..., None
                ]
                belief.mul_(1 - share).scatter_add_(-1, tags[..., None], share)
            return beliefs
        # Beside an edit, the first model may only have another way to mend the same error.
        edited = ((given[0] > 0) | (given[1] > 0)).float()
        untouched = (batch[..., IS_REAL] == 1) & (functional.max_pool1d(edited, 5, 1, 2) == 0)
        return [
            belief.where(
                (untouched & (belief[..., 0] < _DOUBT))[..., None],
                torch.zeros_like(belief).scatter_(-1, tags[..., None], 1.0),
            )
            for belief, tags in zip(beliefs, given, strict=True)
        ]


def _given(batch: Tensor) -> list[Tensor]:
    return [batch[..., column].clamp(min=0).long() for column in (TOKEN_TAG, GAP_TAG)]


def _labelled(batch: Tensor) -> list[Tensor]:
    return [batch[..., column] != OPTIONAL for column in (TOKEN_TAG, GAP_TAG)]


def _losses(
    kinds: list[Tensor], targets: list[Tensor], overlooked: Tensor, counted: list[Tensor]
) -> Tensor:
    """Cross entropy for each subword. `overlooked` is the chance that an error there has no tag.

    So a word without a tag is either right, or wrong and overlooked. Its loss is then bounded, and
    it cannot talk the model out of an error that it is sure of.
    """
    losses = []
    for logits, target, counts in zip(kinds, targets, counted, strict=True):
        loss = functional.cross_entropy(
            logits.flatten(0, 1), target.flatten(0, 1), reduction="none"
        ).view(overlooked.shape)
        if not target.is_floating_point():
            missed = (overlooked * (target == 0)).float()
            loss = -torch.logaddexp((-missed).log1p() - loss, missed.log())
        losses.append(loss * counts)
    return losses[0] + losses[1]
