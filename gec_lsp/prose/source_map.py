"""Text that remembers where each of its characters came from. Offsets count code points."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from engine import PLACEHOLDER, Edit, Span


class Run(NamedTuple):
    """`text[start:end]` stands for `source[source_start:source_end]`.

    A literal run is a copy of its source and may be edited. Any other, such as an entity or a
    placeholder, maps only as a whole. Source between two runs is markup.
    """

    start: int
    end: int
    source_start: int
    source_end: int
    literal: bool


@dataclass(frozen=True, slots=True, eq=False)
class MappedText:
    """Text derived from `source`, or the document itself if there is none.

    Maps form a chain, as from a paragraph to its comment to the file. Only the offsets of a
    finding are ever followed along it, so an extra link costs next to nothing.

    Where the text is a quoted string, `escape` takes it and an edit to it. It gives the edit's new
    text as the source must spell it, or None if the source cannot hold the result.
    """

    text: str
    runs: Sequence[Run] = ()
    source: "MappedText | None" = None
    escape: Callable[[str, Edit], str | None] | None = None

    @property
    def document(self) -> str:
        return self.source.document if self.source else self.text

    def run_at(self, offset: int) -> Run:
        return self.runs[bisect_right(self.runs, offset, key=itemgetter(0)) - 1]

    def source_span(self, span: Span) -> Span:
        """The range one link up that covers `span`, which must not be empty."""
        first, last = self.run_at(span.start), self.run_at(span.end - 1)
        return Span(
            first.source_start + (span.start - first.start if first.literal else 0),
            last.source_end - (last.end - span.end if last.literal else 0),
        )

    def document_span(self, span: Span) -> Span:
        """The range of the document that covers `span`, which must not be empty."""
        return self.source.document_span(self.source_span(span)) if self.source else span

    def replacing(self, replacements: Iterable[tuple[int, int, str]]) -> "MappedText":
        """Puts text in place of each (start, end), given in order. Overlaps are passed over."""
        builder, done = MapBuilder(self), 0
        for start, end, text in replacements:
            if start >= done:
                builder.copy(done, start)
                builder.substitute(start, end, text)
                done = end
        if not done:
            return self
        builder.copy(done, len(self.text))
        return builder.build()

    def sub(
        self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
    ) -> "MappedText":
        """Like `re.sub`. A match that `replace` gives back unchanged stays literal."""
        changes = ((match, replace(match)) for match in pattern.finditer(self.text))
        return self.replacing((*match.span(), new) for match, new in changes if new != match[0])

    def lines(self, spans: Iterable[tuple[int, int]]) -> "MappedText":
        """Joins parts of lines with line breaks, as when indentation or a prefix is removed."""
        builder, previous_end = MapBuilder(self), None
        for start, end in spans:
            if previous_end is not None:
                builder.substitute(previous_end, previous_end + 1, "\n")
            builder.copy(start, end)
            previous_end = end
        return builder.build()


class MapBuilder:
    """Puts a `MappedText` together from ranges of its source, taken from left to right."""

    def __init__(self, source: MappedText) -> None:
        self.source = source
        self._pieces: list[str] = []
        self._runs: list[Run] = []
        self._length = 0
        self._last = ""

    def copy(self, start: int, end: int) -> None:
        if start >= end:
            return
        self._append(self.source.text[start:end])
        offset, self._length = self._length, self._length + end - start
        if self._runs and (last := self._runs[-1]).literal and last.source_end == start:
            self._runs[-1] = Run(last.start, self._length, last.source_start, end, True)
        else:
            self._runs.append(Run(offset, self._length, start, end, True))

    def substitute(self, start: int, end: int, text: str) -> None:
        if text:
            self._append(text)
            self._runs.append(Run(self._length, self._length + len(text), start, end, False))
            self._length += len(text)

    def placeholder(self, start: int, end: int) -> None:
        self.substitute(start, end, PLACEHOLDER)

    @property
    def last_character(self) -> str:
        """The last one written that is not white space, or the empty string."""
        return self._last

    def build(self) -> MappedText:
        """Hands over the text so far, and starts a new one."""
        built = MappedText("".join(self._pieces), self._runs, self.source)
        self._pieces, self._runs, self._length, self._last = [], [], 0, ""
        return built

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self._last = text.rstrip()[-1:] or self._last
