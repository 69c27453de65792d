"""The NNJM stage: noise-contrastive estimation, which makes the network self-normalised."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.bundle.arrays import (
    BEGIN,
    END,
    UNKNOWN,
    Network,
    Vocabulary,
    read_network,
    restored,
    write_network,
)
from engine.bundle.manifest import NETWORKS
from engine.features.nnjm import (
    HISTORY,
    SOURCE_WINDOW,
    joint_network,
    source_positions,
    source_windows,
)
from engine.text.alignment import edits_of
from training.data.preparation import AlignedPair
from training.neural.loop import Job, evaluation_batches, fit, mean_loss
from training.neural.pairs import split_pairs, vocabularies
from training.neural.settings import JointSettings
from training.neural.updates import Learner
from training.stages import RECORD, Placement, checkpoint_path

# Rows that share one draw of noise words, which turns their scoring into a matrix product.
_NOISE_GROUP = 32
_NO_WORD = -1
# A row: the source window, the history, the aligned source word's target id, and the word.
_COLUMNS = [SOURCE_WINDOW, HISTORY, 1, 1]


def ngram_rows(
    pairs: Sequence[AlignedPair], source: Vocabulary, target: Vocabulary, settings: JointSettings
) -> Tensor:
    blocks = []
    for keys, words, alignment in pairs:
        positions = [*source_positions(0, len(keys), edits_of(alignment, words)), len(keys)]
        ids = np.array([*[BEGIN] * HISTORY, *target.ids(words), END])
        ngrams = ids[np.arange(len(positions))[:, None] + np.arange(HISTORY + 1)]
        windows = source_windows(source.ids(keys))[positions]
        copied = np.array([*target.ids(keys), END])[positions]
        if not settings.source_window:
            windows[:], copied[:] = UNKNOWN, _NO_WORD
        block = np.column_stack([windows, ngrams[:, :-1], copied, ngrams[:, -1]])
        blocks.append(block.astype(np.int32))
    return torch.from_numpy(np.concatenate(blocks))


class JointNetwork(Learner):
    noise: Tensor
    replayable = True

    def __init__(self, sources: int, word_counts: Tensor, settings: JointSettings) -> None:
        super().__init__()
        targets, self.samples = len(word_counts), settings.noise_samples
        self.register_buffer("noise", (word_counts + 1) / (word_counts + 1).sum())
        self.source = nn.Embedding(sources, settings.embedding)
        self.history = nn.Embedding(targets, settings.embedding)
        self.hidden = nn.Linear((SOURCE_WINDOW + HISTORY) * settings.embedding, settings.hidden)
        self.dropout = nn.Dropout(settings.dropout)
        self.output, self.bias = nn.Embedding(targets, settings.hidden), nn.Embedding(targets, 1)
        self.copy = nn.Linear(settings.hidden, 1) if settings.copy else None
        for table, spread in (self.source, 0.1), (self.history, 0.1), (self.output, 0.01):
            nn.init.normal_(table.weight, std=spread)
        # The network starts out about normalised: as the unigram model, or as a copier.
        copies = settings.copy and settings.source_window
        self.bias.weight.data = (self.noise * (0.05 if copies else 1)).log()[:, None]

    def _hidden(self, batch: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """[rows, hidden], and as [rows, 1] the word that would be a copy and the true word."""
        window, history, copied, word = torch.split(batch.long(), _COLUMNS, 1)
        embedded = torch.cat([self.source(window), self.history(history)], 1).flatten(1)
        return self.hidden(self.dropout(embedded)).relu(), copied, word

    def _with_copies(self, scores: Tensor, words: Tensor, hidden: Tensor, copied: Tensor) -> Tensor:
        return scores if self.copy is None else scores.where(words != copied, self.copy(hidden))

    def forward(self, batch: Tensor) -> Tensor:
        hidden, copied, word = self._hidden(batch)
        group = math.gcd(len(batch), _NOISE_GROUP)
        groups = len(batch) // group
        draws = torch.rand(groups, self.samples, device=batch.device)
        noise = torch.searchsorted(self.noise.cumsum(0), draws).clamp(max=len(self.noise) - 1)
        # [groups, group, samples]
        against = hidden.view(groups, group, -1) @ self.output(noise).mT + self.bias(noise).mT
        true = (hidden[:, None] * self.output(word)).sum(2) + self.bias(word)[:, 0]
        # [rows, 1 + samples]
        words = torch.cat([word, noise.repeat_interleave(group, 0)], 1)
        scores = torch.cat([true, against.flatten(0, 1)], 1)
        odds = (
            self._with_copies(scores, words, hidden, copied)
            - (self.samples * self.noise).log()[words]
        )
        return (functional.softplus(-odds[:, 0]) + functional.softplus(odds[:, 1:]).sum(1)).mean()

    def scores(self, batch: Tensor) -> Tensor:
        """[rows, vocabulary], unnormalised."""
        hidden, copied, _ = self._hidden(batch)
        scores = hidden @ self.output.weight.T + self.bias.weight.T
        every_word = torch.arange(scores.shape[1], device=batch.device)
        return self._with_copies(scores, every_word, hidden, copied)

    def development_losses(self, batch: Tensor) -> Tensor:
        return functional.cross_entropy(self.scores(batch), batch[:, -1].long(), reduction="none")

    def exported(self, source: Vocabulary, target: Vocabulary) -> Network:
        arrays = {name: value.numpy() for name, value in self.state_dict().items()}
        return joint_network(
            source,
            target,
            (arrays["source.weight"], arrays["history.weight"]),
            (arrays["hidden.weight"], arrays["hidden.bias"]),
            (arrays["output.weight"], arrays["bias.weight"][:, 0]),
            (arrays["copy.weight"], arrays["copy.bias"]) if self.copy else None,
        )


def _parameters(stored: Network) -> dict[str, Tensor]:
    """Undoes `JointNetwork.exported`."""
    arrays, words = stored.arrays, len(stored.target)
    output, bias = restored("output", arrays), arrays["output_bias"]
    hidden = np.vstack([arrays["source_weights"], *np.hsplit(arrays["history_weights"], HISTORY)])
    found = {f"{name}.weight": restored(name, arrays) for name in ("source", "history")}
    found |= {"hidden.weight": hidden.T, "hidden.bias": arrays["hidden_bias"]}
    found |= {"output.weight": output[:words], "bias.weight": bias[:words, None]}
    if len(output) > words:
        found |= {"copy.weight": output[words:], "copy.bias": bias[words:]}
    return {name: torch.tensor(array) for name, array in found.items()}


def nnjm(
    output: Path,
    prepared: Sequence[Path],
    settings: JointSettings,
    on: Placement,
    start: Path | None = None,
) -> None:
    """`start` is a stored network to continue from, whose words and shape are kept."""
    training, development = split_pairs(prepared)
    stored = read_network(start) if start else None
    source, target = stored[:2] if stored else vocabularies(training, settings)
    parameters = _parameters(stored) if stored else {}
    if stored:
        hidden, embedding = len(parameters["hidden.bias"]), parameters["source.weight"].shape[1]
        settings = replace(
            settings, hidden=hidden, embedding=embedding, copy="copy.bias" in parameters
        )
        settings = settings.continued()
    rows, held_out = (
        ngram_rows(part, source, target, settings) for part in (training, development)
    )
    torch.manual_seed(settings.seed)
    model = JointNetwork(len(source), rows[:, -1].bincount(minlength=len(target)), settings)
    model.load_state_dict(parameters, strict=False)
    job = Job("NNJM", model, rows, held_out, settings)
    curve = fit(job, torch.device(on.device), checkpoint_path(output, "nnjm.pt"))
    write_network(output / NETWORKS["nnjm"], model.exported(source, target))

    with torch.no_grad():
        log_z = [model.scores(held_out[b]).logsumexp(1) for b in evaluation_batches(held_out)]
    figures = {
        "perplexity": math.exp(mean_loss(model, held_out, torch.device("cpu"))),
        "mean |log Z|": torch.cat(log_z).abs().mean().item(),
    }
    (output / RECORD).write_text(json.dumps({"curve": curve, "held out": figures}))
