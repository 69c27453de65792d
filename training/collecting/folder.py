"""Writes a folder of corpora, and never over somebody else's files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from training.errors import TrainingError
from training.stages import replacing

_LISTING = "corpora.toml"


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


@dataclass(frozen=True)
class CorporaFolder:
    """The first line of its `corpora.toml` says which `command` the folder belongs to."""

    path: Path
    command: str

    @property
    def _header(self) -> str:
        return f"# Written by `python -m {self.command}`, and replaced by its next run."

    def claim(self) -> None:
        """Raises TrainingError unless the folder is new, empty or this command's own."""
        listing = self.path / _LISTING
        if listing.is_file() and listing.read_text("utf-8-sig", "replace").startswith(self._header):
            return
        if self.path.exists() and (not self.path.is_dir() or any(self.path.iterdir())):
            raise TrainingError(
                f"{self.path} is not an empty folder, and {self.command} did not make it. "
                "Choose another --out."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        # Corpora are large or private, and the folder often lies in a working tree.
        write_lines(self.path / ".gitignore", ["*"])
        write_lines(listing, [self._header])

    def add(self, name: str, kind: str, lines: Sequence[str], **keys: object) -> dict[str, object]:
        """Writes a corpus, and returns its table for `list_corpora`."""
        file = name + {"pairs": ".jsonl", "text": ".txt"}.get(kind, ".tsv")
        write_lines(self.path / file, lines)
        size = sum(len(line.split()) for line in lines) if kind == "text" else len(lines)
        return {"name": name, "kind": kind, "path": file, "size": size, **keys}

    def list_corpora(self, tables: Sequence[Mapping[str, object]]) -> None:
        listing = tomlkit.dumps({"corpus": tables}).rstrip()
        write_lines(self.path / _LISTING, [self._header, "", listing])
        for table in tables:
            unit = {"pairs": "pairs", "text": "words"}.get(str(table["kind"]), "entries")
            print(f"{self.path / str(table['path'])}: {table['size']:,} {unit}")
