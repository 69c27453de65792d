"""BibTeX and BibLaTeX. Titles and abstracts are prose, written in LaTeX."""

import re

from engine import Span
from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.markup import latex
from gec_lsp.prose.markup.latex_commands import ENGLISH
from gec_lsp.prose.markup.latex_structure import pair_braces
from gec_lsp.prose.source_map import MappedText

_ENTRY = re.compile(r"^[ \t]*+%(?P<comment>.*)|@(?P<type>\w++)\s*+[{(]", re.MULTILINE)
_IN_ENTRY = re.compile(
    r"(?<![\w-])(?P<field>[\w-]++)\s*+=|%(?P<comment>.*)|(?P<end>[})]|\n(?=[ \t]*+@))|[{\"]"
)
_IN_QUOTES = re.compile(r'\\.|[{"]|\n(?=[ \t]*+@)')
_CLOSED = re.compile(r'[}"]\s*+[,})#%]')
_PROSE_FIELDS = frozenset(["title", "subtitle", "abstract"])


def extract(source: MappedText, prose: Prose) -> None:
    braces, at = pair_braces(source.text), 0
    while match := _ENTRY.search(source.text, at):
        at = match.end()
        if match["comment"] is not None:
            prose.comment(source, *match.span(), match["comment"].lstrip("%"))
        elif match["type"].lower() in ("comment", "preamble", "string"):
            at = braces.get(at - 1, at)
        else:
            values, at = _values(source, prose, braces, at)
            _read_entry(source, prose, values)


def _read_entry(source: MappedText, prose: Prose, values: list[tuple[str, Span]]) -> None:
    for field, span in values:
        if field in _PROSE_FIELDS:
            latex.read_text(source.lines([span]), prose, fragment=field != "abstract")
        elif field in ("langid", "language") and (name := span.of(source.text)):
            english = bool(ENGLISH.fullmatch(name) or is_english(name))
            prose.language(source, values[0][1].start, values[-1][1].end, english)


def _values(
    source: MappedText, prose: Prose, braces: dict[int, int], at: int
) -> tuple[list[tuple[str, Span]], int]:
    """Each field's name with the inside of its value, and where the entry ends.

    A value whose parts are joined by `#` is listed once for each.
    """
    text, field, values = source.text, "", []
    while (token := _IN_ENTRY.search(text, at)) and not token["end"]:
        at = token.end()
        if token["field"]:
            field = token["field"].lower()
        elif token["comment"] is not None:
            prose.comment(source, *token.span(), token["comment"].lstrip("%"))
        else:
            end = braces.get(at - 1, at) if token[0] == "{" else _end_of_quote(text, braces, at)
            # A value that is not closed yet would take in the fields after it.
            if _CLOSED.match(text, end):
                values.append((field, Span(at, end)))
            at = end + text.startswith(("}", '"'), end)
    return values, token.end() if token else len(text)


def _end_of_quote(text: str, braces: dict[int, int], at: int) -> int:
    """One that is not closed ends before the next entry."""
    while (token := _IN_QUOTES.search(text, at)) and token[0] not in '"\n':
        at = braces.get(token.start(), token.end() - 1) + 1
    return token.start() if token else len(text)
