"""Applies the editor's changes to a text.

A formatter sends thousands at once, each to the result of the one before. So the text is kept as a
list of lines, and a change costs only the lines that it touches.
"""

import re
from collections.abc import Iterable

from lsprotocol import types as lsp

from gec_lsp.files.line_breaks import LINE_BREAK
from gec_lsp.server.positions import index_in_line

Change = lsp.TextDocumentContentChangeEvent

_KEPT_BREAK = re.compile(f"({LINE_BREAK.pattern})")


def apply_changes(text: str, changes: Iterable[Change], encoding: str) -> str:
    # Lines are at the even indexes, and the breaks between them at the odd ones.
    parts = _KEPT_BREAK.split(text)
    for change in changes:
        new = _KEPT_BREAK.split(change.text)
        if not isinstance(change, lsp.TextDocumentContentChangePartial):
            parts = new
            continue
        ends = (_locate(parts, end, encoding) for end in (change.range.start, change.range.end))
        (first, start), (last, end) = sorted(ends)
        new[0] = parts[first][:start] + new[0]
        new[-1] += parts[last][end:]
        parts[first : last + 1] = new
        for line in first + len(new) - 1, first:
            if line and parts[line - 1 : line + 2] == ["\r", "", "\n"]:
                parts[line - 1 : line + 2] = ["\r\n"]
    return "".join(parts)


def _locate(parts: list[str], position: lsp.Position, encoding: str) -> tuple[int, int]:
    """The index of a line in `parts`, and an index in that line."""
    if (line := 2 * position.line) >= len(parts):
        return len(parts) - 1, len(parts[-1])
    return line, index_in_line(parts[line], position.character, encoding)
