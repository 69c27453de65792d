"""The option: one way to rewrite one span of the source."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from engine.candidates.prefilter import Prefilter
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence


class Option(NamedTuple):
    """Covers tokens `start:end`, at least one, and writes the keys in `target`.

    `scores` holds feature values that only the option's source knows.
    """

    start: int
    end: int
    target: tuple[str, ...]
    edits: tuple[TokenEdit, ...]
    scores: Mapping[str, float]


class Chart(NamedTuple):
    """A sentence and its options. Option number `i` keeps token `i`, so decoding cannot fail."""

    sentence: Sentence
    options: Sequence[Option]
    odds: TagOdds | None = None


class Source(Protocol):
    """Proposes options, and prefilters them if they are many. The collector applies the vetoes."""

    @property
    def name(self) -> str: ...

    @property
    def score_names(self) -> tuple[str, ...]: ...

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterable[Option]: ...


def substitution(position: int, word: str, scores: Mapping[str, float]) -> Option:
    edit = TokenEdit(position, position + 1, (word,))
    return Option(position, position + 1, (word.lower(),), (edit,), scores)
