"""The forms in which `check` prints its findings."""

import json
from collections.abc import Callable
from typing import Protocol

from gec_lsp.cli.reports.diff import unified_diff
from gec_lsp.cli.reports.entries import Entry, locate
from gec_lsp.cli.reports.github import annotation
from gec_lsp.cli.reports.records import records
from gec_lsp.cli.reports.sarif import sarif_log
from gec_lsp.cli.reports.text import excerpt

__all__ = ["REPORTS", "Entry", "Report", "locate", "unified_diff"]


class Report(Protocol):
    def add(self, entries: list[Entry]) -> None: ...

    def close(self) -> None: ...


class _Lines:
    """A report that prints each finding as it comes."""

    def __init__(self, render: Callable[[Entry], str]) -> None:
        self._render = render

    def add(self, entries: list[Entry]) -> None:
        for entry in entries:
            print(self._render(entry), flush=True)

    def close(self) -> None:
        pass


class _Json:
    """A report that is one JSON value, made from all the findings."""

    def __init__(self, build: Callable[[list[Entry]], object]) -> None:
        self._build = build
        self._entries: list[Entry] = []

    def add(self, entries: list[Entry]) -> None:
        self._entries += entries

    def close(self) -> None:
        print(json.dumps(self._build(self._entries), indent=2))


REPORTS: dict[str, Callable[[], Report]] = {
    "text": lambda: _Lines(excerpt),
    "github": lambda: _Lines(annotation),
    "json": lambda: _Json(records),
    "sarif": lambda: _Json(sarif_log),
}
