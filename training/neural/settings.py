"""The networks' settings. Reading a profile must not need torch, so they live apart."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

_CONTINUED_RATE = 1e-4


@dataclass(frozen=True)
class Schedule:
    """Training stops early after `patience` epochs without a lower development loss.

    `batch_size` is shared among all ranks. The rate is multiplied by `decay` after each epoch.
    """

    optimiser: Literal["sgd", "adam"]
    learning_rate: float
    decay: float
    batch_size: int
    epochs: int
    patience: int
    seed: int

    def batches(self, rows: int, epoch: int) -> list[NDArray[np.int64]]:
        order = np.random.default_rng([self.seed, epoch]).permutation(rows)
        return np.split(order, range(self.batch_size, rows, self.batch_size))

    def rate(self, epoch: int, done: float) -> float:
        return self.learning_rate * self.decay**epoch

    def continued(self) -> Self:
        """For a trained network: one gentle epoch, after which it still knows what it knew."""
        return replace(self, optimiser="adam", learning_rate=_CONTINUED_RATE, epochs=1)


@dataclass(frozen=True)
class GlobalLexiconSettings(Schedule):
    """`copy` adds a direct connection from each source word to the same target word."""

    source_vocabulary: int
    target_vocabulary: int
    hidden: int
    dropout: float
    copy: bool


@dataclass(frozen=True)
class JointSettings(Schedule):
    """`copy` gives the aligned source word an output unit of its own.

    Without `source_window` the network is a plain language model: a control for experiments.
    """

    source_vocabulary: int
    target_vocabulary: int
    embedding: int
    hidden: int
    noise_samples: int
    dropout: float
    copy: bool
    source_window: bool
