"""Reads small files so that one can ask later whether any has changed, come or gone."""

from pathlib import Path

from gec_lsp.files.reading import read_document
from gec_lsp.prose import DocumentError


class Snapshot:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self._stamps: dict[Path, object] = {}

    def read(self, path: Path) -> str | None:
        """The text without a byte order mark; None if absent, and empty if it is unreadable."""
        # A missing folder stands for all the files that could come to be in it.
        if _stamp(path.parent) is None:
            self._stamps[path.parent] = None
            return None
        self._stamps[path] = stamp = _stamp(path)
        if stamp is None or not path.is_file():
            return None
        try:
            return read_document(path).removeprefix("\ufeff")
        except DocumentError as error:
            self.problems.append(str(error))
            return ""

    def is_stale(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
