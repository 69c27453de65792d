"""The standard streams, and text that is safe to show on them."""

import errno
import logging
import os
import re
import sys
from io import TextIOWrapper

# Escape sequences and bidirectional overrides in a document could redraw or disguise a report.
_CONTROL = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text).replace("\t", " ")


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"gec-lsp: {message}")


def prepare_stdout() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # Reports are UTF-8 in any locale, and a diff keeps its file's line ends.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Otherwise it prints the codes for colours.


def is_closed_pipe(error: Exception) -> bool:
    """Whether the error comes of writing to a reader that has gone. Windows calls that EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def log_to_stderr() -> None:
    logging.basicConfig(format="gec-lsp: %(message)s")


def paint(text: str, style: str) -> str:
    """`style` holds SGR parameters. They apply only if stdout is a terminal that wants them."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if plain or not sys.stdout.isatty() else f"\x1b[{style}m{text}\x1b[0m"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
