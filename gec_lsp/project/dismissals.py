"""Dismissed findings. A line holds the format's version, a fingerprint and a note for people."""

import re
from pathlib import Path

from gec_lsp.files.atomic import add_line

PROJECT_DISMISSALS = ".gec-lsp-dismissed.txt"
_VERSION = "v1"


def parse_dismissals(text: str) -> frozenset[str]:
    """The fingerprints. Lines of other versions are passed over, and survive later writes."""
    lines = (line.lower().split() for line in text.splitlines())
    return frozenset(words[1] for words in lines if len(words) > 1 and words[0] == _VERSION)


def dismiss(path: Path, fingerprint: str, note: str) -> None:
    """Raises OSError, DocumentError or ValueError."""
    if not re.fullmatch(r"[0-9a-f]+", fingerprint):
        raise ValueError("that is not the fingerprint of a finding")
    add_line(path, " ".join([_VERSION, fingerprint, *note.split()]))
