"""The two kinds of feature. Search knows nothing else about them."""

from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.candidates.options import Option
from engine.text.sentences import Sentence

Floats = NDArray[np.float64]


class OptionFeature(Protocol):
    """Depends on the sentence and one option. It is asked once per sentence."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def score(self, sentence: Sentence, options: Sequence[Option]) -> Floats:
        """A row per option and a column per name."""


class Context(Protocol):
    """A context feature bound to a sentence. Equal states must score every future alike."""

    @property
    def start(self) -> Hashable: ...

    def extend(
        self, states: Sequence[Any], options: Sequence[Option]
    ) -> Sequence[tuple[float, Hashable]]:
        """For each (state, option) pair, the option's score and the next state."""

    def finish(self, states: Sequence[Any]) -> Sequence[float]:
        """The score for ending the sentence in each state."""


class ContextFeature(Protocol):
    """Depends on what was written before the option too."""

    @property
    def name(self) -> str: ...

    def bind(self, sentence: Sentence) -> Context: ...
