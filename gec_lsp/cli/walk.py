"""The files under a folder, less what git ignores and what belongs to tools."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from unicodedata import normalize

from gec_lsp.cli.git import GitError, git_names
from gec_lsp.cli.projects import absolute
from gec_lsp.project.folders import is_repository, up_to_repository
from gec_lsp.project.globs import Globs, is_pattern


class Passed(Enum):
    """Why a file or a whole folder is passed over."""

    IGNORED = auto()
    HIDDEN = auto()
    INSTALLED = auto()
    LINK = auto()
    SPECIAL = auto()


def walk(top: Path, on_error: Callable[[OSError], None]) -> Iterator[tuple[Path, Passed | None]]:
    """In order of name, a folder's files before its folders.

    Links are not followed: `--fix` must not be led out of the folder.
    """
    pending: list[tuple[Path, _Listing | _Patterns | None]] = [(top, None)]
    while pending:
        folder, ignores = pending.pop()
        place = absolute(folder)
        try:
            inherited = None if is_repository(place) else ignores
            ignores = inherited.within(place) if inherited else _ignores(place)
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            on_error(error)
            continue
        below = []
        for entry in entries:
            ignored = ignores.cover(place / entry.name, entry.is_dir(follow_symlinks=False))
            reason = Passed.IGNORED if ignored else _reason_to_pass(entry)
            if reason is None and entry.is_dir():
                below.append((folder / entry.name, ignores))
            elif entry.name != ".git":
                yield folder / entry.name, reason
        pending += reversed(below)


class _Listing:
    """The files that git tracks or would add, and their folders."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self._folder = folder
        self._kept = {name.removesuffix("/") for name in names}
        self._kept |= {name[: slash.start()] for name in names for slash in re.finditer("/", name)}

    def within(self, _folder: Path) -> "_Listing":
        return self

    def cover(self, path: Path, is_folder: bool) -> bool:
        name = path.relative_to(self._folder).as_posix()
        # On macOS, git composes the accents in a name, and the file system may not.
        listed = name in self._kept or normalize("NFC", name) in self._kept
        # Git lists no empty folder, though it does not ignore one.
        return not listed and not (is_folder and _is_empty(path))


class _Patterns:
    """The patterns of ignore files, for where git cannot be asked. Later ones take precedence."""

    def __init__(self, files: list[tuple[Path, Globs]]) -> None:
        self._files = files

    def within(self, folder: Path, name: str = ".gitignore") -> "_Patterns":
        if not (folder / name).is_file():
            return self
        lines = re.split("\r?\n", (folder / name).read_text("utf-8-sig", "surrogateescape"))
        # git passes over a pattern that it cannot read, and keeps the rest.
        return _Patterns([*self._files, (folder, Globs(list(filter(is_pattern, lines))))])

    def cover(self, path: Path, is_folder: bool) -> bool:
        verdicts = (
            globs.verdict(path.relative_to(base).as_posix() + "/" * is_folder)
            for base, globs in reversed(self._files)
        )
        return next((verdict for verdict in verdicts if verdict is not None), False)


def _ignores(folder: Path) -> _Listing | _Patterns:
    folders, patterns = up_to_repository(folder), _Patterns([])
    if not is_repository(folders[-1]):
        return patterns.within(folder)
    with suppress(GitError):
        # Git lists nothing in a folder that it ignores, but the user has asked for this one.
        if names := git_names(folder, "ls-files", "--cached", "--others", "--exclude-standard"):
            return _Listing(folder, names)
    patterns = patterns.within(folders[-1], ".git/info/exclude")
    for each in reversed(folders):
        patterns = patterns.within(each)
    return patterns


def _reason_to_pass(entry: os.DirEntry[str]) -> Passed | None:
    if _is_link(entry):
        return Passed.LINK
    if entry.name.startswith(".") and entry.name != ".github":
        return Passed.HIDDEN
    if entry.is_dir():
        environment = os.path.lexists(Path(entry, "pyvenv.cfg"))
        return Passed.INSTALLED if environment or entry.name == "node_modules" else None
    return None if entry.is_file() else Passed.SPECIAL


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":  # A junction leads elsewhere too, but is not a symbolic link.
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_MOUNT_POINT, stat.IO_REPARSE_TAG_SYMLINK)
    return entry.is_symlink()


def _is_empty(folder: Path) -> bool:
    return not any(files for _, _, files in os.walk(folder))
