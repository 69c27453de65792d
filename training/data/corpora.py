"""`corpora.toml`, the only way that data comes in."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from training.errors import TrainingError

PAIR_KINDS = ("pairs", "parallel", "m2", "lang8", "documents")
KINDS = ("text", *PAIR_KINDS, "words", "misspellings")
ROLES = ("train", "tune", "test")
_TYPES = {
    **dict.fromkeys(("name", "kind", "path", "role", "licence", "about"), str),
    "targets": list,
    "edited": bool,
    "complete": bool,
    "tokenized": bool,
    "size": int,
}


@dataclass(frozen=True)
class Corpus:
    """`edited` text is taken to be free of errors. `targets` are a parallel corpus's references.

    In `complete` pairs every error is corrected, so an untouched word is right.
    """

    name: str
    kind: str
    path: Path
    targets: tuple[Path, ...] = ()
    role: str = "train"
    edited: bool = True
    tokenized: bool = False
    complete: bool = False
    # No model depends on it, so it is no part of a stage's key.
    licence: str = field(default="not stated", compare=False)


def read_corpora(folder: Path) -> list[Corpus]:
    listing = folder / "corpora.toml"
    try:
        tables = tomllib.loads(listing.read_text(encoding="utf-8-sig")).get("corpus")
    except OSError as error:
        raise TrainingError(f"{listing}: {error.strerror}. See docs/training.md.") from error
    except ValueError as error:
        raise TrainingError(f"{listing}: {error}") from error
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise TrainingError(f"{listing}: each corpus needs a [[corpus]] table")
    corpora = []
    for number, table in enumerate(tables, 1):
        try:
            corpora.append(_corpus(folder, table))
        except ValueError as error:
            raise TrainingError(
                f"{listing}: corpus {table.get('name', number)}: {error}"
            ) from error
    for name, count in Counter(corpus.name for corpus in corpora).items():
        if count > 1:
            raise TrainingError(f"{listing}: {count} corpora are named {name}")
    return corpora


def read_folders(folders: Sequence[Path]) -> list[Corpus]:
    """The corpora of several folders, as if one file listed them."""
    corpora = []
    homes: dict[str, Path] = {}
    for folder in folders:
        for corpus in read_corpora(folder):
            if corpus.name in homes:
                raise TrainingError(
                    f"{homes[corpus.name]} and {folder} both have a corpus named {corpus.name}"
                )
            homes[corpus.name] = folder
            corpora.append(corpus)
    return corpora


def credited_folder(folders: Sequence[Path]) -> Path:
    """The folder whose SOURCES.md goes into the bundle, which has room for only one."""
    first, *others = [f for f in folders if (f / "SOURCES.md").is_file()] or folders[:1]
    if others:
        raise TrainingError(
            f"{first} and {others[0]} both have a SOURCES.md. Rename one to NAME-copyright.txt, "
            "beside its corpus NAME."
        )
    return first


def _corpus(folder: Path, table: dict[str, Any]) -> Corpus:
    for key, value in table.items():
        if key not in _TYPES:
            raise ValueError(f"unknown key {key!r}; the keys are {', '.join(_TYPES)}")
        if not isinstance(value, _TYPES[key]):
            raise ValueError(f"{key} must be of type {_TYPES[key].__name__}")
    for key in "name", "kind", "path":
        if key not in table:
            raise ValueError(f"{key} is missing")
    kind, role = table["kind"].lower(), table.get("role", "train").lower()
    for key, value, allowed in ("kind", kind, KINDS), ("role", role, ROLES):
        if value not in allowed:
            raise ValueError(f"{key} is {value!r}, but must be one of {', '.join(allowed)}")
    if (kind == "parallel") != bool(table.get("targets")):
        raise ValueError("a parallel corpus, and no other, needs a list of targets")
    path, *targets = (folder / str(name) for name in (table["path"], *table.get("targets", ())))
    for file in path, *targets:
        if not file.is_file():
            raise ValueError(f"{file} is not a file")
    optional = {key: table[key] for key in ("edited", "licence") if key in table}
    tokenized = table.get("tokenized", kind in ("m2", "lang8"))
    complete = table.get("complete", kind == "documents" or table["name"].endswith("-labelled"))
    return Corpus(
        table["name"],
        kind,
        path,
        tuple(targets),
        role,
        tokenized=tokenized,
        complete=complete,
        **optional,
    )


def for_training(corpora: Iterable[Corpus], *kinds: str) -> list[Corpus]:
    return [corpus for corpus in corpora if corpus.role == "train" and corpus.kind in kinds]
