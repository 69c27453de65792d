"""The NNGLM stage: binary cross entropy between bags of words, then the logistic rescaling."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.bundle.arrays import BEGIN, Network, Vocabulary, read_network, restored, write_network
from engine.bundle.manifest import NETWORKS
from engine.features.nnglm import global_lexicon_network
from training.data.preparation import AlignedPair
from training.logistic import logistic_regression
from training.neural.loop import Job, evaluation_batches, fit, mean_loss
from training.neural.pairs import split_pairs, vocabularies
from training.neural.settings import GlobalLexiconSettings
from training.neural.updates import Learner
from training.stages import RECORD, Placement, checkpoint_path

# No bag holds this word, so it can fill a row.
_PADDING = BEGIN
_RESCALING_PENALTY = 1.0
_RESCALING_BINS = 10_000


def bag_rows(pairs: Sequence[AlignedPair], source: Vocabulary, target: Vocabulary) -> Tensor:
    """[pairs, 3, words]: the source's ids, its words as target ids, and the target's ids."""
    longest = max(len(side) for pair in pairs for side in pair[:2])
    rows = np.full((len(pairs), 3, longest), _PADDING, np.int32)
    for row, (keys, words, _) in zip(rows, pairs, strict=True):
        for bag, ids in zip(
            row, (source.ids(keys), target.ids(keys), target.ids(words)), strict=True
        ):
            distinct = sorted(set(ids))
            bag[: len(distinct)] = distinct
    return torch.from_numpy(rows)


def _indicators(bags: Tensor, size: int) -> Tensor:
    """[rows, size], with ones for the words in each bag."""
    present = torch.zeros(len(bags), size, device=bags.device).scatter_(1, bags.long(), 1.0)
    present[:, _PADDING] = 0
    return present


def _log_odds(hits: Tensor, trials: Tensor | int, prior: Tensor | float) -> Tensor:
    """Smoothed by one more trial, which succeeds with the probability `prior`."""
    return ((hits + prior) / (trials + 1)).logit(1e-9)


class Baselines:
    """Each word's log odds of being in the target: in general, and by whether the source has it."""

    def __init__(self, rows: Tensor, size: int) -> None:
        sources, targets, both = torch.zeros(3, size)
        for batch in evaluation_batches(rows):
            source, target = (_indicators(rows[batch, side], size) for side in (1, 2))
            sources += source.sum(0)
            targets += target.sum(0)
            both += (source * target).sum(0)
        self.prior = _log_odds(targets, len(rows), 0.5)
        self.kept = _log_odds(both, sources, both.sum() / sources.sum())
        self.added = _log_odds(targets - both, len(rows) - sources, 0.1)

    def losses(self, rows: Tensor) -> dict[str, float]:
        source, target = (_indicators(rows[:, side], len(self.prior)) for side in (1, 2))
        logits = {
            "word priors": self.prior.expand_as(target),
            "smoothed copy": self.kept.where(source > 0, self.added),
        }
        return {name: _cross_entropy(each, target).mean().item() for name, each in logits.items()}


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    """In nats per sentence."""
    return functional.binary_cross_entropy_with_logits(logits, target, reduction="none").sum(1)


class GlobalLexiconNetwork(Learner):
    def __init__(self, sources: int, start: Baselines, settings: GlobalLexiconSettings) -> None:
        super().__init__()
        self.hidden = nn.EmbeddingBag(sources, settings.hidden, mode="sum", padding_idx=_PADDING)
        self.hidden_bias = nn.Parameter(torch.zeros(settings.hidden))
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(settings.hidden, len(start.prior))
        nn.init.normal_(self.hidden.weight, std=0.1)
        self.output.bias.data = (start.added if settings.copy else start.prior).clone()
        self.copy = nn.Parameter(start.kept - start.added) if settings.copy else None

    def logits(self, batch: Tensor) -> Tensor:
        hidden = (self.hidden(batch[:, 0].long()) + self.hidden_bias).tanh()
        logits: Tensor = self.output(self.dropout(hidden))
        if self.copy is None:
            return logits
        return logits + self.copy * _indicators(batch[:, 1], len(self.copy))

    def development_losses(self, batch: Tensor) -> Tensor:
        return _cross_entropy(
            self.logits(batch), _indicators(batch[:, 2], self.output.out_features)
        )

    def forward(self, batch: Tensor) -> Tensor:
        """The paper's equation 2 is a mean over the vocabulary, which its rate of 10 suits."""
        return self.development_losses(batch).mean() / self.output.out_features

    def exported(
        self, source: Vocabulary, target: Vocabulary, rescaling: Sequence[float]
    ) -> Network:
        arrays = {name: value.numpy() for name, value in self.state_dict().items()}
        hidden = arrays["hidden.weight"], arrays["hidden_bias"]
        output = arrays["output.weight"], arrays["output.bias"]
        copy = arrays.get("copy", np.zeros_like(output[1]))
        return global_lexicon_network(source, target, hidden, output, copy, rescaling)


