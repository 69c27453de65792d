"""Asks git about a repository."""

import os
from pathlib import Path

# A hook gets these from git, and they would point every question at the hook's own repository.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class GitError(OSError):
    """Git is missing or has refused. The message is written for the user."""


def git(folder: Path, *arguments: str) -> str:
    """What the command prints, decoded as file names are."""
    import subprocess  # Slow to import, and checking a named file never needs it.

    # A repository's settings can name a program as its file monitor.
    command = ["git", "-c", "core.fsmonitor=", "--literal-pathspecs", *arguments]
    environment = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        raise GitError(f"git: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout)


def git_names(folder: Path, command: str, *arguments: str) -> list[str]:
    """The names that a command lists, whatever characters they hold."""
    return git(folder, command, "-z", *arguments).split("\0")[:-1]
