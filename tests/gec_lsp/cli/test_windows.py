"""What differs on Windows, as far as it can be imitated on another system."""

import errno
from types import SimpleNamespace

from gec_lsp.cli import arguments, terminal

WINDOWS = SimpleNamespace(platform="win32")


def test_wildcards_are_expanded_and_brackets_are_not(write, monkeypatch):
    for name in "b.md", "a.md", "[a].txt", "a.txt":
        write(name)
    monkeypatch.setattr(arguments, "sys", WINDOWS)
    paths = arguments.parse_arguments(["check", "*.md", "[a].txt", "*.tex", "-"]).paths
    assert paths == ["a.md", "b.md", "[a].txt", "*.tex", "-"]


def test_a_closed_pipe_is_told_from_a_bad_name(monkeypatch):
    monkeypatch.setattr(terminal, "sys", WINDOWS)
    assert terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.md"))
