"""Words what is wrong with a project's files for a pop-up, of which only the start may be seen."""

from pathlib import Path

from gec_lsp.project.project import Project
from gec_lsp.project.settings import Settings


def reworded_problems(project: Project) -> list[str]:
    return [_reworded(problem, project) for problem in project.problems]


def _reworded(problem: str, project: Project) -> str:
    """The problem comes first, and then what follows from it, with a short path."""
    for path in [*project.config_files, *project.dictionaries]:
        if (fault := problem.removeprefix(f"{path}: ")) == problem:
            continue
        name = _short(path, project.root)
        if path in project.dictionaries:
            return f"{fault}. The word list {name} is not used."
        if project.config_files[path] == Settings():
            return f"{fault}. All settings in {name} are off until this is fixed."
        return f"{fault}. This setting in {name} is off, and the others apply."
    return problem


def _short(path: Path, root: Path | None) -> Path:
    if root and path.is_relative_to(root):
        return path.relative_to(root)
    return Path(*path.parts[-2:])
