"""Writes the finished bundle, with its model card and the credits that came with the data."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.bundle.manifest import MANIFEST, Manifest, write_manifest
from training.data.corpora import Corpus
from training.errors import TrainingError
from training.start import RECORDS, Bundle

_CARD = "MODEL_CARD.md"
_SOURCES = "SOURCES.md"
_NOTICE = "-copyright.txt"
_OPENING = "A phrase-based model that corrects English, built by `python -m training.all`."
_DATA = "## Data"


def check_destination(out: Path) -> None:
    """Publishing replaces the folder, so it must hold nothing but an earlier bundle."""
    if not out.exists():
        return
    if not out.is_dir():
        raise TrainingError(f"{out} is not a folder")
    listed = (out / MANIFEST).read_text("utf-8", "replace") if (out / MANIFEST).is_file() else ""
    for name in sorted(path.name for path in out.iterdir()):
        ours = (
            name in (MANIFEST, RECORDS, _CARD, _SOURCES)
            or name.endswith(_NOTICE)
            or f'"{name}"' in listed
        )
        if not (ours and '"tokeniser"' in listed):
            raise TrainingError(
                f"{out} holds {name}, which is not a model's. Choose another --out."
            )


class Credits(NamedTuple):
    """`folder` holds the data's SOURCES.md. A continued bundle keeps the credits of its `start`."""

    terms: str
    folder: Path
    corpora: Sequence[Corpus]
    start: Bundle | None = None


def card_terms(bundle: Path) -> str:
    """What a bundle's card says between its opening and its list of data."""
    card = (bundle / _CARD).read_text(encoding="utf-8") if (bundle / _CARD).is_file() else ""
    return card.partition(_OPENING)[2].partition(_DATA)[0].strip()


def publish(
    out: Path,
    manifest: Manifest,
    files: Mapping[str, Path],
    records: Mapping[str, object],
    credits: Credits,
) -> None:
    terms, data, corpora, start = credits
    used = [corpus for corpus in corpora if corpus.role != "test"]
    listed = [{"name": c.name, "kind": c.kind, "role": c.role, "licence": c.licence} for c in used]
    paths = [data / _SOURCES, *(c.path.parent / f"{c.name}{_NOTICE}" for c in used)]
    notices = {path.name: path for path in paths if path.is_file()}
    if start:
        listed = [*start.manifest.corpora, *(c for c in listed if c not in start.manifest.corpora)]
        for path in *start.folder.glob(_SOURCES), *sorted(start.folder.glob(f"*{_NOTICE}")):
            taken = path.name in notices and not _lines(path) <= _lines(notices[path.name])
            name = f"{start.manifest.name}-{path.stem}{_NOTICE}" if taken else path.name
            notices.setdefault(name, path)
    manifest = replace(manifest, corpora=listed)
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as work:
        bundle = Path(work, "new")
        bundle.mkdir()
        for name, path in {**files, **notices}.items():
            shutil.copyfile(path, bundle / name)
        write_manifest(bundle, manifest, list(files))
        (bundle / _CARD).write_bytes(_model_card(manifest, terms, list(notices)).encode())
        (bundle / RECORDS).write_bytes(json.dumps(records).encode())
        check_destination(out)
        if out.exists():
            out.rename(Path(work, "old"))
        bundle.rename(out)


def _lines(path: Path) -> set[bytes]:
    return set(path.read_bytes().splitlines())


def _model_card(manifest: Manifest, terms: str, notices: Sequence[str]) -> str:
    rows = [" | ".join(cell.replace("|", "\\|") for cell in c.values()) for c in manifest.corpora]
    lines = [
        f"# The gec-lsp model `{manifest.name}`",
        "",
        _OPENING,
        "",
        terms,
        "",
        _DATA,
        "",
        "`train` corpora make the models. `tune` corpora set only the weights and the judge.",
        "",
        "| Corpus | Kind | Role | Licence |",
        "|---|---|---|---|",
        *(f"| {row} |" for row in rows),
        "",
        "Word forms are from LemmInflect (MIT), whose tables derive from the SPECIALIST Lexicon of",
        "the US National Library of Medicine.",
    ]
    if notices:
        lines += ["", f"Credits and notices: {', '.join(f'[{name}]({name})' for name in notices)}."]
    return "\n".join(lines) + "\n"
