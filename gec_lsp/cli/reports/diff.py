"""Fixes as a unified diff, which both `git apply` and `patch -p0` accept."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from gec_lsp.cli.terminal import paint

_SPECIAL = re.compile(r'["\\]|[^ -~]')


class Diff:
    """Neither program writes through a link, or outside the folder in which it runs.

    So files have their real names, from the working folder or from one above it that has them all.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self._paths = {name: Path(name).resolve() for name in names}
        try:
            self._base = Path(os.path.commonpath([Path.cwd(), *self._paths.values()]))
        except ValueError as error:
            raise OSError("--diff needs the files on the working folder's drive") from error
        self._prefix: str | None = None

    def add(self, name: str, before: str, after: str) -> None:
        if before == after:
            return
        relative = self._paths[name].relative_to(self._base).as_posix()
        if self._prefix is None:
            # git drops the first part of every name, unless the diff's first name has only one.
            self._prefix = "./" if "/" in relative else ""
        sys.stdout.writelines(_unified(_header_name(self._prefix + relative), before, after))

    def close(self) -> list[str]:
        elsewhere = self._prefix is not None and self._base != Path.cwd()
        return [f"Apply the diff in {self._base}."] if elsewhere else []


def _header_name(name: str) -> str:
    """In quotes as in C, if it has more than plain characters. A tab ends one that has spaces."""
    if not (name.isprintable() and name == name.strip()) or '"' in name or "\\" in name:
        escaped = _SPECIAL.sub(lambda m: "".join(f"\\{b:03o}" for b in os.fsencode(m[0])), name)
        return f'"{escaped}"'
    return name + "\t" * (" " in name)


def _unified(name: str, before: str, after: str) -> Iterator[str]:
    """Like patch, it knows only `\\n` as the end of a line."""
    import difflib  # Slow to import, and only a diff needs it.

    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for line in difflib.unified_diff(old, new, name, name):
        style = {"-": "31", "+": "32", "@": "36"}.get(line[0])
        yield (paint(line.removesuffix("\n"), style or "0")) + "\n"
        if not line.endswith("\n"):
            yield "\\ No newline at end of file\n"
