"""Corrections that have been judged, and how they combine."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from engine.suggestions import Category
from engine.text.alignment import TokenEdit


class Proposal(NamedTuple):
    """`category` is the coarse type of edit. `evidence` is as in a `Suggestion`."""

    edits: tuple[TokenEdit, ...]
    alternatives: tuple[TokenEdit, ...]
    category: Category
    confidence: float
    evidence: tuple[tuple[str, float], ...] = ()


class _HasEdits(Protocol):
    @property
    def edits(self) -> tuple[TokenEdit, ...]: ...


_Change = TypeVar("_Change", bound=_HasEdits)


def gap(first: _HasEdits, second: _HasEdits) -> int:
    """The tokens between the two, or less than 0 if they overlap."""
    return max(
        first.edits[0].start - second.edits[-1].end, second.edits[0].start - first.edits[-1].end
    )


def in_order(changes: Iterable[_Change]) -> list[_Change]:
    return sorted(changes, key=lambda change: change.edits[0][:2])


def beside(changes: Sequence[_Change], others: Iterable[_Change]) -> list[_Change]:
    """`changes`, and those of `others` that overlap none of them."""
    return in_order([*changes, *(o for o in others if all(gap(o, c) >= 0 for c in changes))])


def merged(first: Proposal, second: Proposal) -> Proposal:
    """Of two insertions at one place, the first proposal's comes first."""
    weaker, stronger = sorted((first, second), key=lambda proposal: proposal.confidence)
    edits = sorted(first.edits + second.edits, key=lambda edit: edit[:2])
    return weaker._replace(edits=tuple(edits), alternatives=(), category=stronger.category)
