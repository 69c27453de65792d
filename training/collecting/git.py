"""Reads repositories through the `git` program. No working tree is read or changed."""

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from training.errors import TrainingError

_FILE_MODE = "100"
_RAW_ENTRY = re.compile(rf"\n?:{_FILE_MODE}\d+ {_FILE_MODE}\d+ (\w+) (\w+) ")


class Change(NamedTuple):
    """A file that one commit altered, with the ids of its contents before and after."""

    path: str
    before: str
    after: str
    subject: str


def _git(repository: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", "-C", repository, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            # A host asks for a password when a repository is gone, and nobody is there to answer.
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
        )
    except FileNotFoundError as error:
        raise TrainingError("git is not on PATH; install it") from error
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())
        raise TrainingError(cause.removeprefix("fatal: "))
    return done.stdout.decode(errors="replace")


def fetch(url: str, repository: Path) -> None:
    """Makes or updates a bare copy of all branches, since no host serves an abbreviated commit."""
    repository.mkdir(exist_ok=True)
    _git(repository, "init", "--quiet", "--bare")
    stalled = "-c", "http.lowSpeedLimit=1000", "-c", "http.lowSpeedTime=120"
    _git(repository, *stalled, "fetch", "--quiet", "--", url, "+refs/heads/*:refs/heads/*")


def resolve(repository: Path, revision: str) -> str:
    """The full id of a commit."""
    try:
        _git(repository, "rev-parse", "--git-dir")
    except TrainingError as error:
        raise TrainingError(f"{repository}: {error}") from error
    try:
        found = _git(
            repository, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except TrainingError as error:
        raise TrainingError(f"{repository}: has no commit {revision}") from error
    return found.strip()


def is_shallow(repository: Path) -> bool:
    return _git(repository, "rev-parse", "--is-shallow-repository").strip() == "true"


def files(repository: Path, commit: str) -> Iterator[tuple[str, str]]:
    """The path and the content id of each file. Links and submodules are not files."""
    for entry in _git(repository, "ls-tree", "-r", "-z", commit).split("\0"):
        if entry.startswith(_FILE_MODE):
            facts, _, path = entry.partition("\t")
            yield path, facts.split()[2]


def _log(repository: Path, commit: str, form: str, *options: str) -> list[str]:
    plain = "-z", "--no-show-signature", "--encoding=UTF-8", f"--format={form}"
    return _git(repository, "log", *plain, commit, *options).split("\0")


def changes(repository: Path, commit: str, suffixes: Iterable[str]) -> Iterator[Change]:
    """Newest first, across renames. A merge only repeats its branch, so it is passed over."""
    options = "--no-merges", "--full-history", "--raw", "--no-abbrev", "--relative", "-M"
    paths = (f":(icase)*{suffix}" for suffix in suffixes)
    fields = iter(_log(repository, commit, ">%s", *options, "--diff-filter=MR", "--", *paths))
    subject = ""
    for field in filter(None, fields):
        if field.startswith(">"):
            subject = field[1:]
            continue
        path = next(fields)
        if field.split()[-1].startswith("R"):
            path = next(fields)
        if (entry := _RAW_ENTRY.match(field)) and entry[1] != entry[2]:
            yield Change(path, entry[1], entry[2], subject)


def contributors(repository: Path, commit: str) -> set[str]:
    """The names of all authors and co-authors."""
    form = "%an%n%aN%n%(trailers:key=Co-authored-by,valueonly)"
    lines = "\n".join(_log(repository, commit, form, "--")).splitlines()
    return {line.partition("<")[0].strip() for line in lines} - {""}


@contextmanager
def content_reader(repository: Path) -> Iterator[Callable[[str], bytes]]:
    """Yields a function from a content id to its bytes. One process serves all the calls."""
    command = ["git", "-C", str(repository), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def read(content: str) -> bytes:
            assert process.stdin and process.stdout
            process.stdin.write(f"{content}\n".encode())
            process.stdin.flush()
            match process.stdout.readline().split():
                case [_, b"blob", size]:
                    return process.stdout.read(int(size) + 1)[:-1]
            raise TrainingError(f"{repository}: the object {content} is missing; try git fsck")

        yield read
