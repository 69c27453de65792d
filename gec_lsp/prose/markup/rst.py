"""reStructuredText, with Sphinx's directives and roles."""

import re
from collections.abc import Sequence

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.code_lines import is_code
from gec_lsp.prose.inline import DOUBLE_TICKS, EMPHASIS, URL, any_of, strip_markup
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE, limit_nesting
from gec_lsp.prose.lines import (
    BULLET,
    Line,
    end_of_indented,
    end_of_paragraph,
    join_lines,
    split_lines,
)
from gec_lsp.prose.source_map import MappedText

ADMONITIONS = frozenset(
    "attention caution danger error hint important note tip warning seealso todo".split()  # noqa: SIM905
)
"""Directives whose prose may begin on their own line."""
VERSION_NOTES = frozenset(["versionadded", "versionchanged", "versionremoved", "deprecated"])
DIRECTIVE = re.compile(r"\.\.\s+(?:\|[^|]+\|\s+)?([\w:.+-]+?) ?::(?:\s+|$)")
FIELD = re.compile(r":([^:`\s][^:`]*):(?:\s+|$)")
PROSE_FIELD = re.compile(
    r"(?:param|parameter|arg|argument|key|keyword|[ic]?var|returns?|yields?|raises?|except)\b"
)
ROLES = (
    r":(?:[\w.+-]+:){1,3}`(?P<text1>[^`<]*[^`<\s])\s+<[^`<>]+>`"
    r"|:(?:emphasis|strong|dfn):`(?P<text2>[^`]+)`|:(?:[\w.+-]+:){1,3}`[^`]+`"
    r"|`(?P<text3>[^`<]*[^`<\s])\s+<[^`<>]+>`__?"
)
"""Roles and links. One with a title of its own is prose, and any other is a word."""

