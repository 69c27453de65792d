"""The tagger in torch, and the three kinds of label that it learns from."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel, RobertaModel, logging
from transformers.initialization import no_init_weights

from engine.tagger.tags import INSERT
from training.errors import TrainingError
from training.neural.updates import Learner
from training.tagger.pools import GAP_TAG, ID, IS_REAL, TOKEN_TAG, UNTAGGED, Coding
from training.tagger.settings import Phase
from training.tagger.vocabularies import ORIGINS

_WEIGHTS = "weights.pt"
_HEAD_PACE = 10.0
_KEEP_ODDS = 10.0
# A first model completes a pair's tags where it gives an untouched word less than this to stay.
_DOUBT = 0.4
_EXIT_WEIGHT = 0.1
_EXIT_ODDS = -3.0


class TaggerNetwork(nn.Module):
    """The embeddings are frozen, so rare subwords stay in step with the common ones.

    Each layer but the last has an exit, which foretells the log odds that a word gets some edit.
    """

    def __init__(self, encoder: RobertaModel, tags: list[str]) -> None:
        super().__init__()
        self.encoder, self.padding = encoder, int(encoder.embeddings.padding_idx or 0)
        self.sizes = [tags.index(INSERT), len(tags) - tags.index(INSERT)]
        self.head = nn.Linear(encoder.config.hidden_size, len(tags))
        nn.init.normal_(self.head.weight, std=0.002)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[[0, self.sizes[0]]] = _KEEP_ODDS
        self.exits = nn.ModuleList(
            nn.Linear(encoder.config.hidden_size, 1) for _ in encoder.encoder.layer[1:]
        )
        for name, parameter in self.exits.named_parameters():
            nn.init.constant_(parameter, _EXIT_ODDS if name.endswith("bias") else 0)
        encoder.embeddings.requires_grad_(False)

    @classmethod
    def pretrained(cls, name: str, coding: Coding) -> "TaggerNetwork":
        # It would report the pretraining head, which is not needed, as unexpected.
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        try:
            encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32)
        except (OSError, ValueError, TypeError) as error:
            raise TrainingError(f"The encoder {name} cannot be loaded: {error}") from error
        if not isinstance(encoder, RobertaModel):
            raise TrainingError(f"The encoder {name} is no RoBERTa model.")
        origins = json.loads((coding.subwords / ORIGINS).read_bytes())
        table = encoder.embeddings.word_embeddings.weight[origins]
        encoder.embeddings.word_embeddings = nn.Embedding.from_pretrained(table.detach())  # type: ignore[no-untyped-call]
        encoder.config.vocab_size = len(origins)
        return cls(encoder, coding.tag_names())

    @classmethod
    def load(cls, folder: Path, coding: Coding) -> "TaggerNetwork":
        state = torch.load(folder / _WEIGHTS, mmap=True)
        with no_init_weights():
            encoder = RobertaModel(AutoConfig.from_pretrained(folder), add_pooling_layer=False)
        network = cls(encoder, coding.tag_names())
        network.load_state_dict(state)
        return network.eval()

    def save(self, folder: Path) -> None:
        self.encoder.config.save_pretrained(folder)
        torch.save(self.state_dict(), folder / _WEIGHTS)

    def forward(self, ids: Tensor) -> list[Tensor]:
        """[sentences, subwords] to the logits of the token's tags and of the gap's."""
        return self.with_exits(ids)[0]

    def with_exits(self, ids: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Also each exit's log odds, as [sentences, subwords]."""
        visible = (ids != self.padding)[:, None, None, :]
        mask = visible.expand(-1, 1, ids.shape[1], -1)
        # The library's own list of hidden states is absent from a model that another rank sent.
        outputs = [self.encoder.embeddings(ids)]
        for layer in self.encoder.encoder.layer:
            outputs.append(layer(outputs[-1], mask))
        _, *early, last = outputs
        foretold = [each(states)[..., 0] for each, states in zip(self.exits, early, strict=True)]
        return list(self.head(last).split(self.sizes, -1)), foretold


class Tagging(Learner):
    """Learns the given tags, which a `guide` either `completes` or replaces."""

    largest_gradient = 1.0

    def __init__(self, network: TaggerNetwork, guide: TaggerNetwork | None, phase: Phase) -> None:
        super().__init__()
        self.network, self._phase = network, phase
        # In a list, the guide is no part of this module's parameters or checkpoints.
        self._guides = [guide.eval().requires_grad_(False)] if guide else []
        for module in network.modules():
            if isinstance(module, nn.Dropout):
                module.p = phase.dropout

    def parameter_groups(self) -> list[dict[str, Any]]:
        tuned = [p for p in self.network.encoder.parameters() if p.requires_grad]
        heads = [*self.network.head.parameters(), *self.network.exits.parameters()]
        return [
            {"params": tuned, "pace": 1.0, "betas": (0.9, 0.98), "eps": 1e-6},
            {"params": heads, "pace": _HEAD_PACE},
        ]

    def forward(self, batch: Tensor) -> Tensor:
        kinds, foretold = self.network.with_exits(batch[..., ID])
        overlooked = self._phase.overlooked * batch[..., IS_REAL]
        losses = _losses(kinds, self._targets(batch), overlooked)
        token_stays, gap_stays = (logits.detach().softmax(-1)[..., 0] for logits in kinds)
        for odds in foretold:
            losses = losses + _EXIT_WEIGHT * functional.binary_cross_entropy_with_logits(
                odds, 1 - token_stays * gap_stays, reduction="none"
            )
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        return (losses * tagged).sum() / tagged.sum()

    def development_losses(self, batch: Tensor) -> Tensor:
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        losses = _losses(self.network(batch[..., ID]), _given(batch), torch.zeros_like(tagged))
        return (losses * tagged).sum(1) / tagged.sum(1)

    @torch.no_grad()
    def _targets(self, batch: Tensor) -> list[Tensor]:
        """For each kind of tag, its number or a distribution."""
        if not self._guides:
            return _given(batch)
        guide = self._guides[0]
        if guide.head.weight.device != batch.device:
            guide.to(batch.device, torch.bfloat16)
        beliefs = [logits.float().softmax(-1) for logits in guide(batch[..., ID])]
        if self._phase.labels != "completed":
            return beliefs
        given = _given(batch)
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


def _losses(kinds: list[Tensor], targets: list[Tensor], overlooked: Tensor) -> Tensor:
    """Cross entropy for each subword. `overlooked` is the chance that an error there has no tag.

    So a word without a tag is either right, or wrong and overlooked. Its loss is then bounded, and
    it cannot talk the model out of an error that it is sure of.
    """
    losses = []
    for logits, target in zip(kinds, targets, strict=True):
        loss = functional.cross_entropy(
            logits.flatten(0, 1), target.flatten(0, 1), reduction="none"
        ).view(overlooked.shape)
        if not target.is_floating_point():
            missed = (overlooked * (target == 0)).float()
            loss = -torch.logaddexp((-missed).log1p() - loss, missed.log())
        losses.append(loss)
    return losses[0] + losses[1]
