"""Annotations for GitHub Actions, as workflow commands."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from gec_lsp.checking.options import Severity
from gec_lsp.cli.projects import absolute
from gec_lsp.cli.reports.entries import Entry
from gec_lsp.cli.terminal import counted, printable
from gec_lsp.project.folders import is_repository, up_to_repository

MOST_OF_A_LEVEL = 10
"""GitHub shows no more of one step's annotations, and the log would not say where the rest are."""
LONGEST_MESSAGE = 4096


class Annotations:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        top = up_to_repository(Path.cwd())[-1]
        self._top = top if is_repository(top) else Path.cwd()

    def add(self, entries: list[Entry]) -> None:
        levels = {Severity.ERROR: "error", Severity.WARNING: "warning"}
        for entry in entries:
            self._counts[level := levels.get(entry.severity, "notice")] += 1
            shown = self._counts[level] <= MOST_OF_A_LEVEL
            render = _annotation if shown else _log_line
            print(render(entry, level, self._name(entry.path)), flush=True)

    def close(self) -> list[str]:
        if not (rest := sum(max(0, n - MOST_OF_A_LEVEL) for n in self._counts.values())):
            return []
        return [
            f"GitHub shows only {MOST_OF_A_LEVEL} annotations of each level, so "
            f"{counted(rest, 'finding')} got a plain line in the log and no annotation."
        ]

    def _name(self, name: str) -> str:
        """GitHub names a file from the top of the repository, whatever the working folder."""
        path = absolute(name)
        inside = name != "-" and path.is_relative_to(self._top)
        return (path.relative_to(self._top) if inside else Path(name)).as_posix()


def _annotation(entry: Entry, level: str, name: str) -> str:
    def escaped(text: object, special: str) -> str:
        return re.sub(f"[%\r\n{special}]", lambda match: quote(match[0]), str(text))

    fields: dict[str, object] = {"file": name, "line": entry.start[0], "endLine": entry.end[0]}
    if entry.start[0] == entry.end[0]:  # GitHub takes columns only within one line.
        fields |= {"col": entry.start[1], "endColumn": entry.end[1] - 1}
    fields["title"] = f"gec-lsp ({entry.finding.category})"
    properties = ",".join(f"{key}={escaped(value, ':,')}" for key, value in fields.items())
    message = printable(entry.message)[:LONGEST_MESSAGE]
    return f"::{level} {properties}::{escaped(message, '')}"


def _log_line(entry: Entry, level: str, name: str) -> str:
    """A command starts a line with `::`, or in its old form has `##[` anywhere."""
    line = f"{level}: {name}:{entry.start[0]}:{entry.start[1]}: {entry.message}"
    return printable(line).replace("##[", "## [")
