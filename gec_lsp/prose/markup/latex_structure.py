"""Which braces and environments of a LaTeX file belong together, and where its body is."""

import re
from bisect import bisect_left
from itertools import accumulate

from engine import Span

ENVIRONMENT = re.compile(r"\\(begin|end) ?\{([^{}\n]*)\}")
_BRACE = re.compile(r"\\.|[{}]")
_DOCUMENT = re.compile(r"(?<![`|])(?<!\\string)\\(begin|end) ?\{document\}")
_CLASS = re.compile(r"\\document(?:class|style)\b")
_LINE_OF_PROSE = re.compile(r"^[A-Z][a-z]*,? [a-z]", re.MULTILINE)


def pair_braces(text: str) -> dict[int, int]:
    """From each opening brace to its closing one. One that is never closed is left out."""
    pairs, opened = {}, []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            pairs[opened.pop()] = match.start()
    return pairs


def pair_environments(text: str) -> dict[int, int]:
    """From the start of each \\begin to the end of its \\end."""
    pairs: dict[int, int] = {}
    opened: dict[str, list[int]] = {}
    for match in ENVIRONMENT.finditer(text):
        if match[1] == "begin":
            opened.setdefault(match[2], []).append(match.start())
        elif opened.get(match[2]):
            pairs[opened[match[2]].pop()] = match.end()
    return pairs


def find_body(text: str, braces: dict[int, int], environments: dict[int, int]) -> Span:
    """What stands between \\begin{document} and its end, or else all of the file.

    Inside a group or another environment, or after prose, those commands are only quoted.
    """
    marks = {match.start(): match for match in _DOCUMENT.finditer(text)}
    nested = sorted(
        pair for pair in (*braces.items(), *environments.items()) if pair[0] not in marks
    )
    reach = [0, *accumulate((end for _, end in nested), max)]
    outer = [mark for at, mark in marks.items() if reach[bisect_left(nested, (at, 0))] <= at]
    if not outer or outer[0][1] != "begin":
        return Span(0, len(text))
    start = outer[0].start()
    if not _CLASS.search(text, 0, start) and _LINE_OF_PROSE.search(text, 0, start):
        return Span(0, len(text))
    depths = accumulate(1 if mark[1] == "begin" else -1 for mark in outer)
    ends = (mark.start() for mark, depth in zip(outer, depths, strict=True) if not depth)
    return Span(outer[0].end(), next(ends, len(text)))
