"""Fixes as a unified diff."""

import difflib
import os
import re
from collections.abc import Iterator

from gec_lsp.cli.terminal import paint


def unified_diff(path: str, before: str, after: str) -> Iterator[str]:
    """`patch -p0` applies it. Like patch, it knows only `\\n` as the end of a line."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    # A tab ends a name that has spaces.
    name = path.replace(os.sep, "/") + "\t" * (" " in path)
    for line in difflib.unified_diff(old, new, name, name):
        style = {"-": "31", "+": "32", "@": "36"}.get(line[0])
        yield (paint(line.removesuffix("\n"), style or "0")) + "\n"
        if not line.endswith("\n"):
            yield "\\ No newline at end of file\n"
