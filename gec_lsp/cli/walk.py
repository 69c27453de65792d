"""The files under a folder, less what git ignores and what belongs to tools."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from gec_lsp.cli.projects import absolute
from gec_lsp.project.globs import Globs, is_pattern
from gec_lsp.project.project import up_to_repository

# The folder that the patterns are relative to, and the patterns. Later ones take precedence.
_Ignores = list[tuple[Path, Globs]]


def walk(top: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """In order of name. Links are not followed: `--fix` must not be led out of the folder."""
    folders = up_to_repository(absolute(top))
    inherited: _Ignores = []
    if (folders[-1] / ".git").exists():
        inherited += _read_ignores(folders[-1], ".git/info/exclude")
        inherited += (rules for f in reversed(folders[1:]) for rules in _read_ignores(f))
    pending = [(top, inherited)]
    while pending:
        folder, ignores = pending.pop()
        place = absolute(folder)
        try:
            ignores = ignores + _read_ignores(place)
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            on_error(error)
            continue
        below = []
        for entry in entries:
            if _is_link(entry) or _is_tooling(entry) or _is_ignored(place, entry, ignores):
                continue
            if entry.is_dir():
                below.append((folder / entry.name, ignores))
            elif entry.is_file():
                yield folder / entry.name
        pending += reversed(below)


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":  # A junction leads elsewhere too, but is not a symbolic link.
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_MOUNT_POINT, stat.IO_REPARSE_TAG_SYMLINK)
    return entry.is_symlink()


def _is_tooling(entry: os.DirEntry[str]) -> bool:
    if entry.name.startswith("."):
        return entry.name != ".github"
    environment = entry.is_dir() and os.path.lexists(Path(entry, "pyvenv.cfg"))
    return environment or entry.name == "node_modules"


def _is_ignored(folder: Path, entry: os.DirEntry[str], ignores: _Ignores) -> bool:
    for base, globs in reversed(ignores):
        relative = (folder / entry.name).relative_to(base).as_posix()
        if (verdict := globs.match(f"{relative}/" if entry.is_dir() else relative)) is not None:
            return verdict
    return False


def _read_ignores(folder: Path, name: str = ".gitignore") -> _Ignores:
    if not (folder / name).is_file():
        return []
    lines = (folder / name).read_text("utf-8-sig", "surrogateescape").splitlines()
    # git passes over a pattern that it cannot read, and keeps the rest.
    return [(folder, Globs([line for line in lines if is_pattern(line)]))]
