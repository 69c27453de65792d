"""Lines with their offsets, for the formats whose structure is in their layout."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gec_lsp.prose.source_map import MappedText

BULLET = re.compile(r"(?:[-*+•‣–]|\(?(?:\d{1,3}|[a-z#])[.)]|\[\d+\])\s+(?:\[[ xX]\]\s+)?")
RULE = re.compile(r"([-=~*_#^+/])(?: ?\1){2,}+|==")
COLUMNS = re.compile(r"[^\s.!?:](?: {3}| {0,2}\t)[ \t]*+\S|^\|.*\||[\u2500-\u257f]| \| .* \| ")


class Line(NamedTuple):
    """`text` has no white space at its ends. It begins at offset `start`, in column `indent`."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        """The rest of the line after a prefix, with the prefix counted as indentation."""
        rest = self.text[length:].lstrip()
        skipped = len(self.text) - len(rest)
        return Line(rest, self.start + skipped, self.indent + skipped)


class LineFinder:
    """Finds the next line with a given text without scanning, so unclosed blocks cost nothing."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._indexes: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            self._indexes[text].append(index)

    def after(self, index: int, text: str) -> int | None:
        indexes = self._indexes[text]
        later = bisect_right(indexes, index)
        return indexes[later] if later < len(indexes) else None


def split_lines(text: str, start: int = 0, end: int | None = None) -> list[Line]:
    lines = []
    for raw in text[start:end].split("\n"):
        margin = raw[: len(raw) - len(raw.lstrip())]
        lines.append(Line(raw.strip(), start + len(margin), len(margin.expandtabs())))
        start += len(raw) + 1
    return lines


def join_lines(source: MappedText, lines: Sequence[Line]) -> MappedText:
    return source.lines((line.start, line.end) for line in lines if line.text)


def line_end(text: str, offset: int, limit: int | None = None) -> int:
    """Where the line that holds `offset` ends, or `limit` if that comes first."""
    limit = len(text) if limit is None else limit
    end = text.find("\n", offset, limit)
    return limit if end < 0 else end


def paragraph_end(text: str, offset: int) -> int:
    end = text.find("\n\n", offset)
    return len(text) if end < 0 else end


def next_character(text: str, offset: int, markup: str | None = None) -> str:
    """The first one near `offset` that is not white space, or not in `markup` if that is given."""
    return text[offset : offset + 80].lstrip(markup)[:1]


def end_of_indented(lines: Sequence[Line], index: int, indent: int) -> int:
    """The first line from `index` on that has text and is not indented beyond `indent`."""
    while index < len(lines) and (not lines[index].text or lines[index].indent > indent):
        index += 1
    return index


def end_of_paragraph(lines: Sequence[Line], index: int) -> int:
    while index < len(lines) and lines[index].text:
        index += 1
    return index
