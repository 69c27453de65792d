"""The forms in which `check` prints its findings."""

import json
from collections.abc import Callable
from typing import Protocol

from gec_lsp.cli.reports.diff import Diff
from gec_lsp.cli.reports.entries import Entry, locate
from gec_lsp.cli.reports.github import Annotations
from gec_lsp.cli.reports.records import records
from gec_lsp.cli.reports.sarif import sarif_log
from gec_lsp.cli.reports.text import excerpt

__all__ = ["REPORTS", "Diff", "Entry", "Report", "excerpt", "locate"]


class Report(Protocol):
    def add(self, entries: list[Entry]) -> None: ...

    def close(self) -> list[str]:
        """Ends the report, and returns the lines that the run's summary needs about it."""


class _Text:
    """A report that prints each finding as it comes."""

    def add(self, entries: list[Entry]) -> None:
        for entry in entries:
            print(excerpt(entry), flush=True)

    def close(self) -> list[str]:
        return []


class _Json:
    """A report that is one JSON value, made from all the findings."""

    def __init__(self, build: Callable[[list[Entry]], object]) -> None:
        self._build = build
        self._entries: list[Entry] = []

    def add(self, entries: list[Entry]) -> None:
        self._entries += entries

    def close(self) -> list[str]:
        print(json.dumps(self._build(self._entries), indent=2))
        return []


REPORTS: dict[str, Callable[[], Report]] = {
    "text": _Text,
    "github": Annotations,
    "json": lambda: _Json(records),
    "sarif": lambda: _Json(sarif_log),
}
