"""reStructuredText, with Sphinx's directives and roles."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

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
from gec_lsp.prose.markup import directives
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.markup.rst_tables import read_table, starts_table
from gec_lsp.prose.source_map import MappedText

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
_SETTING = re.compile(r":(?:class|name|collapsible):(?!`)")
_SAME_LENGTH = range(1)


def extract(source: MappedText, prose: Prose) -> None:
    source = without_front_matter(source, prose)
    _Reader(source, prose).body(split_lines(source.text), 0, fragment=False)


class _Reader:
    """Methods that read a construct take its first line's index and return the one after it."""

    def __init__(self, source: MappedText, prose: Prose) -> None:
        self._source, self._prose = source, prose
        self._parameters: set[str] = set()
        """Those of the signatures being described. Sphinx's custom is to emphasise them."""
        self._in_table = False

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
        if starts_table(line):
            return self._table(lines, index, depth)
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
        code = (is_code(line.text) for line in paragraph)
        if any(code) if self._in_table else indent and all(code):
            self._prose.interrupt()
        elif is_term and len(paragraph) == 1:
            term = paragraph[0]._replace(text=paragraph[0].text.partition(" : ")[0])
            name = strip_markup(join_lines(self._source, [term]), _INLINE)
            self._prose.add_term(name, _SAME_LENGTH if self._in_table else None)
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
        if name in directives.ADMONITIONS:
            block = [
                line._replace(text="") if _SETTING.match(line.text) else line for line in block
            ]
            self._item(block, prefix, depth, fragment=name in ("seealso", "todo"))
            return
        if name in directives.VERSION_NOTES:
            version = block[0].text[prefix:].partition(" ")[0]
            self._item(block, prefix + len(version), depth, fragment=True)
            return
        head = block[: end_of_paragraph(block, 0)]
        self._titles(name, [head[0].after(prefix), *head[1:]])
        content = list(dropwhile(lambda line: not line.text, block[len(head) :]))
        if not directives.PROSE_BODY.fullmatch(name):
            if not content or directives.CODE_BODY.fullmatch(name):
                return
            self._prose.unknown(self._source, content[0].start, content[-1].end)
        outer = self._parameters
        signature = " ".join(line.text for line in head)
        self._parameters = outer | set(re.findall(r"\w+", signature.partition("(")[2]))
        self.body(content, depth + 1, fragment=name in ("figure", "glossary"))
        self._parameters = outer

    def _titles(self, name: str, head: Sequence[Line]) -> None:
        """Reads the prose among a directive's argument and options."""
        if directives.TITLED.fullmatch(name):
            argument = takewhile(lambda line: not FIELD.match(line.text), head)
            self._add(list(argument), fragment=True)
        for line in head[1:]:
            # A listing's caption is often only a file's name.
            if (option := directives.PROSE_OPTION.match(line.text)) and line.text.count(" ") > 1:
                self._add([line.after(option.end())], fragment=True)

    def _table(self, lines: Sequence[Line], index: int, depth: int) -> int:
        """A fix in a cell must keep its length, or the columns would not line up."""
        cells, end = read_table(lines, index)
        outer, self._in_table = self._in_table, True
        for cell in cells:
            self.body(cell, depth + 1, fragment=True)
        self._in_table = outer
        return end

    def _add(self, lines: Sequence[Line], *, fragment: bool, growth: range | None = None) -> None:
        joined = join_lines(self._source, lines)
        if names := self._parameters:
            joined = joined.sub(_EMPHASISED, lambda m: PLACEHOLDER if m[1] in names else m[0])
        growth = _SAME_LENGTH if self._in_table else growth
        self._prose.add(strip_markup(joined, _INLINE), fragment=fragment, growth=growth)
