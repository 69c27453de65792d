"""The places in a correct sentence where an error could be made."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from engine.tagger.tags import Words
from engine.text.alignment import TokenEdit


class Sentence(NamedTuple):
    words: Sequence[str]
    keys: Words
    # Parts of speech, which are empty for function words and wherever they are in doubt.
    tags: Sequence[str]


class Error(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def rate(self) -> float:
        """How often a writer makes the error, given the opportunity, at an intensity of 1."""

    def make(self, sentence: Sentence, position: int, draw: Random, /) -> Sequence[TokenEdit]:
        """Edits that corrupt the sentence together, or none if they cannot be made after all.

        Their words are keys, unless the error is their case.
        """


class Replacement(NamedTuple):
    """One of `wrong` is written for the tokens from `start` to `end`, counted from a position."""

    kind: str
    rate: float
    wrong: Sequence[Words]
    start: int = 0
    end: int = 1

    def make(self, sentence: Sentence, position: int, draw: Random) -> Sequence[TokenEdit]:
        return [TokenEdit(position + self.start, position + self.end, draw.choice(self.wrong))]


class Computed(NamedTuple):
    """An error whose words are worked out only if it is chosen."""

    kind: str
    rate: float
    make: Callable[[Sentence, int, Random], Sequence[TokenEdit]]


Opportunity = tuple[Error, int]
Generator = Callable[[Sentence], Iterable[Opportunity]]


def singly(words: Iterable[str]) -> list[Words]:
    return [(word,) for word in words]