# The bodies of all other directives are left alone, since an extension's may hold anything.
_WITH_BODY = re.compile(
    r"(?:\w+:)?(?:admonition|topic|sidebar|epigraph|highlights|pull-quote|compound|container|only"
    r"|figure|table|list-table|glossary|hlist|rst-class|dropdown|card|grid(?:-item)?(?:-card)?|tabs?"
    r"|tab-set|tab-item|group-tab|(?:auto|static|class|abstract)?(?:function|method|class|module"
    r"|attribute|data|exception|property|decorator|macro|member|type|var|struct|enum)|(?:cmd)?option"
    r"|envvar|confval|describe|object|setting|impl-detail)"
)
_INLINE = any_of(
    DOUBLE_TICKS,
    ROLES,
    r"`(?P<text5>[^`<]+)`__",
    r"`(?P<label>[^`<]+)`_",
    r"`[^`]+`(?::[\w.+-]+:|__?)?",
    URL,
    EMPHASIS,
    r"\|[^|\s][^|]*\|_{0,2}",  # A substitution.
    r"(?P<drop> ?\[(?:\d+|#[\w-]*|\*)\]_|\\\s|:(?=:\Z)|\s::\Z)",
    r"\[[\w.-]+\]_",  # A citation.
    r"(?<![\w.-])[^\W_][\w.-]*_(?!\w)",  # A reference of one word.
    r"\\.",
    r"``.*",  # Half typed.
)
_EMPHASISED = re.compile(r"(?<!\*)\*(\w+)\*(?!\*)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_FOOTNOTE = re.compile(r"\.\.\s+\[(?:\d+|#[\w-]*|\*)\]\s+")
_OPTION_OR_LINE = re.compile(r"--?\w\S*(?: \S+){0,5}?(?: {2,}|$)|\| ")
_GRID_BORDER = re.compile(r"\+[-=+]{3,}")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_SAME_LENGTH = range(1)


def extract(source: MappedText, prose: Prose) -> None:
    _Reader(source, prose).body(split_lines(source.text), 0, fragment=False)


class _Reader:
    """Methods that read a construct take its first line's index and return the one after it."""

    def __init__(self, source: MappedText, prose: Prose) -> None:
        self._source, self._prose = source, prose
        self._parameters: set[str] = set()
        """Those of the signatures being described. Sphinx's custom is to emphasise them."""

    def body(self, lines: Sequence[Line], depth: int, *, fragment: bool) -> None:
        limit_nesting(depth)
        index = 0
        while index < len(lines):
            if not lines[index].text:
                index += 1
            elif lines[index].text.partition(" ")[0] in ("..", "__"):
                index = self._explicit(lines, index, depth)
            else:
                index = self._construct(lines, index, depth, fragment)

    def _construct(self, lines: Sequence[Line], index: int, depth: int, fragment: bool) -> int:
        line = lines[index]
        below = lines[index + 1].text if index + 1 < len(lines) else ""
        if _GRID_BORDER.match(line.text) or _SIMPLE_BORDER.fullmatch(line.text):
            return self._table(lines, index)
        if line.text == "::":
            return self._literal(lines, index + 1, line.indent)
        if _ADORNMENT.fullmatch(line.text):
            return index + 1
        if _ADORNMENT.fullmatch(below) and len(below) >= min(3, len(line.text)):
            # A title may not outgrow its underline.
            room = max(0, len(below) - len(line.text))
            self._add([line], fragment=True, growth=range(-MAX_DOCUMENT_SIZE, room + 1))
            return index + 2
        if line.text.startswith((">>>", "$ ")):
            self._prose.interrupt()
            return end_of_paragraph(lines, index)
        field = FIELD.match(line.text)
        if marker := field or BULLET.match(line.text) or _OPTION_OR_LINE.match(line.text):
            end = end_of_indented(lines, index + 1, line.indent)
            if not field or PROSE_FIELD.match(field[1]) or field[1][0].isupper():
                self._item(lines[index:end], marker.end(), depth, fragment=True)
            return end
        return self._paragraph(lines, index, fragment)

    def _paragraph(self, lines: Sequence[Line], index: int, fragment: bool) -> int:
        indent, end = lines[index].indent, index + 1
        while end < len(lines) and lines[end].text and lines[end].indent == indent:
            if lines[end].text.startswith((".. ", ">>>")):
                break
            end += 1
        paragraph = lines[index:end]
        is_term = end < len(lines) and bool(lines[end].text) and lines[end].indent > indent
        if indent and all(is_code(line.text) for line in paragraph):
            self._prose.interrupt()
        elif is_term and len(paragraph) == 1:
            term = paragraph[0]._replace(text=paragraph[0].text.partition(" : ")[0])
            self._prose.add_term(strip_markup(join_lines(self._source, [term]), _INLINE))
        else:
            self._add(paragraph, fragment=fragment or is_term or indent > lines[0].indent)
        if paragraph[-1].text.endswith("::"):
            return self._literal(lines, end, indent)
        return end

    def _literal(self, lines: Sequence[Line], index: int, indent: int) -> int:
        self._prose.interrupt()
        end = end_of_indented(lines, index, indent)
        quoted = (
            end < len(lines)
            and lines[end].text[0] in ">$%#"
            and not any(line.text for line in lines[index:end])
        )
        return end_of_paragraph(lines, end) if quoted else end

    def _item(self, lines: Sequence[Line], prefix: int, depth: int, *, fragment: bool) -> None:
        """Reads a body that starts on its marker's line, and need not align with it."""
        first = lines[0].after(prefix)
        margin = min((line.indent for line in lines[1:] if line.text), default=first.indent)
        first = first._replace(indent=min(margin, first.indent))
        if len(lines) > 1 and lines[1].text and first.text and not BULLET.match(first.text):
            wrapped = not first.text.startswith("..") and not first.text.endswith("::")
            first = first._replace(indent=margin) if wrapped else first
        self.body([first, *lines[1:]], depth + 1, fragment=fragment)

    def _explicit(self, lines: Sequence[Line], index: int, depth: int) -> int:
        line = lines[index]
        if line.text == ".." and index + 1 < len(lines) and not lines[index + 1].text:
            return index + 1
        end = end_of_indented(lines, index + 1, line.indent)
        block = lines[index:end]
        if footnote := _FOOTNOTE.match(line.text):
            self._item(block, footnote.end(), depth, fragment=True)
        elif directive := DIRECTIVE.match(line.text):
            self._directive(directive[1].lower(), block, directive.end(), depth)
            self._prose.interrupt()
        else:
            comment = join_lines(self._source, block).text[2:]
            last = next(line for line in reversed(block) if line.text)
            self._prose.comment(self._source, line.start, last.end, comment)
        return end

    def _directive(self, name: str, block: Sequence[Line], prefix: int, depth: int) -> None:
        if name in ADMONITIONS:
            self._item(block, prefix, depth, fragment=name in ("seealso", "todo"))
        elif name in VERSION_NOTES:
            version = block[0].text[prefix:].partition(" ")[0]
            self._item(block, prefix + len(version), depth, fragment=True)
        elif _WITH_BODY.fullmatch(name):
            content = block[end_of_paragraph(block, 0) :]
            first = next((i for i, line in enumerate(content) if line.text), len(content))
            outer = self._parameters
            signature = " ".join(line.text for line in block[: len(block) - len(content)])
            self._parameters = outer | set(re.findall(r"\w+", signature.partition("(")[2]))
            self.body(content[first:], depth + 1, fragment=name in ("figure", "glossary"))
            self._parameters = outer

    def _table(self, lines: Sequence[Line], index: int) -> int:
        """Reads each cell. A fix in one must keep its length, or the columns would not line up."""
        top, end = lines[index], end_of_paragraph(lines, index)
        grid = top.text[0] == "+"
        if not grid:
            end = _end_of_simple_table(lines, index, end)
        starts = [m.start() for m in re.finditer(r"(?<=\+)[-=]" if grid else r"=+", top.text)]
        rows: list[list[Line]] = [[]]
        for line in lines[index + 1 : end]:
            border = not line.text.strip("+-=| ")
            if border or (not grid and line.indent == top.indent):
                rows.append([])
            if not border:
                rows[-1].append(line)
        for row in rows:
            cells = [_cells(line, top.indent, starts, grid) for line in row]
            if all(cells):
                for cell in zip(*cells, strict=True):
                    if not any(line.text.endswith("::") or is_code(line.text) for line in cell):
                        self._add(cell, fragment=True, growth=_SAME_LENGTH)
        return end

    def _add(self, lines: Sequence[Line], *, fragment: bool, growth: range | None = None) -> None:
        joined = join_lines(self._source, lines)
        if names := self._parameters:
            joined = joined.sub(_EMPHASISED, lambda m: PLACEHOLDER if m[1] in names else m[0])
        content = strip_markup(joined, _INLINE)
        self._prose.add(content, fragment=fragment, growth=growth)


def _end_of_simple_table(lines: Sequence[Line], index: int, end: int) -> int:
    """It may hold blank lines. It ends at a border that a blank line follows."""
    first_end = end
    while not _SIMPLE_BORDER.fullmatch(lines[end - 1].text) or end == index + 1:
        if end + 1 >= len(lines) or end - index > 2000:
            return first_end
        end = end_of_paragraph(lines, end + 1)
    return end


def _cells(line: Line, margin: int, starts: list[int], grid: bool) -> list[Line]:
    """The line's part of each column, or nothing if its text spans columns."""
    offset = line.indent - margin
    text = " " * offset + line.text
    if offset < 0 or any(text[at - 1 : at].strip() != ("|" if grid else "") for at in starts if at):
        return []
    cells = []
    for start, end in zip(starts, [*starts[1:], len(text) + (not grid)], strict=False):
        cell = Line(text[start : end - 1].rstrip(), line.start - offset + start, 0)
        cells.append(cell.after(0))
    return cells
