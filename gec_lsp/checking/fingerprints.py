"""Recognises a finding again, after the text has moved or the model has changed.

Users' dismissals and baselines hold fingerprints, so the way that one is made must never change.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from engine import Category, Span, split_tokens

_NEIGHBOURS = 2
"""Words on each side that a fingerprint covers."""
_DRIFT = 2
"""Tokens by which another model may have put each end of the same finding elsewhere."""
_CATEGORIES = frozenset(Category)


class Context(NamedTuple):
    """A few words of prose around a finding, and its place among them."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, sentence: str, span: Span) -> "Context":
        reach = _NEIGHBOURS + _DRIFT
        before, after = sentence[: span.start], sentence[span.end :]
        earlier, later = before.rsplit(None, reach)[:-reach], after.split(None, reach)[reach:]
        first, last = sum(map(len, earlier)), len(sentence) - sum(map(len, later))
        return cls(sentence[first:last], span.start - first, span.end - first)


def fingerprint(category: str, context: Context) -> str:
    return _digest(category, _words(*context))


def equivalents(category: str, context: Context) -> Iterator[str]:
    """The fingerprints that any model could have given to the same error, this one's first.

    Those have any category and an overlapping span. A house rule owes nothing to the model.
    """
    yield fingerprint(category, context)
    if category not in _CATEGORIES:
        return
    text, start, end = context
    tokens = split_tokens(text)
    inside = [i for i, token in enumerate(tokens) if token.start < end and start < token.end]
    if not inside:
        return
    first, last = inside[0], inside[-1]
    starts = tokens[max(0, first - _DRIFT) : min(first + _DRIFT, last) + 1]
    ends = tokens[max(first, last - _DRIFT) : last + _DRIFT + 1]
    for span in ((a.start, b.end) for a in starts for b in ends if a.start < b.end):
        words = _words(text, *span)
        yield from (_digest(other, words) for other in Category)


@lru_cache(maxsize=10_000)
def is_among(category: str, context: Context, fingerprints: frozenset[str]) -> bool:
    return bool(fingerprints) and not fingerprints.isdisjoint(equivalents(category, context))


def _words(text: str, start: int, end: int) -> str:
    before, after = text[:start].split()[-_NEIGHBOURS:], text[end:].split()[:_NEIGHBOURS]
    return "\n".join(map(" ".join, (before, text[start:end].split(), after)))


def _digest(category: str, words: str) -> str:
    return sha256(f"{category}\n{words}".encode()).hexdigest()[:16]
