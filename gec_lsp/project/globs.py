"""File patterns with the syntax of `.gitignore`.

A pattern becomes a regular expression in which every `*` and `**` but the last takes the first
place that fits and never gives it up. So matching does not slow down with the number of stars.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_PIECE = re.compile(r"\\.|\[[!^]?+\]?+(?:\\.|\[:[a-z]+:\]|[^]\\])*+\]|\*+|.", re.DOTALL)
_MEMBER = re.compile(r"\[:([a-z]+):\]|(\\?.)(?:-(\\?.))?", re.DOTALL)
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\0-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


class _Pattern(NamedTuple):
    """`path` matches a whole path that has a slash at its end."""

    path: re.Pattern[str]
    only_folders: bool
    negated: bool

    def fits(self, relative: str) -> bool:
        if relative.endswith("/"):
            return bool(self.path.fullmatch(relative))
        return not self.only_folders and bool(self.path.fullmatch(f"{relative}/"))


class Globs:
    """Paths are relative and have forward slashes, and a folder's ends in one."""

    def __init__(self, patterns: Sequence[str]) -> None:
        """Every pattern must pass `is_pattern`."""
        self._last_first = [p for text in reversed(patterns) if (p := _compile(text))]

    def verdict(self, relative: str) -> bool | None:
        """What git makes of this path itself, whatever holds for the folders above it.

        None if no pattern fits, and False if the last one that fits starts with `!`.
        """
        return next((not p.negated for p in self._last_first if p.fits(relative)), None)

    def covers(self, relative: str) -> bool:
        """Whether the patterns choose a file or one of its folders.

        Unlike in git, a later `!` pattern can take a file back out of a folder that was chosen.
        """
        folders = [relative[: slash.end()] for slash in re.finditer("/", relative)]
        folder_taken_back = False
        for pattern in self._last_first:
            if pattern.fits(relative):
                return not pattern.negated
            if not folder_taken_back and any(map(pattern.fits, folders)):
                if not pattern.negated:
                    return True
                folder_taken_back = True
        return False


def is_pattern(text: str) -> bool:
    try:
        _compile(text)
    except (ValueError, KeyError, re.error):
        return False
    return True


def _compile(line: str) -> _Pattern | None:
    """None for a comment or a blank line."""
    negated = line.startswith("!")
    pieces = _PIECE.findall(line.removeprefix("!"))
    while pieces[-1:] == [" "]:
        pieces.pop()
    if pieces[-1:] == ["\\"]:
        raise ValueError("a backslash escapes nothing")
    if only_folders := pieces[-1:] == ["/"]:
        pieces.pop()
    if line.startswith("#") or not pieces:
        return None
    if "/" not in pieces:
        pieces = ["**", "/", *pieces]
    names: list[list[str]] = [[]]
    for piece in pieces[pieces[0] == "/" :]:
        if piece == "/":
            names.append([])
        else:
            names[-1].append(piece)
    if _is_any_folders(names[-1]):  # At the end, `**` stands for at least one name.
        names.append(["*"])
    parts = [None if _is_any_folders(name) else f"{_name(name)}/" for name in names]
    return _Pattern(re.compile(_joined(parts, "(?:[^/]*+/)*")), only_folders, negated)


def _is_any_folders(name: list[str]) -> bool:
    return len(name) == 1 and name[0].startswith("**")


def _name(pieces: list[str]) -> str:
    return _joined([None if piece[0] == "*" else _character(piece) for piece in pieces], "[^/]*")


def _joined(parts: list[str | None], wildcard: str) -> str:
    """The parts in a row, with `wildcard` in place of each None."""
    runs = [""]
    for part in parts:
        if part is None:
            runs.append("")
        else:
            runs[-1] += part
    if len(runs) == 1:
        return runs[0]
    first, *middle, last = runs
    return "".join([first, *(f"(?>{wildcard}?{run})" for run in middle), wildcard, last])


def _character(piece: str) -> str:
    if piece == "?":
        return "[^/]"
    if piece[0] != "[" or len(piece) == 1:
        return re.escape(piece[-1])
    negated = piece[1] in "!^"
    members = (
        _CLASSES[name] if name else "-".join(re.escape(end[-1]) for end in ends if end)
        for name, *ends in _MEMBER.findall(piece[1 + negated : -1])
    )
    return f"(?!/)[{'^' * negated}{''.join(members)}]"