def fit_rescaling(batches: Iterable[tuple[Tensor, Tensor]]) -> list[float]:
    """The slope and intercept of the paper's equation 3, from (probabilities, labels).

    Each class is weighted inversely to its frequency. The millions of instances are binned first.
    """
    counts = np.zeros(2 * (_RESCALING_BINS + 1))
    for probabilities, labels in batches:
        bins = (probabilities * _RESCALING_BINS).round() + labels * (_RESCALING_BINS + 1)
        counts += np.bincount(bins.long().flatten().numpy(), minlength=len(counts))
    by_class = counts.reshape(2, -1)
    weights = by_class * counts.sum() / (2 * by_class.sum(axis=1, keepdims=True))
    inputs = np.column_stack(
        [np.tile(np.linspace(0, 1, _RESCALING_BINS + 1), 2), np.ones(len(counts))]
    )
    classes = np.repeat([0.0, 1.0], _RESCALING_BINS + 1)
    penalty = np.full(2, _RESCALING_PENALTY)
    return list(logistic_regression(inputs, classes, penalty, weights.ravel()).tolist())


def _parameters(stored: Network) -> dict[str, Tensor]:
    """Undoes `GlobalLexiconNetwork.exported`."""
    arrays = stored.arrays
    found = {f"{name}.weight": restored(name, arrays) for name in ("hidden", "output")}
    found |= {"hidden_bias": arrays["hidden_bias"], "output.bias": arrays["output_bias"]}
    return {name: torch.tensor(array) for name, array in (found | {"copy": arrays["copy"]}).items()}


def nnglm(
    output: Path,
    prepared: Sequence[Path],
    settings: GlobalLexiconSettings,
    on: Placement,
    start: Path | None = None,
) -> None:
    """`start` is a stored network to continue from, whose words, shape and rescaling are kept."""
    training, development = split_pairs(prepared)
    stored = read_network(start) if start else None
    source, target = stored[:2] if stored else vocabularies(training, settings)
    if stored:
        hidden, copy = len(stored.arrays["hidden_bias"]), bool(stored.arrays["copy"].any())
        settings = replace(settings, hidden=hidden, copy=copy).continued()
    rows, held_out = (bag_rows(part, source, target) for part in (training, development))
    baselines = Baselines(rows, len(target))
    torch.manual_seed(settings.seed)
    model = GlobalLexiconNetwork(len(source), baselines, settings)
    model.load_state_dict(_parameters(stored) if stored else {}, strict=False)
    job = Job("NNGLM", model, rows, held_out, settings)
    curve = fit(job, torch.device(on.device), checkpoint_path(output, "nnglm.pt"))
    with torch.no_grad():
        rescaling = (
            stored.arrays["rescaling"].tolist()
            if stored
            else fit_rescaling(
                (
                    model.logits(held_out[batch]).sigmoid(),
                    _indicators(held_out[batch, 2], len(target)),
                )
                for batch in evaluation_batches(held_out)
            )
        )
    write_network(output / NETWORKS["nnglm"], model.exported(source, target, rescaling))

    figures = {"cross entropy": mean_loss(model, held_out, torch.device("cpu"))}
    figures |= {f"cross entropy of {name}": x for name, x in baselines.losses(held_out).items()}
    (output / RECORD).write_text(json.dumps({"curve": curve, "held out": figures}))
