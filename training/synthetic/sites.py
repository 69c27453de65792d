"""The places in a correct sentence where an error could be made."""

from collections.abc import Callable, Iterable, Sequence

from engine.lexicon.entries import Lexicon
from engine.tagger.tags import Words

# (rate, start, end, ways): about `rate` of the time, a writer puts one of `ways` for the keys
# `start:end`. Its words are keys, unless the error is their case. A sentence has some 200 sites,
# so they are plain tuples.
Site = tuple[float, int, int, Sequence[Words]]
# From a sentence's words as written, and their keys.
Generator = Callable[[Sequence[str], Words], Iterable[Site]]

_LONGEST_WORD = 20


def singly(words: Iterable[str]) -> list[Words]:
    return [(word,) for word in words]


def common_words(lexicon: Lexicon) -> frozenset[str]:
    """A set answers many times faster than the lexicon's file."""
    return frozenset(word for n in range(_LONGEST_WORD) for word in lexicon.common_words(n))
