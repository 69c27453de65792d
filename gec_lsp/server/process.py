"""The server's process: its streams and its end."""

import asyncio
import os
import sys
from typing import BinaryIO, NoReturn

import psutil

EDITOR_POLL_S = 2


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
