"""The list of sources that `gather` fetches."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import cattrs

from training.errors import TrainingError

PUBLIC_SOURCES = Path(__file__).with_name("sources.toml")
# The corpora that repositories make begin with this.
DOCS = "docs"


@dataclass(frozen=True)
class Repository:
    """A field that is not compared plays no part in fetching, so a change to it costs nothing."""

    name: str = field(compare=False)
    commit: str
    licence: str = field(compare=False)
    url: str = ""
    role: Literal["train", "tune", "test"] = field(default="train", compare=False)
    edited: bool = field(default=False, compare=False)
    exclude: tuple[str, ...] = ()
    marker: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9a-fA-F]{7,64}", self.commit):
            raise ValueError(f"commit is {self.commit!r}, but must be 7 or more hexadecimal digits")


@dataclass(frozen=True)
class Download:
    name: str = field(compare=False)
    url: str
    format: Literal["text", "tatoeba", "scowl", "cspell", "codespell", "toefl-spell"]
    licence: str = field(compare=False)
    credit: str = field(default="", compare=False)
    sha256: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name) or self.name.startswith(f"{DOCS}-"):
            raise ValueError(f"{self.name!r} must be letters, digits and dashes, and not {DOCS}-*")


Source = Repository | Download


@dataclass(frozen=True)
class _Listing:
    """A repository with no `url` is at `host`, under its name."""

    host: str = ""
    download: tuple[Download, ...] = ()
    repository: tuple[Repository, ...] = ()


def _exactly(value: object, kind: type) -> object:
    """cattrs would read "false" as true, and a string as a list of its letters."""
    if not isinstance(value, kind):
        raise ValueError(f"{value!r} must be of type {kind.__name__}")
    return value


def read_sources(path: Path) -> list[Source]:
    converter = cattrs.Converter(forbid_extra_keys=True)
    for kind in str, bool:
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook_func(lambda kind: kind == tuple[str, ...], _strings)
    try:
        listing = converter.structure(tomllib.loads(path.read_text("utf-8-sig")), _Listing)
    except cattrs.BaseValidationError as error:
        causes = cattrs.transform_error(error, "sources", _cause)
        raise TrainingError(f"{path}: {'; '.join(causes)}") from error
    except ValueError as error:
        raise TrainingError(f"{path}: {error}") from error
    sources: list[Source] = [*listing.download]
    for repository in listing.repository:
        if not (repository.url or listing.host):
            raise TrainingError(f"{path}: {repository.name} needs a url, or the file a host")
        url = repository.url or f"{listing.host.rstrip('/')}/{repository.name}"
        # git runs in another folder, so it needs the whole of a local path.
        url = url if ":" in url else str((path.parent / url).resolve())
        sources.append(replace(repository, url=url))
    if not sources:
        raise TrainingError(f"{path}: lists no repository and no download")
    for source in sources:
        if not source.licence.strip():
            raise TrainingError(f"{path}: the licence of {source.name} is empty")
    for name, count in Counter(source.name for source in sources).items():
        if count > 1:
            raise TrainingError(f"{path}: {count} sources are named {name}")
    return sources


def _strings(value: object, _: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{value!r} must be a list of strings")
    return tuple(value)


def _cause(error: BaseException, _: object) -> str:
    return f"{error.args[0]} is missing" if isinstance(error, KeyError) else str(error)
