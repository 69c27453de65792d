"""Writing users' files so that a crash, a full disk or a second process loses nothing."""

import errno
import os
import stat
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from platformdirs import user_cache_path

from gec_lsp.files.line_breaks import LINE_BREAK
from gec_lsp.files.reading import read_document

LOCK_PATIENCE_S = 10


def cache_folder() -> Path:
    return user_cache_path("gec-lsp", appauthor=False)


def write_atomically(path: Path, text: str) -> None:
    """Writes `text` as UTF-8. Raises OSError.

    The file keeps its mode, owner, group, extended attributes, access control list and links.
    """
    target = Path(os.path.realpath(path))
    exists = target.exists()
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = target.with_name(f".gec-lsp-{os.urandom(16).hex()}.tmp")
    try:
        draft.touch(mode=0o600 if exists else 0o666, exist_ok=False)
        _write(draft, text)
        if not exists or _make_alike(draft, target):
            draft.replace(target)
            return
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    # A rename would lose something, so the file is written in place. The draft stays until that
    # has worked.
    try:
        _write(target, text)
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; the whole text is in {draft}") from error
    draft.unlink()


def update(path: Path, change: Callable[[str], str]) -> None:
    """Rewrites a file, new or not, with no other update in between.

    `change` sees no byte order mark and only `\\n`; the file keeps the conventions that it had.
    Raises OSError or DocumentError.
    """
    from filelock import FileLock  # Slow to import, and checking never needs it.

    # One lock for all files keeps lock files out of projects.
    lock = FileLock(cache_folder() / "write.lock", timeout=LOCK_PATIENCE_S)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except OSError as error:
            # With a read-only home folder, as in some CI jobs, the write is still atomic.
            if isinstance(error, TimeoutError):
                raise
        before = read_document(path) if path.exists() else ""
        mark = "\ufeff" if before.startswith("\ufeff") else ""
        line_break = match[0] if (match := LINE_BREAK.search(before)) else "\n"
        after = change(LINE_BREAK.sub("\n", before.removeprefix(mark)))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, mark + after.replace("\n", line_break))


def add_line(path: Path, line: str) -> None:
    """Appends `line` unless the file has it. Raises as `update` does."""

    def append(text: str) -> str:
        if line in text.split("\n"):
            return text
        return f"{text}\n{line}\n" if text and not text.endswith("\n") else f"{text}{line}\n"

    update(path, append)


def _make_alike(draft: Path, target: Path) -> bool:
    """Whether the draft could be given all that the target has besides its text."""
    status = target.stat()
    # Only on Linux can Python read extended attributes, which hold the access control list too.
    if sys.platform != "linux" or status.st_nlink > 1:
        return False
    try:
        os.chown(draft, status.st_uid, status.st_gid)
        wanted = {name: os.getxattr(target, name) for name in os.listxattr(target)}
        for inherited in set(os.listxattr(draft)) - wanted.keys():
            os.removexattr(draft, inherited)
        for name, value in wanted.items():
            os.setxattr(draft, name, value)
        draft.chmod(stat.S_IMODE(status.st_mode))
    except OSError:
        return False
    return True


def _write(path: Path, text: str) -> None:
    with path.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
