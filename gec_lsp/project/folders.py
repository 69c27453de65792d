"""The folders in which a project's files are looked for, and may be written."""

import os
from pathlib import Path


def record_folders(folders: list[Path], users_folder: Path | None) -> list[Path]:
    """Where a baseline and dismissals may be, nearest first.

    Those of the repository in which the user works cover its submodules, which it cannot write to.
    """
    if not (folders and users_folder and is_repository(top := up_to_repository(users_folder)[-1])):
        return folders
    return [*folders, *(above for above in folders[-1].parents if above.is_relative_to(top))]


def file_inside(folder: Path, name: str) -> Path:
    """A file to write there. Raises ValueError if a link would take the write away."""
    target, root = (Path(os.path.realpath(path)) for path in (folder / name, folder))
    inside = target.is_relative_to(root)
    # On macOS and Windows, `.GIT` is the same folder.
    if not inside or ".git" in map(str.lower, target.relative_to(root).parts):
        raise ValueError(f"{folder / name} is a link that leads out of the project")
    return folder / name


def is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def up_to_repository(folder: Path) -> list[Path]:
    folders = []
    for parent in (folder, *folder.parents):
        folders.append(parent)
        if is_repository(parent):
            break
    return folders
