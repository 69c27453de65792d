"""Asks Pygments where a file's comments are, in a process of its own.

A lexer is a set of regular expressions, and odd input can keep one busy for hours. A thread cannot
be interrupted in the middle of a match, but a process can be ended. It is started on first use
and serves every later file.
"""

import atexit
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from engine import Span
from gec_lsp.prose.limits import DocumentError, lexing_seconds


class Lexed(NamedTuple):
    """A range in `comments` may hold several in a row. `names` are those that the code uses."""

    comments: list[Span]
    names: frozenset[str]


class _LexerProcess:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        atexit.register(self._stop)

    def lex(self, text: str, lexer: str) -> Lexed:
        """Raises DocumentError if the lexer fails or runs out of time."""
        seconds = lexing_seconds(len(text))
        with self._lock:
            reply = self._ask(json.dumps([lexer, text, seconds]).encode() + b"\n")
        if not reply:
            raise DocumentError(
                f"its comments were not found within the limit of {seconds:.1f} CPU seconds"
            )
        answer = json.loads(reply)
        if "error" in answer:
            raise DocumentError(f"the lexer failed: {answer['error']}")
        return Lexed([Span(*span) for span in answer["comments"]], frozenset(answer["names"]))

    def _ask(self, request: bytes) -> bytes:
        """The reply, which is empty if the process ended instead."""
        if self._process is None or self._process.poll() is not None:
            self._stop()
            # Run by its path and with -P, it imports nothing from the folder being checked.
            flags = ["-P", *["-E"] * sys.flags.ignore_environment]
            self._process = subprocess.Popen(
                [sys.executable, *flags, Path(__file__).with_name("lexers.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        assert self._process.stdin and self._process.stdout
        reply = b""
        try:
            with suppress(OSError):
                self._process.stdin.write(request)
                self._process.stdin.flush()
                reply = self._process.stdout.readline()
        finally:
            if not reply.endswith(b"\n"):
                reply = b""
                self._stop()
        return reply

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


lex = _LexerProcess().lex
