"""The lines that differ from a git revision."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from gec_lsp.cli.git import GitError, git, git_names
from gec_lsp.project.folders import is_repository, up_to_repository

_HUNK = re.compile(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
# The user's own settings must not change what a diff says.
_PLAIN = "--no-ext-diff", "--no-textconv", "--no-color", "--find-renames", "--ignore-submodules"


class Changes:
    """Raises GitError if a path is in no repository, or its repository lacks the revision."""

    def __init__(self, revision: str, paths: Iterable[str]) -> None:
        self._repositories: dict[Path, _Repository] = {}
        own = up_to_repository(Path.cwd())[-1]
        for path in (Path(name).resolve() for name in paths):
            # The revision is not a submodule's, unless the user works in it.
            inside = is_repository(own) and path.is_relative_to(own)
            top = own if inside else up_to_repository(path)[-1]
            if not is_repository(top):
                raise GitError(f"--changed needs a git repository, and {path} is not in one")
            if top not in self._repositories:
                self._repositories[top] = _Repository(top, _commit(top, revision))

    def lines(self, path: Path) -> frozenset[int] | None:
        """Their numbers, from 1. None stands for all, as in a file that git does not track."""
        path = path.resolve()
        top = next(folder for folder in reversed(path.parents) if folder in self._repositories)
        return self._repositories[top].lines(path)


class _Repository:
    """With no revision to compare them with, all of its files are new."""

    def __init__(self, top: Path, revision: str | None) -> None:
        self._top, self._revision = top, revision
        self._inner: dict[Path, _Repository] = {}

    def lines(self, path: Path) -> frozenset[int] | None:
        if self._revision is None:
            return None
        name = path.relative_to(self._top).as_posix()
        if name not in self._tracked:
            inner = self._repository_inside(path, self._revision)
            return inner.lines(path) if inner else None
        if (names := self._changed.get(name)) is None:
            return frozenset()
        context = "--text", "--unified=0", "--inter-hunk-context=0"
        hunks = _HUNK.findall(
            git(self._top, "diff", *_PLAIN, *context, self._revision, "--", *names)
        )
        ranges = (range(int(start), int(start) + int(count or 1)) for start, count in hunks)
        return frozenset(line for each in ranges for line in each)

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset(git_names(self._top, "ls-files"))

    @cached_property
    def _changed(self) -> dict[str, list[str]]:
        """For each file that differs, its name, after its old one if it was renamed."""
        arguments = *_PLAIN, "--name-status", str(self._revision), "--"
        fields = iter(git_names(self._top, "diff", *arguments))
        entries = ([next(fields) for _ in range(2 if kind[0] in "RC" else 1)] for kind in fields)
        return {names[-1]: names for names in entries}

    def _repository_inside(self, path: Path, revision: str) -> "_Repository | None":
        """A submodule is compared with the commit that the revision records for it."""
        below = (f for f in reversed(path.parents) if self._top in f.parents and is_repository(f))
        if (top := next(below, None)) and top not in self._inner:
            recorded = _resolve(self._top, f"{revision}:{top.relative_to(self._top).as_posix()}")
            commit = recorded and _resolve(top, f"{recorded}^{{commit}}")
            self._inner[top] = _Repository(top, commit)
        return self._inner[top] if top else None


def _commit(top: Path, revision: str) -> str:
    if commit := _resolve(top, f"{revision}^{{commit}}"):
        return commit
    git(top, "rev-parse", "--git-dir")  # Raises if git is missing, or distrusts the folder.
    advice = "in a shallow clone, fetch it first"
    raise GitError(f"--changed: git knows no commit {revision!r} in {top}; {advice}")


def _resolve(top: Path, name: str) -> str | None:
    try:
        return git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", name).strip()
    except GitError:
        return None
