"""The baseline: the findings that a project has put off, so that only new ones fail a check.

A line holds the format's version, a file, a fingerprint and a note for people. Lines are sorted and
hold no line numbers, so work on different files merges without conflict.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from gec_lsp.checking.findings import Finding
from gec_lsp.files.atomic import update

BASELINE = ".gec-lsp-baseline.txt"
_HEADER = "# Findings that `gec-lsp check` holds back. `gec-lsp baseline` writes this file."
_LINE = re.compile(r"\s*v1\s+(\S+)\s+([0-9a-f]{16})\b", re.IGNORECASE)
_LATER_VERSION = re.compile(r"v\d+ ")
_ESCAPED = re.compile(r"[%\s\0-\x1f\udc80-\udcff]")


# Each folder's project reads the file, and they share one parse.
@lru_cache(maxsize=4)
def fingerprints_by_file(text: str) -> Mapping[str, tuple[str, ...]]:
    """Files are named from the baseline's folder. Other lines are passed over."""
    found: dict[str, list[str]] = {}
    for line in filter(None, map(_LINE.match, text.splitlines())):
        found.setdefault(_name(line), []).append(line[2].lower())
    return {name: tuple(fingerprints) for name, fingerprints in found.items()}


def write_baseline(
    path: Path, findings: Mapping[str, Iterable[Finding]], is_outdated: Callable[[str], bool]
) -> None:
    """Records the findings of these files, and drops the lines of outdated ones.

    The lines of all other files stay, and so do those of a later format. Raises OSError or
    DocumentError.
    """

    def stays(line: str) -> bool:
        if entry := _LINE.match(line):
            return (name := _name(entry)) not in findings and not is_outdated(name)
        return bool(_LATER_VERSION.match(line))

    def change(text: str) -> str:
        lines = list(filter(stays, text.splitlines()))
        lines += (_line(name, finding) for name, each in findings.items() for finding in each)
        return "".join(f"{line}\n" for line in [_HEADER, *sorted(lines)])

    update(path, change)


def _name(line: re.Match[str]) -> str:
    return unquote(line[1], errors="surrogateescape")


def _line(name: str, finding: Finding) -> str:
    escaped = _ESCAPED.sub(lambda match: quote(match[0], errors="surrogateescape"), name)
    return " ".join(["v1", escaped, finding.fingerprint, finding.category, *finding.text.split()])
