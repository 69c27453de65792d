"""Ranges of text and character edits. Every offset counts code points."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Span(NamedTuple):
    """The half-open range `text[start:end]`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces `span` with `text`.

    An insertion has an empty span, and `attach` says which neighbouring character it belongs with.
    That decides its place when markup stands between the two.
    """

    span: Span
    text: str
    attach: Literal["previous", "next"] = "next"

    def shifted(self, offset: int) -> "Edit":
        return Edit(self.span.shifted(offset), self.text, self.attach)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Insertions at one offset keep their order. Raises ValueError if edits overlap."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        if edit.span.start < done:
            raise ValueError(f"edits overlap at offset {edit.span.start}")
        pieces += text[done : edit.span.start], edit.text
        done = edit.span.end
    return "".join(pieces) + text[done:]
