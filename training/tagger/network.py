"""The tagger in torch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, RobertaModel, logging
from transformers.initialization import no_init_weights

from engine.tagger.clues import REGISTERS, Clue
from engine.tagger.tags import INSERT
from training.errors import TrainingError
from training.tagger.pools import CLUE, ID, Coding
from training.tagger.vocabularies import pretrained_numbers

_WEIGHTS = "weights.pt"
_KEEP_ODDS = 10.0
_EXIT_ODDS = -3.0
_HIDDEN_ODDS = -1e4


class TaggerNetwork(nn.Module):
    """A RoBERTa encoder that also reads each word's clue and the sentence's register.

    Each layer but the last has an exit, which foretells the log odds that a word gets some edit.
    """

    def __init__(self, encoder: RobertaModel, tags: list[str]) -> None:
        super().__init__()
        # Sentences are short, and for those a CPU trains a quarter faster without fused attention.
        encoder.set_attn_implementation("eager")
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
        self.clues, self.registers = (
            nn.Parameter(torch.zeros(len(rows), encoder.config.hidden_size))
            for rows in (Clue, REGISTERS)
        )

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
        origins = pretrained_numbers(coding.subwords, name)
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
        network.restore(state)
        return network.eval()

    def restore(self, state: Mapping[str, Tensor]) -> None:
        """Loads parameters, whose feed-forward layers may be narrower than the encoder's."""
        for number, layer in enumerate(self.layers):
            width, size = state[f"encoder.encoder.layer.{number}.intermediate.dense.weight"].shape
            if width != layer.intermediate.dense.out_features:
                layer.intermediate.dense = nn.Linear(size, width)
                layer.output.dense = nn.Linear(width, size)
        self.load_state_dict(state)

    @property
    def layers(self) -> list[Any]:
        return list(self.encoder.encoder.layer)

    def clue_table(self) -> Tensor:
        """A row for each `clue_id`."""
        return (self.registers[:, None] + self.clues).flatten(0, 1)

    def save(self, folder: Path) -> None:
        self.encoder.config.save_pretrained(folder)
        torch.save(self.state_dict(), folder / _WEIGHTS)

    def forward(self, batch: Tensor) -> list[Tensor]:
        """[sentences, subwords, columns] to the logits of the token's tags and of the gap's."""
        return self.with_exits(batch)[0]

    def with_exits(self, batch: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Also each exit's log odds, as [sentences, subwords]."""
        ids, table = batch[..., ID], self.clue_table()
        # As a product, since the gradient of a look-up would add thousands of rows into a few.
        chosen = batch[..., CLUE, None] == torch.arange(len(table), device=batch.device)
        mask = _HIDDEN_ODDS * (ids == self.padding)[:, None, None, :]
        # The library's own list of hidden states is absent from a model that another rank sent.
        outputs = [self.encoder.embeddings(ids) + chosen.to(table.dtype) @ table]
        for layer in self.layers:
            outputs.append(layer(outputs[-1], mask))
        _, *early, last = outputs
        foretold = [each(states)[..., 0] for each, states in zip(self.exits, early, strict=True)]
        return list(self.head(last).split(self.sizes, -1)), foretold
