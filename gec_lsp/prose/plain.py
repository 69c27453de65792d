"""Plain text: paragraphs with hard wraps, and the lists, quotations and titles that people type."""

import re
from collections.abc import Iterable

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import BlockWriter, Prose
from gec_lsp.prose.ignores import is_directive
from gec_lsp.prose.lines import Line, split_lines
from gec_lsp.prose.source_map import MappedText

_CODE = re.compile(r"^ *(```+)[^`\n]*\n(?:.*\n)*? *\1|``[^`\n]+``|`[^`\n]+`", re.MULTILINE)
_QUOTE = re.compile(r"(?:> ?)*\s*")
_MARKER = re.compile(r"(?:[-*+•–]|\(?(?:\d{1,3}|[a-z])[.)]|#{1,6})\s+(?:\[[ xX]\]\s+)?")
_RULE = re.compile(r"([-=~*_#^+])(?: ?\1){2,}")
_COLUMNS = re.compile(r"[^\s.!?:](?: {3,}|\t+)\S|\|.*\|")
_LABEL = re.compile(r"[A-Z][\w -]{0,30}: ")


def extract(source: MappedText, prose: Prose) -> None:
    source = without_code(source)
    write_paragraphs(BlockWriter(source, prose), split_lines(source.text))


def without_code(source: MappedText) -> MappedText:
    return source.sub(_CODE, lambda _: PLACEHOLDER)


def write_paragraphs(writer: BlockWriter, lines: Iterable[Line]) -> None:
    fragment, quoted, previous = False, 0, None
    for line in lines:
        quote = _QUOTE.match(line.text)
        assert quote
        line = line.after(quote.end())
        rule = _RULE.fullmatch(line.text)
        if directive := is_directive(line.text):
            writer.comment(line.start, line.end, line.text)
        if rule or directive or not line.text:
            writer.end_block(fragment=fragment or bool(rule))
            previous = None
            continue
        marker = _MARKER.match(line.text)
        # A wrapped line may happen to start with a dash or a number and a full stop.
        if (
            marker
            and previous
            and not fragment
            and len(previous.text) > 55
            and previous.text[-1].isalnum()
        ):
            marker = None
        row = bool(_COLUMNS.search(line.text, marker.end() if marker else 0))
        if (
            marker
            or row
            or not previous
            or quote[0].count(">") != quoted
            or _breaks(previous, line)
        ):
            writer.end_block(fragment=fragment or bool(previous and _breaks(previous, line)))
            fragment, quoted = bool(marker), quote[0].count(">")
        else:
            writer.substitute(line.start - line.indent - 1, line.start - line.indent, "\n")
        if row:
            _write_cells(writer, line.after(marker.end() if marker else 0))
        else:
            writer.copy(line.start + (marker.end() if marker else 0), line.end)
        previous = None if row else line
    writer.end_block(fragment=fragment)


def _breaks(previous: Line, line: Line) -> bool:
    """Whether a line break was meant, as after a title or between the fields of a header."""
    if _LABEL.match(line.text) and _LABEL.match(previous.text):
        return True
    last_word = previous.text.rsplit(None, 1)[-1]
    title = len(previous.text) < 40 and (previous.text.startswith("#") or last_word[0].isupper())
    return title and last_word[-1].isalnum() and line.text[0].isupper()


def _write_cells(writer: BlockWriter, line: Line) -> None:
    for cell in re.finditer(r"[^\s|]+(?: {1,2}[^\s|]+)*", line.text):
        writer.copy(line.start + cell.start(), line.start + cell.end())
        writer.end_block(fragment=True)
