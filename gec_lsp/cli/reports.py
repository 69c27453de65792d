"""The forms in which `check` prints its findings."""

import difflib
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

from gec_lsp.checker import Finding
from gec_lsp.cli.terminal import paint, printable
from gec_lsp.explanations import EXPLANATIONS
from gec_lsp.settings import Severity

CONTEXT = 50
"""Characters of the line that are shown on each side of a finding."""


class Entry(NamedTuple):
    """Lines and columns count from 1, columns in code points; the end is exclusive."""

    path: str
    finding: Finding
    severity: Severity
    start: tuple[int, int]
    end: tuple[int, int]
    before: str
    after: str


def locate(
    path: str, text: str, findings: list[Finding], severity: Callable[[Finding], Severity]
) -> list[Entry]:
    # A byte order mark takes no column.
    starts = [int(text.startswith("\ufeff")), *(m.end() for m in re.finditer(r"\r\n?|\n", text))]

    def position(offset: int) -> tuple[int, int]:
        line = max(1, bisect_right(starts, offset))
        return line, offset - starts[line - 1] + 1

    entries = []
    for finding in findings:
        start, end = finding.span
        before = text[start - min(position(start)[1] - 1, CONTEXT + 1) : start]
        after = _first_line(text[end : end + CONTEXT + 1])
        place = position(start), position(end), before, after
        entries.append(Entry(path, finding, severity(finding), *place))
    return entries


def unified_diff(path: str, before: str, after: str) -> Iterator[str]:
    """`patch -p0` applies it. Like patch, it knows only `\\n` as the end of a line."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    # A tab ends a name that has spaces.
    name = f"{path}\t" if " " in path else path
    for line in difflib.unified_diff(old, new, name, name):
        style = {"-": "31", "+": "32", "@": "36"}.get(line[0])
        yield (paint(line.removesuffix("\n"), style or "0")) + "\n"
        if not line.endswith("\n"):
            yield "\\ No newline at end of file\n"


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


def _first_line(text: str) -> str:
    return re.split(r"[\r\n]", text, maxsplit=1)[0]


def _text(entry: Entry) -> str:
    from wcwidth import wcswidth  # Slow to import, and only this report needs it.

    (line, column), finding = entry.start, entry.finding
    style = {Severity.ERROR: "1;31", Severity.WARNING: "1;33"}.get(entry.severity, "1;36")
    marked = _first_line(finding.text)
    before = f"…{entry.before[1:]}" if len(entry.before) > CONTEXT else entry.before
    after = f"{entry.after[:-1]}…" if len(entry.after) > CONTEXT else entry.after
    before, after = printable(before), printable(after) if marked == finding.text else ""
    marked = printable(marked)
    place = paint(f"{printable(entry.path)}:{line}:{column}:", "1")
    underline = " " * wcswidth(before) + paint("^" * max(1, wcswidth(marked)), style)
    return (
        f"{place} {paint(entry.severity, style)}: "
        f"{printable(finding.message)} [{finding.category}]\n"
        f"{line:5} | {before}{paint(marked, style)}{after}\n"
        f"{'':{max(5, len(str(line)))}} | {underline}"
    )


def _github(entry: Entry) -> str:
    def escaped(text: object, special: str) -> str:
        return re.sub(f"[%\r\n{special}]", lambda match: quote(match[0]), str(text))

    level = {Severity.ERROR: "error", Severity.WARNING: "warning"}.get(entry.severity, "notice")
    fields: dict[str, object] = {
        "file": entry.path,
        "line": entry.start[0],
        "endLine": entry.end[0],
    }
    if entry.start[0] == entry.end[0]:  # GitHub takes columns only within one line.
        fields |= {"col": entry.start[1], "endColumn": entry.end[1] - 1}
    fields["title"] = f"gec-lsp ({entry.finding.category})"
    properties = ",".join(f"{key}={escaped(value, ':,')}" for key, value in fields.items())
    return f"::{level} {properties}::{escaped(printable(entry.finding.message), '')}"


def _json(entries: list[Entry]) -> object:
    return [
        {
            "path": entry.path,
            "line": entry.start[0],
            "column": entry.start[1],
            "start": entry.finding.span.start,
            "end": entry.finding.span.end,
            "text": entry.finding.text,
            "replacements": [fix.text for fix in entry.finding.fixes],
            "category": entry.finding.category,
            "message": entry.finding.message,
            "confidence": entry.finding.confidence,
            "severity": entry.severity,
        }
        for entry in entries
    ]


def _sarif(entries: list[Entry]) -> object:
    from importlib.metadata import version  # Slow to import.

    rules = [
        {"id": category, "shortDescription": {"text": explanation.rule}}
        for category, explanation in EXPLANATIONS.items()
    ]
    run = {
        "tool": {"driver": {"name": "gec-lsp", "version": version("gec-lsp"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_sarif_result(entry) for entry in entries],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _sarif_result(entry: Entry) -> dict[str, Any]:
    finding, path = entry.finding, PurePath(entry.path)
    relative = quote(path.as_posix(), errors="surrogateescape")
    artifact = {"uri": Path(path).as_uri() if path.is_absolute() else relative}
    names = "startLine", "startColumn", "endLine", "endColumn"
    region = dict(zip(names, (*entry.start, *entry.end), strict=True))
    replacements = (
        {"deletedRegion": region, "insertedContent": {"text": text}}
        for text in dict.fromkeys(fix.text for fix in finding.fixes)
    )
    # In a SARIF message, brackets make links and braces make placeholders.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[][\\]", r"\\\g<0>", finding.message))
    return {
        "ruleId": finding.category,
        "level": {Severity.ERROR: "error", Severity.WARNING: "warning"}.get(entry.severity, "note"),
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"gec-lsp/v1": finding.fingerprint},
        "fixes": [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
            for replacement in replacements
        ],
        "properties": {"confidence": finding.confidence},
    }


REPORTS: dict[str, Callable[[], Report]] = {
    "text": lambda: _Lines(_text),
    "github": lambda: _Lines(_github),
    "json": lambda: _Json(_json),
    "sarif": lambda: _Json(_sarif),
}
