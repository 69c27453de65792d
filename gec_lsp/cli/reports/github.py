"""Annotations for GitHub Actions."""

import os
import re
from urllib.parse import quote

from gec_lsp.cli.reports.entries import Entry
from gec_lsp.cli.terminal import printable
from gec_lsp.project.settings import Severity


def annotation(entry: Entry) -> str:
    def escaped(text: object, special: str) -> str:
        return re.sub(f"[%\r\n{special}]", lambda match: quote(match[0]), str(text))

    level = {Severity.ERROR: "error", Severity.WARNING: "warning"}.get(entry.severity, "notice")
    fields: dict[str, object] = {
        "file": entry.path.replace(os.sep, "/"),
        "line": entry.start[0],
        "endLine": entry.end[0],
    }
    if entry.start[0] == entry.end[0]:  # GitHub takes columns only within one line.
        fields |= {"col": entry.start[1], "endColumn": entry.end[1] - 1}
    fields["title"] = f"gec-lsp ({entry.finding.category})"
    properties = ",".join(f"{key}={escaped(value, ':,')}" for key, value in fields.items())
    return f"::{level} {properties}::{escaped(printable(entry.finding.message), '')}"
