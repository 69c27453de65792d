"""Keeps documents' results on disk, so that an unchanged one costs neither the model nor a check.

An entry is one compressed file, named by its key, in one of `_SHARDS` folders. It is written under
another name and renamed, so parallel runs need no lock. Whatever goes wrong counts as a miss.
"""

import json
import os
import re
import sys
import zlib
from contextlib import suppress
from dataclasses import asdict, fields
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import engine
import gec_lsp
from engine import Edit, Fix, Span
from gec_lsp.checking.checker import Review
from gec_lsp.checking.findings import Finding
from gec_lsp.checking.fingerprints import Context
from gec_lsp.checking.options import CheckOptions, Severity
from gec_lsp.checking.reading import Obstacle, Unread
from gec_lsp.files.atomic import cache_folder

MOST_BYTES = 64 << 20
_SHARDS = 64
"""Each has its share of the space, so a write looks at few other entries."""
_BLOCK_BYTES = 4096
"""What even the smallest file takes on a disk."""
_WORD = re.compile(r"(\w+)")


class ResultCache:
    """The results of one installation, with one model on one device."""

    def __init__(self, model: str | None, device: str) -> None:
        self._folder = cache_folder() / "results"
        self._program = _digest(_installation(), _bundle(model), device)

    def get(self, text: str, format: str, options: CheckOptions) -> Review | None:
        path = self._path(text, format, options)
        try:
            # zlib's checksum finds damage, and the name finds a file in the wrong place.
            name, stored = json.loads(zlib.decompress(path.read_bytes()))
            review = _decode(stored, text) if name == path.name else None
        except (OSError, zlib.error, ValueError, TypeError, LookupError):
            return None
        with suppress(OSError):
            os.utime(path)  # The entries that were used longest ago are dropped first.
        return review

    def put(self, text: str, format: str, options: CheckOptions, review: Review) -> None:
        if format == "gitcommit":
            return  # How it is read depends on git's settings too, and it is seldom checked twice.
        if any(each.obstacle is Obstacle.FAILED for each in review.unread):
            return  # The failure may pass, and each run should log it.
        path = self._path(text, format, options)
        draft = path.with_name(f"{os.urandom(8).hex()}.tmp")
        data = zlib.compress(json.dumps([path.name, _encode(review, text)]).encode())
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
        with suppress(OSError):
            _trim(path.parent)

    def _path(self, text: str, format: str, options: CheckOptions) -> Path:
        key = _digest(self._program, format, _settings(options), text)
        return self._folder / str(int(key, 16) % _SHARDS) / key


def _trim(shard: Path) -> None:
    """A draft that a killed run left behind goes in its turn, like any entry."""
    entries = [(entry.stat(), entry) for entry in os.scandir(shard)]
    room = MOST_BYTES // _SHARDS
    for status, entry in sorted(entries, key=lambda each: -each[0].st_mtime_ns):
        if (size := max(status.st_size, _BLOCK_BYTES)) <= room:
            room -= size
        else:
            Path(entry).unlink(missing_ok=True)


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()


@lru_cache(maxsize=8)
def _settings(options: CheckOptions) -> str:
    values = (getattr(options, field.name) for field in fields(options) if field.compare)
    return _digest(*(sorted(v) if isinstance(v, frozenset) else v for v in values))


def _installation() -> list[object]:
    """The versions of Python and of every package, and our own files with the shipped model.

    The files count since every commit between two releases has the same version.
    """
    found: list[object] = [sys.version]
    for folder in sys.path:
        with suppress(OSError):
            found += sorted(path.name for path in Path(folder).glob("*.dist-info"))
    for package in engine, gec_lsp:
        for folder, below, names in os.walk(package.__path__[0]):
            below[:] = sorted(set(below) - {"__pycache__"})
            found += (_stamp(f"{folder}/{name}") for name in sorted(names))
    return found


def _bundle(model: str | None) -> list[object]:
    if model is None:
        return []
    folder = Path(model).absolute()
    with suppress(OSError):
        # The manifest holds the checksums of the other files.
        return [(folder / "manifest.json").read_bytes(), *map(_stamp, sorted(folder.iterdir()))]
    return [folder]  # Such a model cannot be loaded, so nothing is ever stored under this key.


def _stamp(path: Path | str) -> object:
    with suppress(OSError):
        status = os.stat(path)  # noqa: PTH116 - several times faster
        return path, status.st_size, status.st_mtime_ns
    return path


def _encode(review: Review, text: str) -> object:
    findings = [
        (finding.sentence, _without_words(asdict(finding), finding.sentence.of(text)))
        for finding in review.findings
    ]
    return findings, review.unread, review.checked


def _decode(stored: Any, text: str) -> Review:
    findings, unread, checked = stored
    return Review(
        [_finding(_with_words(values, Span(*sentence).of(text))) for sentence, values in findings],
        [Unread(Span(*span), Obstacle(obstacle)) for span, obstacle in unread],
        checked,
    )


def _finding(values: dict[str, Any]) -> Finding:
    def fix(text: str, edits: list[dict[str, Any]]) -> Fix:
        return Fix(text, tuple(Edit(Span(*edit.pop("span")), **edit) for edit in edits))

    values |= {
        "span": Span(*values["span"]),
        "sentence": Span(*values["sentence"]),
        "fixes": tuple(fix(**each) for each in values["fixes"]),
        "manual_fixes": tuple(fix(**each) for each in values["manual_fixes"]),
        "context": Context(*values["context"]),
        "severity": values["severity"] and Severity(values["severity"]),
    }
    return Finding(**values)


def _without_words(value: Any, sentence: str) -> Any:
    """In every string, each word that the sentence has gives way to its place there."""
    if isinstance(value, str):
        places = ((piece, sentence.find(piece)) for piece in _WORD.split(value) if piece)
        return {"": [piece if at < 0 else (at, at + len(piece)) for piece, at in places]}
    if isinstance(value, dict):
        return {key: _without_words(each, sentence) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_without_words(each, sentence) for each in value]
    return value


def _with_words(value: Any, sentence: str) -> Any:
    if isinstance(value, dict) and "" in value:
        return "".join(p if isinstance(p, str) else sentence[p[0] : p[1]] for p in value[""])
    if isinstance(value, dict):
        return {key: _with_words(each, sentence) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_words(each, sentence) for each in value]
    return value
