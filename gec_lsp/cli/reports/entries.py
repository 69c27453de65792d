"""A finding with its place in lines and columns, and the text around it."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from gec_lsp.checking.checker import Finding
from gec_lsp.checking.options import Severity
from gec_lsp.files.line_breaks import LINE_BREAK, line_starts

CONTEXT = 50
"""Characters of the line that are shown on each side of a finding."""
_MANUAL = " This fix is not made automatically."


class Entry(NamedTuple):
    """Lines and columns count from 1, columns in code points; the end is exclusive."""

    path: str
    finding: Finding
    severity: Severity
    start: tuple[int, int]
    end: tuple[int, int]
    before: str
    after: str

    @property
    def message(self) -> str:
        return self.finding.message + _MANUAL * bool(self.finding.manual_fixes)


def locate(
    path: str, text: str, findings: list[Finding], severity: Callable[[Finding], Severity]
) -> list[Entry]:
    # A byte order mark takes no column.
    starts = [int(text.startswith("\ufeff")), *line_starts(text)[1:]]

    def position(offset: int) -> tuple[int, int]:
        line = max(1, bisect_right(starts, offset))
        return line, offset - starts[line - 1] + 1

    entries = []
    for finding in findings:
        start, end = finding.span
        before = text[start - min(position(start)[1] - 1, CONTEXT + 1) : start]
        after = first_line(text[end : end + CONTEXT + 1])
        place = position(start), position(end), before, after
        entries.append(Entry(path, finding, severity(finding), *place))
    return entries


def first_line(text: str) -> str:
    return LINE_BREAK.split(text, maxsplit=1)[0]
