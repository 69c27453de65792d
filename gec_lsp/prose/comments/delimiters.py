"""Divides the ranges that a lexer found into single comments, and takes their delimiters off."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from engine import Span
from gec_lsp.prose.comments.languages import CLOSERS
from gec_lsp.prose.lines import Line, line_end, split_lines

# Marks that grow: those of documentation comments, long brackets, and docstrings' prefixes.
_OPENERS = {
    "/*": r"/\*(?:[*!](?!/))*+<?",
    "(*": r"\(\*(?:\*(?!\)))*+",
    "{-": r"\{-(?!#)(?: ?[|^])?",
    "/-": r"/-[-!]?",
    "{": r"\{(?!\$)",
    "#[": r"##?\[",
    "#[[": r"#\[=*+\[",
    "--[[": r"--\[=*+\[",
    "###": r"###(?!#)",
    '"""': r'[rRuU]?(?:"""|")',
    "'''": r"[rRuU]?'''",
    "//": r"(?<!\w:)//[/!]*+<?",
    "#": r"#++(?!(?:define|undef|include|if|ifn?def|elif|else|endif)\b)[:']?",
    "--": r"--++",
    "!": r"![!<>]*+",
    "rem": r"@?(?i:rem)\b",
}
_HADDOCK = re.compile(r" ?[|^](?= ?\w|$)")
_SPACE = re.compile(r"\s*")


class Comment(NamedTuple):
    start: int
    end: int
    opener: str
    inside: Span
    is_block: bool
    column: int | None
    """None if code stands before it on its line."""

    @property
    def is_docstring(self) -> bool:
        return self.is_block and self.opener[-1] in "\"'"


def split_comments(text: str, ranges: Iterable[Span], marks: str) -> Iterator[Comment]:
    """Lines that open with none of the `marks` are passed over, as is code under `#if 0`."""
    opening, ordered = _syntax(marks)
    for at, limit in ranges:
        while (at := _after_space(text, at, limit)) < limit:
            if not (opener := opening.match(text, at, limit)):
                at = line_end(text, at, limit)
                continue
            start = opener.end()
            if (mark := ordered[(opener.lastindex or 0) - 1]) in CLOSERS:
                stop, end = _close(text, opener, mark, limit)
            else:
                stop = end = line_end(text, at, limit)
                if opener[0] == "--" and (haddock := _HADDOCK.match(text, start, stop)):
                    start = haddock.end()
            before = text[max(0, at - 200) : at].rpartition("\n")[2]
            column = None if before.strip() else len(before)
            yield Comment(at, end, opener[0], Span(start, stop), mark in CLOSERS, column)
            at = end


@cache
def _syntax(marks: str) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each mark, and the marks in the order of the groups."""
    ordered = sorted(marks.split(), key=len, reverse=True)
    patterns = (
        _OPENERS.get(mark) or re.escape(mark) + ("" if mark in CLOSERS else "++")
        for mark in ordered
    )
    opening = re.compile("|".join(f"({pattern})" for pattern in patterns))
    return opening, ordered


def _closer(mark: str, opener: str) -> str:
    if CLOSERS[mark] == "]]":
        return f"]{'=' * opener.count('=')}]"
    return opener.lstrip("rRuU") if mark[0] in "\"'" else CLOSERS[mark]


def _close(text: str, opener: re.Match[str], mark: str, limit: int) -> tuple[int, int]:
    """Where the closing mark starts and ends.

    Comments nest in some languages only. There, the lexer's range goes on past an inner one.
    """
    closer, at, depth = _closer(mark, opener[0]), opener.end(), 1
    while (stop := text.find(closer, at, limit)) >= 0:
        depth += text.count(mark, at, stop) - 1
        at = stop + len(closer)
        following = _after_space(text, at, limit)
        if not depth or following == limit or opener.re.match(text, following, limit):
            inside = text[opener.end() : stop].rstrip("*-" if closer in ("*/", "*)", "]]") else "")
            return opener.end() + len(inside), at
    # It is never closed, so what follows its line is likely to be code.
    return line_end(text, opener.end(), limit), limit


def _after_space(text: str, at: int, limit: int) -> int:
    space = _SPACE.match(text, at, limit)
    return space.end() if space else at


def adjacent_comments(text: str, comments: Iterable[Comment]) -> Iterator[list[Comment]]:
    """Line comments of one kind that follow each other in one column; any other comment alone."""
    run: list[Comment] = []
    for comment in comments:
        if run:
            last = run[-1]
            alike = (last.opener, last.column) == (comment.opener, comment.column)
            adjacent = comment.column is not None and text.count("\n", last.end, comment.start) == 1
            if comment.is_block or not (alike and adjacent):
                yield run
                run = []
        run.append(comment)
    if run:
        yield run


def lines_of(text: str, run: list[Comment]) -> list[Line]:
    """The text of adjacent comments, with indentation counted from their own margin."""
    if not run[0].is_block:
        return _dedented([_without_border(split_lines(text, *each.inside)[0]) for each in run])
    first, *rest = split_lines(text, *run[0].inside)
    if "*" in run[0].opener and sum(line.text[:1] in "*" for line in rest) * 2 > len(rest):
        rest = [_without_star(text, line) for line in rest]
    return [_without_border(line) for line in (first._replace(indent=0), *_dedented(rest))]


def _without_border(line: Line) -> Line:
    """A comment drawn as a box has a right edge."""
    inside = line.text.rstrip("*#")
    return line._replace(text=inside.rstrip()) if inside[-1:] in " \t" else line


def _without_star(text: str, line: Line) -> Line:
    stars = len(line.text[:2]) - len(line.text[:2].lstrip("*"))
    stars = 1 if stars == 2 and line.text[2:3].isalnum() else stars
    return split_lines(text, line.start + stars, line.end)[0]


def _dedented(lines: list[Line]) -> list[Line]:
    worded = (line for line in lines if any(map(str.isalnum, line.text)))
    margin = min((line.indent for line in worded), default=0)
    return [line._replace(indent=max(0, line.indent - margin)) for line in lines]
