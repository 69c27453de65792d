"""The project that a path belongs to, for one run of a command."""

import os
from argparse import Namespace
from pathlib import Path

from gec_lsp.cli.terminal import complain
from gec_lsp.project.project import Project
from gec_lsp.project.settings import Settings


def absolute(name: str | Path) -> Path:
    """Without `..`, but with links as they are, as an editor would name the file."""
    return Path(os.path.normpath(Path(name).absolute()))


class Projects:
    """Loads each folder's project once, and tells each problem once."""

    def __init__(self, arguments: Namespace) -> None:
        self._flags = Settings(sensitivity=arguments.sensitivity)
        self._loaded: dict[Path, Project] = {}
        self._told: set[str] = set()

    @property
    def have_problems(self) -> bool:
        return bool(self._told)

    def forget(self) -> None:
        """Call it after writing to a project's files."""
        self._loaded.clear()

    def at(self, folder: Path) -> Project:
        folder = absolute(folder)
        if folder not in self._loaded:
            self._loaded[folder] = project = Project(folder, self._flags, None, Path.cwd())
            for problem in project.problems:
                if problem not in self._told:
                    self._told.add(problem)
                    complain(problem)
        return self._loaded[folder]
