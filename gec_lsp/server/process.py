"""The server's process: its streams and its end."""

import asyncio
import io
import os
import re
import sys
from typing import BinaryIO, NoReturn

import psutil

EDITOR_POLL_S = 2
_CONTENT_LENGTH = re.compile(rb"(?i)content-length:[ \t]*(\d+)\s*")


class _Input(io.BufferedReader):
    """pygls reads only headers by the line, and knows only one spelling of the one it needs."""

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        match = _CONTENT_LENGTH.fullmatch(line)
        return b"Content-Length: %s\r\n" % match[1] if match else line


def open_stdin() -> BinaryIO:
    return _Input(io.FileIO(sys.stdin.fileno(), closefd=False))


def claim_stdout() -> BinaryIO:
    """Returns the only handle on stdout. What a library prints from now on goes to stderr."""
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return protocol


def end(code: int) -> NoReturn:
    """Exits now. An ordinary exit would wait for the threads that read stdin and check text."""
    os._exit(code)


async def end_with_editor(pid: int) -> None:
    """For editors that die while another process holds the server's stdin open."""
    try:
        editor = psutil.Process(pid)
    except (psutil.Error, ValueError):
        return  # The editor is outside our container, and its number means nothing here.
    while editor.is_running():
        await asyncio.sleep(EDITOR_POLL_S)
    end(1)
