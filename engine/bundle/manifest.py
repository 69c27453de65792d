"""The model bundle: a folder with `manifest.json` and a file per model."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from engine.text.tokens import TOKENISER_VERSION

# Format 2 added the tagger and the lexicon's error model, format 3 the tagger's exits and floors,
# format 4 the judge and the tagger's clues, and format 5 the tagger's batches and a fast checksum.
# One reader opens them all.
FORMAT_VERSION = 5
MANIFEST = "manifest.json"
PHRASE_TABLE = "phrases.bin"
LEXICON = "lexicon.bin"
# By the name of the feature that each one serves.
LANGUAGE_MODELS = {"lm_general": "general.kenlm", "lm_target": "target.kenlm"}
NETWORKS = {"nnglm": "nnglm.bin", "nnjm": "nnjm.bin"}
TAGGER_GRAPH, TAGGER_WEIGHTS, TAGGER_VOCABULARY = TAGGER = (
    "tagger.onnx",
    "tagger.data",
    "tagger.json",
)
DEFAULT_BUNDLE = Path(__file__).parent.parent / "default_model"

# Every start verifies every file, by XXH3 if the manifest has it. SHA-256 is far slower.
_CHECKSUMS: dict[str, Any] = {"xxh3": xxh3_128, "sha256": hashlib.sha256}
_REMEDY = "Reinstall gec-lsp, or rebuild your own model with `python -m training.all`."


class ModelError(Exception):
    """The model cannot be used. The message names the cause and the remedy."""


@dataclass(frozen=True)
class SearchSettings:
    """`beam_threshold` is in model score, which MERT scales to about a nat of language model.

    The floors are shares of a sensitivity's threshold. If no token's doubt reaches `search_floor`,
    the sentence is not searched. If none seems to reach `exit_floor`, the tagger stops early.
    """

    sources: list[str]
    beam_size: int
    beam_threshold: float
    distortion_limit: int
    search_floor: float = 0.0
    exit_floor: float = 0.0

    def __post_init__(self) -> None:
        if not (0 <= self.search_floor < 1 and 0 <= self.exit_floor < 1):
            raise ValueError("search_floor and exit_floor must be at least 0, and below 1")


@dataclass(frozen=True)
class Manifest:
    name: str
    search: SearchSettings
    weights: dict[str, float]
    # Before format 4, in place of `judge`: an intercept and slopes for each type of edit.
    calibration: dict[str, list[float]] = field(default_factory=dict)
    # By sensitivity: the least confidence that is shown.
    thresholds: dict[str, float] = field(default_factory=dict)
    corpora: list[dict[str, str]] = field(default_factory=list)
    # By file name: `size` in bytes, `sha256` and, from format 5 on, `xxh3`.
    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    # By the name of a piece of evidence: its weight in the log odds that a correction is right.
    judge: dict[str, float] = field(default_factory=dict)


def sha256_of(path: Path) -> str:
    return _checksum(path, "sha256")


def _checksum(path: Path, kind: str) -> str:
    with path.open("rb") as file:
        return str(hashlib.file_digest(file, _CHECKSUMS[kind]).hexdigest())


def write_manifest(folder: Path, manifest: Manifest, models: Iterable[str]) -> None:
    """`models` names the files in the folder that the manifest vouches for."""
    paths = [folder / name for name in models]
    files = {
        path.name: {"size": path.stat().st_size} | {k: _checksum(path, k) for k in _CHECKSUMS}
        for path in paths
    }
    versions = {"format": FORMAT_VERSION, "tokeniser": TOKENISER_VERSION}
    text = json.dumps(versions | asdict(replace(manifest, files=files)), indent=1)
    (folder / MANIFEST).write_bytes(text.encode() + b"\n")


def open_bundle(folder: Path) -> tuple[Manifest, dict[str, Path]]:
    """The manifest and the verified files by name. KenLM can crash on a damaged file."""
    try:
        manifest = _read_manifest(folder / MANIFEST)
        for name, expected in manifest.files.items():
            _verify(folder / name, expected)
    except FileNotFoundError as error:
        advice = f"Give the folder that holds a model's {MANIFEST}. {_REMEDY}"
        raise ModelError(f"{error.filename} is missing. {advice}") from error
    except OSError as error:
        raise ModelError(f"{error.filename} cannot be read: {error.strerror}. {_REMEDY}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder / MANIFEST, f"{type(error).__name__}: {error}") from error
    return manifest, {name: folder / name for name in manifest.files}


def damaged(path: Path, cause: str) -> ModelError:
    return ModelError(f"{path} is corrupt ({cause}). {_REMEDY}")


def _read_manifest(path: Path) -> Manifest:
    fields = json.loads(path.read_bytes())
    for part, supported in ("format", FORMAT_VERSION), ("tokeniser", TOKENISER_VERSION):
        if (version := fields.pop(part)) > supported:
            raise ModelError(
                f"{path} has {part} version {version}, but this gec-lsp reads up to {supported}. "
                "Upgrade gec-lsp to use this model."
            )
    for table in {"weights", "judge"} & fields.keys():
        fields[table] = {name: float(weight) for name, weight in fields[table].items()}
    return Manifest(**fields | {"search": SearchSettings(**fields["search"])})


def _verify(path: Path, expected: dict[str, Any]) -> None:
    if (found := path.stat().st_size) < (size := expected["size"]):
        raise ModelError(f"{path} is truncated: it has {found:,} of {size:,} bytes. {_REMEDY}")
    kind = "xxh3" if "xxh3" in expected else "sha256"
    if _checksum(path, kind) != expected[kind]:
        raise damaged(path, "its checksum differs from the manifest's")
