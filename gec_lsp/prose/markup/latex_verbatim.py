"""Takes out of LaTeX the parts in which backslashes, braces and percent signs have no meaning."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.markup.latex_commands import Contents
from gec_lsp.prose.markup.latex_definitions import Definitions
from gec_lsp.prose.source_map import MappedText

_LISTING = r"\begin{verbatim}\end{verbatim}"
_OPTION = r"(?:\[[^\[\]\n]*+\])?"
_INLINE = (
    rf"(?:sp|tcbox|py)?[vV]erb\*?|lstinline|py[cv]|mint(?:inline)?{_OPTION}\{{[^{{}}\n]*+\}}"
    rf"|SaveVerb{_OPTION}\{{\w*\}}"
)
_REST_OF_PARAGRAPH = re.compile(r"(?:.++\n?)*+")


def tokenisable(source: MappedText, prose: Prose, definitions: Definitions) -> MappedText:
    """`source` without comments or code, and with shorthands for environments written out."""
    return source.replacing(_replacements(source, prose, definitions))


@lru_cache(maxsize=16)
def _pattern(own_inline: tuple[str, ...], bars: str) -> re.Pattern[str]:
    short = "".join(f"|{bar}[^{bar}\n]*+{bar}" for bar in map(re.escape, bars))
    return re.compile(
        r"(?P<comment>^[ \t]*+%.*\n?|%.*)|\\begin ?\{(?P<environment>[^{}\n]*+)\}"
        r"|(?P<display>^<<.*>>=(?:\n(?!@|<<).*)*+\n@)"
        r"|(?P<hidden>\\iffalse\b(?:[^\\]++|\\(?!fi\b|else\b|iffalse\b))*+\\(?:fi|else)\b)"
        r"|(?P<word>\\(?:url|path|nolinkurl)(?:\{[^{}\n]*\}|\|[^|\n]*+\||![^!\n]*+!|\+[^+\n]*+\+)"
        rf"|\\(?:{'|'.join([_INLINE, *own_inline])}){_OPTION}"
        r"(?:\{(?:[^{}\n]|\{[^{}\n]*\})*+\}|(?P<bar>[^\w\s])(?:(?!(?P=bar)).)*+(?P=bar)?)"
        rf"{short})|\\href\{{(?P<target>[^{{}}\n]+)\}}|\\(?P<command>[A-Za-z]++|.)",
        re.MULTILINE,
    )


def _replacements(
    source: MappedText, prose: Prose, definitions: Definitions
) -> Iterator[tuple[int, int, str]]:
    own = tuple(name for name, kind in definitions.commands.items() if kind is Contents.VERBATIM)
    pattern, text, end = _pattern(own, definitions.short_verbatim), source.text, 0
    never_closed: set[str] = set()
    while match := pattern.search(text, end):
        start, end = match.span()
        kind = match.lastgroup
        if kind == "comment":
            prose.comment(source, start, end, match[0].strip().lstrip("%"))
            yield start, end, ""
        elif kind == "environment":
            contents = definitions.contents_of(match[kind].rstrip("*"))
            if contents is Contents.VERBATIM and not _is_being_defined(text, start, end):
                end = _end_of_listing(text, end, match[kind], never_closed)
                yield start, end, _LISTING
        elif kind in ("display", "hidden"):
            yield start, end, _LISTING
        elif kind in ("word", "target"):
            yield *match.span(kind), PLACEHOLDER
        elif match["command"] in definitions.shorthands and not _is_being_defined(text, start, end):
            yield start, end, definitions.shorthands[match["command"]]


def _is_being_defined(text: str, start: int, end: int) -> bool:
    """Whether the command stands in a definition, rather than doing anything."""
    return text.startswith("}", end) or text.endswith(("\\def", "\\newcommand"), 0, start)


def _end_of_listing(text: str, start: int, name: str, never_closed: set[str]) -> int:
    """One that is not closed yet takes the rest of its paragraph."""
    closer = f"\\end{{{name}}}"
    if name not in never_closed and (end := text.find(closer, start)) >= 0:
        return end + len(closer)
    never_closed.add(name)
    rest = _REST_OF_PARAGRAPH.match(text, start + text.startswith("\n", start))
    return rest.end() if rest else start
