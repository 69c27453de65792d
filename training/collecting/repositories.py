"""Fetches and mines listed repositories, and joins them into corpora by their role."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path

from training.collecting import git
from training.collecting.folder import CorporaFolder, write_lines
from training.collecting.history import Selection, mine
from training.collecting.sources import DOCS, Repository
from training.data.held_out import sentence_hash
from training.data.readers import numbered_lines
from training.errors import TrainingError
from training.stages import checkpoint_path

_PAIRS = "pairs.jsonl"
_TEXT = "text.txt"
# So that no project's wording dominates.
_WORDS_PER_REPOSITORY = 600_000
# Tuning decodes its corpora many times over.
_HELD_OUT_PAIRS = 1200
_HELD_OUT_WORDS = 20_000


def _up_to(words: int, paragraphs: Iterable[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        if (words := words - len(paragraph.split())) < 0:
            return
        yield paragraph


def repository(output: Path, source: Repository) -> None:
    """A stage. The copy of the repository is kept only until it has been mined."""
    copy = checkpoint_path(output, "repository.git")
    git.fetch(source.url, copy)
    commit = git.resolve(copy, source.commit)
    mined = mine(copy, commit, Selection(source.exclude, source.marker))
    if not (mined.corrections or mined.paragraphs):
        raise TrainingError("it has no English documents")
    # In the order of a hash, any first part is a fair sample, and the same one on every machine.
    pairs = sorted(mined.corrections, key=lambda pair: sentence_hash(pair.source))
    text = sorted(dict.fromkeys(mined.paragraphs), key=sentence_hash)
    write_lines(output / _PAIRS, (pair.as_line() for pair in pairs))
    write_lines(output / _TEXT, _up_to(_WORDS_PER_REPOSITORY, text))


def _in_turn(folders: Iterable[Path], file: str) -> list[str]:
    """A line of each folder's file, then the next of each, without repeats."""
    files = [[line for _, line in numbered_lines(folder / file)] for folder in folders]
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*files)))))


def add_repositories(
    folder: CorporaFolder, mined: Sequence[tuple[Repository, Path]]
) -> Iterator[dict[str, object]]:
    """Writes the corpora that are not empty, and yields their tables."""

    def add(name: str, kind: str, lines: list[str], **keys: object) -> Iterator[dict[str, object]]:
        if lines:
            licence = "per repository; see SOURCES.md"
            yield folder.add(f"{DOCS}-{name}", kind, lines, licence=licence, **keys)

    training = [(source, part) for source, part in mined if source.role == "train"]
    yield from add("edits", "pairs", _in_turn((part for _, part in training), _PAIRS))
    for name, edited in ("edited", True), ("community", False):
        parts = [part for source, part in training if source.edited == edited]
        yield from add(name, "text", _in_turn(parts, _TEXT), edited=edited)
    for role in "tune", "test":
        parts = [part for source, part in mined if source.role == role]
        # Weights and reports need the surer pairs.
        pairs = [line for line in _in_turn(parts, _PAIRS) if json.loads(line)["said_fix"]]
        text = list(_up_to(_HELD_OUT_WORDS, _in_turn(parts, _TEXT)))
        yield from add(f"edits-{role}", "pairs", pairs[:_HELD_OUT_PAIRS], role=role)
        yield from add(f"clean-{role}", "text", text, role=role)
