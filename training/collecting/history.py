"""A repository's corrections and its current text."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec
from tqdm import tqdm

from training.collecting import git
from training.collecting.corrections import corrections, says_fix
from training.collecting.markup import SUFFIXES, is_document, paragraphs
from training.collecting.sentences import SentenceFilter
from training.errors import TrainingError

# Other people's work, and files that are about people. In lower case, as paths are compared.
_NEVER = [
    *("node_modules/", "vendor/", "_vendor/", "third_party/", "third-party/"),
    *("licen[cs]e*.*", "copying.*", "notice.*", "code[-_]of[-_]conduct.*", "changelog*.*"),
    *("authors.*", "contributors.*", "maintainers.*", "credits.*", "thanks.*"),
]


class Correction(NamedTuple):
    """`said_fix` is whether the commit's subject says that it corrects language."""

    source: str
    target: str
    said_fix: bool

    def as_line(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False)


@dataclass(frozen=True)
class Selection:
    """`exclude` has gitignore patterns. A document must contain `marker`. Both ignore case."""

    exclude: Sequence[str] = ()
    marker: str = ""


class Mined(NamedTuple):
    corrections: list[Correction]
    paragraphs: list[str]


def mine(repository: Path, commit: str, selection: Selection) -> Mined:
    """Reads the documents at `commit`, and every change to a document before it."""
    try:
        excluded = GitIgnoreSpec.from_lines([*map(str.lower, selection.exclude), *_NEVER])
    except ValueError as error:
        raise TrainingError(f"exclude: {error}") from error
    accepted = SentenceFilter(git.contributors(repository, commit))

    def wanted(path: str) -> bool:
        return is_document(path) and not excluded.match_file(path.lower())

    with git.content_reader(repository) as content_of:
        # One change's earlier version is the next one's later version.
        @lru_cache(maxsize=512)
        def read(path: str, content: str) -> list[str]:
            found, marker = paragraphs(path, content_of(content)), selection.marker.lower()
            return found if any(marker in paragraph.lower() for paragraph in found) else []

        text = []
        for path, content in git.files(repository, commit):
            try:
                found = read(path, content) if wanted(path) else []
            except ValueError as error:
                print(f"Skipped {path}: {error}", file=sys.stderr)
                continue
            text += [" ".join(kept) for p in found if (kept := accepted.sentences(p))]
        changes = [c for c in git.changes(repository, commit, SUFFIXES) if wanted(c.path)]
        return Mined(_lasting(list(_corrections(changes, read, accepted))), text)


def _corrections(
    changes: Sequence[git.Change],
    read: Callable[[str, str], list[str]],
    accepted: SentenceFilter,
) -> Iterator[Correction]:
    def sentences(version: Sequence[str], other: Sequence[str]) -> list[str]:
        unchanged = set(other)
        return [s for p in version if p not in unchanged for s in accepted.sentences(p)]

    for change in tqdm(changes, unit=" changes", leave=False, disable=None):
        try:
            old, new = read(change.path, change.before), read(change.path, change.after)
        except ValueError:
            continue  # Nobody can mend an old version, so a warning would be no use.
        for source, target in corrections(sentences(old, new), sentences(new, old)):
            yield Correction(source, target, says_fix(change.subject))


def _lasting(found: Sequence[Correction]) -> list[Correction]:
    """Each pair once. Where a change was also made the other way, nobody can say which is right."""
    pairs = {(source, target): False for source, target, _ in found}
    pairs |= {(source, target): True for source, target, said_fix in found if said_fix}
    return [Correction(s, t, said_fix) for (s, t), said_fix in pairs.items() if (t, s) not in pairs]
