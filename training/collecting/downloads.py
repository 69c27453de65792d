"""Fetches a file, and turns it into the lines of a corpus."""

import gzip
import hashlib
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

from training.collecting.cspell import cspell_words
from training.collecting.folder import write_lines
from training.collecting.packages import PACKAGE_SCHEME, package_archive
from training.collecting.sources import Download
from training.data.readers import numbered_lines
from training.errors import TrainingError

LINES = "lines.txt"
NOTICE = "copyright.txt"
_TIMEOUT = 60
_SCOWL_LIST = re.compile(r"[^/]+/final/([\w-]+)\.(\d+)")
# Larger sizes are mostly strings that no dictionary has.
_LARGEST_SCOWL_SIZE = 80
_CSPELL_LIST = re.compile(r"package/dict/[^/]+\.(txt|trie)(\.gz)?")
# On SCOWL's scale. The packed lists are far larger than the plain ones, and nobody has read them.
_CSPELL_SIZES = {"txt": 70, "trie": 80}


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


def _members(archive: Path) -> dict[str, bytes]:
    """Read in memory, so that no name in the archive decides where anything is written."""
    with tarfile.open(archive) as tar:
        return {
            member.name: file.read()
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }


def _scowl(archive: Path) -> Iterator[str]:
    for name, content in sorted(_members(archive).items()):
        if (found := _SCOWL_LIST.fullmatch(name)) and int(found[2]) <= _LARGEST_SCOWL_SIZE:
            words = content.decode("latin-1").split()
            yield from (f"{word}\t{found[1]}\t{found[2]}" for word in words)


def _cspell(archive: Path) -> Iterator[str]:
    for name, content in sorted(_members(archive).items()):
        if found := _CSPELL_LIST.fullmatch(name):
            words = cspell_words((gzip.decompress(content) if found[2] else content).decode())
            yield from (f"{word}\ttechnical-terms\t{_CSPELL_SIZES[found[1]]}" for word in words)


def _notice(file: str, encoding: str, archive: Path) -> str:
    for name, content in _members(archive).items():
        if PurePosixPath(name).parts[1:] == (file,):
            return content.decode(encoding)
    raise TrainingError(f"the archive has no {file} file, which must go with the words")


def _wheel_lines(wheel: Path, ending: str) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.endswith(ending)]
        return [line for name in names for line in archive.read(name).decode().splitlines()]


def _codespell(wheel: Path) -> Iterator[str]:
    """A line is "WRONG->RIGHT", or has several corrections with a comma after each."""
    for line in _wheel_lines(wheel, "/data/dictionary.txt"):
        wrong, _, corrections = line.partition("->")
        for right in filter(None, map(str.strip, corrections.split(","))):
            yield f"{wrong}\t{right}"


def _codespell_notice(wheel: Path) -> str:
    """The dictionary has a licence of its own, which only the package's description states."""
    lines = _wheel_lines(wheel, ".dist-info/METADATA")
    if terms := [line for line in lines if "dictionary.txt" in line and "License" in line]:
        return "\n".join(["From the description of the codespell package:", "", *terms])
    raise TrainingError("the package does not state the licence of its dictionary")


class Format(NamedTuple):
    """`kind` is that of the corpus."""

    kind: str
    lines: Callable[[Path], Iterator[str]]
    notice: Callable[[Path], str] | None = None


FORMATS = {
    "text": Format("text", _text),
    "tatoeba": Format("text", _tatoeba),
    "scowl": Format("words", _scowl, partial(_notice, "Copyright", "latin-1")),
    "cspell": Format("words", _cspell, partial(_notice, "LICENSE", "utf-8")),
    "codespell": Format("misspellings", _codespell, _codespell_notice),
    "toefl-spell": Format("misspellings", _toefl_spell),
}


def _fetch(url: str) -> bytes:
    if url.startswith(PACKAGE_SCHEME):
        return package_archive(url)
    # Reading it whole, unlike reading in blocks, fails if the connection ends early.
    with urlopen(url, timeout=_TIMEOUT) as response:
        return bytes(response.read())


def download(output: Path, source: Download) -> None:
    """A stage that writes LINES, and NOTICE if the format has one."""
    content = _fetch(source.url)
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
