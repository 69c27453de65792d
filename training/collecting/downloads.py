"""Fetches a file, and turns it into the lines of a corpus."""

import hashlib
import re
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

from training.collecting.folder import write_lines
from training.collecting.sources import Download
from training.data.readers import numbered_lines
from training.errors import TrainingError

LINES = "lines.txt"
NOTICE = "copyright.txt"
_TIMEOUT = 60
_SCOWL_LIST = re.compile(r"[^/]+/final/([\w-]+)\.(\d+)")
# Larger sizes are mostly strings that no dictionary has.
_LARGEST_SCOWL_SIZE = 80


def _text(file: Path) -> Iterator[str]:
    return (" ".join(line.split()) for _, line in numbered_lines(file) if line.strip())


def _rows(file: Path, *columns: str) -> Iterator[list[str]]:
    for number, line in numbered_lines(file):
        row = [cell.strip() for cell in line.split("\t")]
        if any(row):
            if len(row) < len(columns):
                raise TrainingError(f"line {number}: expected {'<tab>'.join(columns)}")
            yield row[: len(columns)]


def _tatoeba(file: Path) -> Iterator[str]:
    return (text for _, code, text in _rows(file, "ID", "LANGUAGE", "TEXT") if code == "eng")


def _toefl_spell(file: Path) -> Iterator[str]:
    """Type M is a single word that is none."""
    rows = _rows(file, "FILE", "SPAN", "MISSPELLING", "TYPE", "CORRECTION")
    return (f"{wrong}\t{right}" for _, _, wrong, kind, right in rows if kind == "M" and right)


def _members(archive: Path) -> dict[str, str]:
    """Read in memory, so that no name in the archive decides where anything is written."""
    with tarfile.open(archive) as tar:
        return {
            member.name: file.read().decode("latin-1")
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }


def _scowl(archive: Path) -> Iterator[str]:
    for name, text in sorted(_members(archive).items()):
        if (found := _SCOWL_LIST.fullmatch(name)) and int(found[2]) <= _LARGEST_SCOWL_SIZE:
            yield from (f"{word}\t{found[1]}\t{found[2]}" for word in text.split())


def _scowl_notice(archive: Path) -> str:
    for name, text in _members(archive).items():
        if PurePosixPath(name).parts[1:] == ("Copyright",):
            return text
    raise TrainingError("the archive has no Copyright file, which must go with the words")


class Format(NamedTuple):
    """`kind` is that of the corpus."""

    kind: str
    lines: Callable[[Path], Iterator[str]]
    notice: Callable[[Path], str] | None = None


FORMATS = {
    "text": Format("text", _text),
    "tatoeba": Format("text", _tatoeba),
    "scowl": Format("words", _scowl, _scowl_notice),
    "toefl-spell": Format("misspellings", _toefl_spell),
}


def download(output: Path, source: Download) -> None:
    """A stage that writes LINES, and NOTICE if the format has one."""
    # Reading it whole, unlike reading in blocks, fails if the connection ends early.
    with urlopen(source.url, timeout=_TIMEOUT) as response:
        content = response.read()
    digest = hashlib.sha256(content).hexdigest()
    if source.sha256 and digest != source.sha256.lower():
        raise TrainingError(f"its SHA-256 is {digest}, but the list says {source.sha256}")
    file = output / f"download{PurePosixPath(urlsplit(source.url).path).suffix}"
    file.write_bytes(content)
    form = FORMATS[source.format]
    if not (lines := list(form.lines(file))):
        raise TrainingError(f"it holds nothing in the format {source.format}")
    write_lines(output / LINES, lines)
    if form.notice:
        write_lines(output / NOTICE, form.notice(file).splitlines())
    file.unlink()
