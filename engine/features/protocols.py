"""The two kinds of feature. Search knows nothing else about them.

Both get several sentences at once, so that a GPU can do its once-per-sentence work in one pass.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.candidates.options import Chart

Floats = NDArray[np.float64]


class OptionFeature(Protocol):
    """Depends on the sentence and one option."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def score(self, charts: Sequence[Chart]) -> Sequence[Floats]:
        """For each chart, a row per option and a column per name."""


class Context(Protocol):
    """A context feature bound to a chart. Equal states must score every future alike."""

    @property
    def start(self) -> Hashable: ...

    def extend(
        self, states: Sequence[Any], options: Sequence[int]
    ) -> tuple[Sequence[float], Sequence[Hashable]]:
        """For each pair of a state and an option's number, the score and the next state."""

    def finish(self, states: Sequence[Any]) -> Sequence[float]:
        """The score for ending the sentence in each state."""


class ContextFeature(Protocol):
    """Depends on what was written before the option too."""

    @property
    def name(self) -> str: ...

    def bind(self, charts: Sequence[Chart]) -> Sequence[Context]: ...
