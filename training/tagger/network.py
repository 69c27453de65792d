"""The tagger in torch, and the three kinds of label that it learns from."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel, RobertaModel, logging
from transformers.initialization import no_init_weights

from engine.models.tags import INSERT
from training.errors import TrainingError
from training.neural.updates import Learner
from training.tagger.pools import GAP_TAG, ID, IS_REAL, TOKEN_TAG, UNTAGGED, Coding
from training.tagger.vocabularies import ORIGINS

_WEIGHTS = "weights.pt"
_HEAD_PACE = 10.0
_KEEP_ODDS = 10.0
# A first model completes a pair's tags where it gives an untouched word less than this to stay.
_DOUBT = 0.4


class TaggerNetwork(nn.Module):
    """The subword table is frozen, so rare subwords stay in step with the common ones."""

    def __init__(self, encoder: RobertaModel, tags: list[str]) -> None:
        super().__init__()
        self.encoder, self.padding = encoder, int(encoder.embeddings.padding_idx or 0)
        self.sizes = [tags.index(INSERT), len(tags) - tags.index(INSERT)]
        self.head = nn.Linear(encoder.config.hidden_size, len(tags))
        nn.init.normal_(self.head.weight, std=0.002)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[[0, self.sizes[0]]] = _KEEP_ODDS
        encoder.embeddings.word_embeddings.requires_grad_(False)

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
        # A ready mask spares the library a look at its values, which would stall a GPU.
        visible = (ids != self.padding)[:, None, None, :]
        states = self.encoder(ids, visible.expand(-1, 1, ids.shape[1], -1)).last_hidden_state
        return list(self.head(states).split(self.sizes, -1))


class Tagging(Learner):
    """Learns the given tags, which a `guide` either `completes` or replaces."""

    largest_gradient = 1.0

    def __init__(
        self, network: TaggerNetwork, guide: TaggerNetwork | None, completes: bool, dropout: float
    ) -> None:
        super().__init__()
        self.network, self._completes = network, completes
        # In a list, the guide is no part of this module's parameters or checkpoints.
        self._guides = [guide.eval().requires_grad_(False)] if guide else []
        for module in network.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout

    def parameter_groups(self) -> list[dict[str, Any]]:
        tuned = [p for p in self.network.encoder.parameters() if p.requires_grad]
        return [
            {"params": tuned, "pace": 1.0, "betas": (0.9, 0.98), "eps": 1e-6},
            {"params": list(self.network.head.parameters()), "pace": _HEAD_PACE},
        ]

    def forward(self, batch: Tensor) -> Tensor:
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        return (self._losses(batch, self._targets(batch)) * tagged).sum() / tagged.sum()

    def development_losses(self, batch: Tensor) -> Tensor:
        tagged = batch[..., TOKEN_TAG] != UNTAGGED
        return (self._losses(batch, _given(batch)) * tagged).sum(1) / tagged.sum(1)

    def _losses(self, batch: Tensor, targets: list[Tensor]) -> Tensor:
        token, gap = (
            functional.cross_entropy(logits.flatten(0, 1), target.flatten(0, 1), reduction="none")
            for logits, target in zip(self.network(batch[..., ID]), targets, strict=True)
        )
        return (token + gap).view(batch.shape[:2])

    @torch.no_grad()
    def _targets(self, batch: Tensor) -> list[Tensor]:
        """For each kind of tag, its number or a distribution."""
        if not self._guides:
            return _given(batch)
        guide = self._guides[0]
        if guide.head.weight.device != batch.device:
            guide.to(batch.device, torch.bfloat16)
        beliefs = [logits.float().softmax(-1) for logits in guide(batch[..., ID])]
        if not self._completes:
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
