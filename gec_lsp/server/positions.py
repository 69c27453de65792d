"""The one place where LSP positions and code-point offsets meet.

pygls's own conversion ends lines at form feeds and misplaces columns past a line's end, which
corrupts a document under incremental sync.
"""

from bisect import bisect_right
from functools import cached_property

from lsprotocol import types as lsp

from engine import Span
from gec_lsp.files.line_breaks import LINE_BREAK, line_starts

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_WIDEST_CHARACTER = 4


def index_in_line(line: str, column: int, encoding: str) -> int:
    """Clamps to the end of the line. Inside a character, gives its start."""
    # A character takes at least one unit, so the answer is at most this far along.
    index = min(column, len(line))
    excess = _width(line[:index], encoding) - column
    while excess > 0:
        step = max(1, excess // _WIDEST_CHARACTER)
        excess -= _width(line[index - step : index], encoding)
        index -= step
    return index


def _width(text: str, encoding: str) -> int:
    if text.isascii():
        return len(text)
    codec, unit = _CODECS[encoding]
    # JSON can carry half of a surrogate pair.
    return len(text.encode(codec, "surrogatepass")) // unit


class LineIndex:
    """Positions in one version of a text, in the negotiated encoding."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text, self.encoding = text, encoding
        self._last = 0, lsp.Position(0, 0)

    @cached_property
    def _starts(self) -> list[int]:
        return line_starts(self.text)

    def offset(self, position: lsp.Position) -> int:
        """Clamps to the end of the line or text. Inside a character, gives its start."""
        if position.line >= len(self._starts):
            return len(self.text)
        start = self._starts[position.line]
        line = LINE_BREAK.split(self.text[start : start + position.character], maxsplit=1)[0]
        return start + index_in_line(line, position.character, self.encoding)

    def position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._starts, offset) - 1
        known, position = self._last
        # Going on from the last answer keeps a very long line with many findings linear.
        if position.line != line or known > offset:
            known, position = self._starts[line], lsp.Position(line, 0)
        width = _width(self.text[known:offset], self.encoding)
        position = lsp.Position(line, position.character + width)
        self._last = offset, position
        return position

    def span(self, where: lsp.Range) -> Span:
        return Span(*sorted((self.offset(where.start), self.offset(where.end))))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self.position(span.start), self.position(span.end))
