"""A KenLM language model that scores in natural logarithms."""

import math
from collections.abc import Hashable, Iterable
from pathlib import Path

import kenlm

END = "</s>"
_LN_10 = math.log(10)


class NgramModel:
    """A state holds only the history that can still matter, so equal states may be merged."""

    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.load_method = kenlm.LoadMethod.LAZY
        config.show_progress = False
        self._model = kenlm.Model(str(path), config)
        self.start: Hashable = kenlm.State()
        self._model.BeginSentenceWrite(self.start)

    def extend(self, state: Hashable, words: Iterable[str]) -> tuple[float, Hashable]:
        total = 0.0
        for word in words:
            before, state = state, kenlm.State()
            total += self._model.BaseScore(before, word, state)
        return total * _LN_10, state
