"""AsciiDoc, as Asciidoctor reads it."""

import re
from collections.abc import Sequence

from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.code_lines import is_code
from gec_lsp.prose.inline import DOUBLE_TICKS, ENTITY, URL, any_of, split_notes, strip_markup
from gec_lsp.prose.lines import Line, LineFinder, join_lines, split_lines
from gec_lsp.prose.markup.asciidoc_tables import CELL, Table
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.source_map import MappedText

_VERBATIM_DELIMITER = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]={3,}|```.*")
_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|--|~{4,}|\^{4,}|\+|'{3,}|<<<|(?:[-*] ?){3}")
_TABLE = re.compile(r"\|={3,}")
_ATTRIBUTES = re.compile(r"\[.*\]")
_VERBATIM_STYLE = re.compile(
    r"\[\"?(?:source|listing|literal|synopsis|verse|pass|stem|\w+math|comment"
    r"|plantuml|ditaa|mermaid|graphviz|,|%linenums)|\[.*\bformat=\"?[cdt]sv"
)
_STYLE = re.compile(r"\[\"?([A-Za-z][\w-]*+)(?![=:])")
_PROSE_STYLE = re.compile(
    r"NOTE|TIP|IMPORTANT|WARNING|CAUTION|normal|quote|example|sidebar|open|abstract|partintro|lead"
    r"|discrete|float|horizontal|qanda|glossary|bibliography|appendix|preface|colophon|dedication"
    r"|index|tabs|arabic|(?:lower|upper)\w+|square|circle|disc|none|unstyled|\w*ordered|header"
)
_ENTRY = re.compile(r":(!?[\w-]+!?):(?:\s+(.*)|$)")
_BLOCK_MACRO = re.compile(r"\w+::\S*\[.*\]")
_COMMENT = re.compile(r"//(?!/)(.*)|pass:\[<!--(.*)-->\]")
_TITLE = re.compile(r"(?:={1,6}|#{1,6})\s+|\.(?=[^\s.])")
_ITEM = re.compile(r"(?:(?:\*{1,5}|-|\.{1,5}|\d+\.|[a-zA-Z]\.|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?)")
_TERM = re.compile(r"(?<=[^\s:])(?::{2,4}|;;)(?:\s+|$)")
_PREFIX = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+|(?:> ?)+")
# A key, or words with neither a capital nor a full stop.
_SETTING = re.compile(r"[a-z_][\w.-]*+:|[a-z].*+(?<![.!?,;:])")
_NOTE = re.compile(r"footnote(?:ref)?:[\w-]*\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
_TARGET = r"(?:\b(?:https?://|link:|xref:|mailto:)[^\s\[\]]{1,1000}+|\{[\w-]+\}[^\s\[\]{]*+)"
_INLINE = any_of(
    DOUBLE_TICKS,
    r"(?P<drop1>(?<=\")`(?=\w)(?=[^`]*`\")|`(?=\"(?!\w))|`(?='s\b))",  # Curly quotes.
    r"`[^`]+`",
    r"\+\+\+(?:[^+]|\+(?!\+\+))*+\+\+\+|(?<![\w+])\+\+[^+]+\+\+|\$\$[^$]+\$\$",  # Passthroughs.
    r"(?<![\w+])\+[^\s+][^+]*\+(?!\w)",
    rf"{_TARGET}\[(?P<text1>[^\[\]=^\"]+?)(?:\^|,[^\[\],]*=[^\[\]]*)?\]",
    r"<<[^<>,]+,\s*(?P<text2>[^<>]+)>>|<<[^<>]+>>",
    # Anchors, roles, index terms and forced breaks.
    r"(?P<drop2>\[\[[^\[\]]+\]\]\]?|\[[\w.# -]+\](?=[#*_`])|\(\(\([^()]+\)\)\)| \+$|\{empty\})",
    r"\b\w++:[^\s\[\]:]{0,500}+\[[^\[\]]*\]",  # Any other macro.
    rf"{_TARGET}\[[^\[\]]*\]|\{{[\w:-]+\}}|{URL}",
    r"\*\*(?P<text3>[^*]+)\*\*|__(?P<text4>[^_]+)__|\(\((?P<text5>[^()]+)\)\)",
    r"(?<![^\W_])\*(?P<text6>[^\s*][^*]*+)(?<!\s)\*(?![^\W_])",
    r"(?<![^\W_])_(?P<text7>[^\s_][^_]*+)(?<!\s)_(?![^\W_])",
    r"(?<![^\W_])##?(?P<text8>[^\s#][^#]*+)(?<!\s)##?(?![^\W_])",
    r"(?P<drop3>\^[^\s^]+\^|~[^\s~]+~)",
    rf"(?P<entity>{ENTITY})",
    flags=re.MULTILINE,
)


def extract(source: MappedText, prose: Prose) -> None:
    _Reader(without_front_matter(source, prose), prose).read()


class _Reader:
    def __init__(self, source: MappedText, prose: Prose) -> None:
        self._source, self._prose = source, prose
        self._lines = split_lines(source.text)
        self._finder = LineFinder(line.text for line in self._lines)
        self._paragraph: list[Line] = []
        self._fragment = self._in_list = False
        self._attributes = ""
        """The lines in square brackets above the next block."""
        self._table: Table | None = None

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._line(index)
        self._end_block()

    def _line(self, index: int) -> int:
        """Reads the line, or the block that it opens, and returns the next line's index."""
        line = self._lines[index]
        text = line.text
        if self._table and self._table.in_code and not _TABLE.fullmatch(text):
            self._row(line, self._table)
        elif text and line.indent and not self._paragraph and self._is_literal(line):
            return self._skip_verbatim(index)
        elif comment := _COMMENT.fullmatch(text):
            self._prose.comment(self._source, line.start, line.end, comment[1] or comment[2] or "")
        elif not text:
            self._end_block()
        elif _ATTRIBUTES.fullmatch(text):
            self._end_block()
            self._attributes = self._attributes[-1000:] + f"\n{text[:1000]}"
        elif _BLOCK_MACRO.fullmatch(text):
            self._end_block()
            self._attributes = ""
        elif (entry := _ENTRY.fullmatch(text)) and not self._paragraph:
            return self._entry(index, entry)
        elif not (self._paragraph or (self._table and "|" in text)) and (
            title := _TITLE.match(text)
        ):
            self._add([line.after(title.end())], fragment=True)
            self._attributes *= text[0] == "."  # A block's title stands below its attributes.
            if text.startswith("= "):
                return self._end_of_authors(index + 1)
        elif self._underlines_title(line):
            self._add(self._paragraph, fragment=True, growth=range(1))
            self._paragraph = []
        else:
            return self._block(index)
        return index + 1

    def _is_literal(self, line: Line) -> bool:
        """Indented text is a listing. A list may be indented too, but so may YAML or a script."""
        if self._table:
            return False
        if item := _ITEM.match(line.text):
            rest = line.text[item.end() :]
        elif _TERM.search(line.text):
            rest = line.text
        else:
            return True
        return not self._in_list and bool(_SETTING.match(rest) or is_code(rest))

    def _entry(self, index: int, entry: re.Match[str]) -> int:
        line = self._lines[index]
        if entry[1] == "lang" and entry[2]:
            english = is_english(entry[2])
            self._prose.language(self._source, line.start, len(self._source.text), english)
        elif entry[1] == "description" and entry[2] and not line.text.endswith("\\"):
            self._add([line.after(entry.start(2))], fragment=True)
        while self._lines[index].text.endswith("\\") and index + 1 < len(self._lines):
            index += 1
        return index + 1

    def _block(self, index: int) -> int:
        """Reads a line to which the attributes above it apply."""
        line = self._lines[index]
        attributes, self._attributes = self._attributes, ""
        if _VERBATIM_STYLE.search(attributes) or _VERBATIM_DELIMITER.fullmatch(line.text):
            return self._skip_verbatim(index)
        if _TABLE.fullmatch(line.text):
            self._end_block()
            first, second = [*self._lines[index + 1 : index + 3], line, line][:2]
            implied = first.text and not second.text and "noheader" not in attributes
            has_header = bool(implied or re.search(r"\bheader", attributes))
            self._table = None if self._table else Table(attributes, has_header=has_header)
            return index + 1
        if any(not _PROSE_STYLE.fullmatch(style) for style in _STYLE.findall(attributes)):
            last = self._lines[self._end_of_block(index) - 1]
            self._prose.unknown(self._source, line.start, last.end)
        if _DELIMITER.fullmatch(line.text):
            self._end_block()
        elif self._table and "|" in line.text:
            self._row(line, self._table)
        else:
            self._text(line)
        return index + 1

    def _text(self, line: Line) -> None:
        may_start_item = self._fragment or not self._paragraph
        if may_start_item and (item := _ITEM.match(line.text)):
            self._end_block()
            line, self._fragment = line.after(item.end()), True
        elif may_start_item and (term := _TERM.search(line.text)):
            self._end_block()
            name = self._source.lines([(line.start, line.start + term.start())])
            self._prose.add_term(strip_markup(name, _INLINE))
            line, self._fragment = line.after(term.end()), True
        elif prefix := _PREFIX.match(line.text):
            line = line.after(prefix.end())
        self._in_list = self._fragment
        self._paragraph.append(line)

    def _row(self, line: Line, table: Table) -> None:
        done = 0
        for bar in CELL.finditer(line.text):
            # One letter between bars is a cell's text, not the next cell's style.
            specified = not done or bool(line.text[done : bar.start()].strip())
            if not table.in_code:
                cell = line.text[done : bar.start() if specified else bar.end() - 1]
                self._paragraph.append(Line(cell.rstrip(), line.start + done, 0).after(0))
            self._end_block()
            table.start_cell(bar if specified else None)
            done = bar.end()
        if not table.in_code:
            self._paragraph.append(line.after(done))
            self._fragment = True

    def _underlines_title(self, line: Line) -> bool:
        """The older form of title has a line of about its own length beneath it."""
        if len(self._paragraph) != 1 or self._fragment or len(set(line.text)) != 1:
            return False
        title = self._paragraph[0].text
        return line.text[0] in "=-~^+" and abs(len(title) - len(line.text)) <= 1 < len(line.text)

    def _end_of_authors(self, index: int) -> int:
        """Up to two lines under the document's title name its authors and its revision."""
        for line in self._lines[index : index + 2]:
            if not line.text or line.text[0] in ":/" or line.text.endswith("."):
                break
            index += 1
        return index

    def _skip_verbatim(self, index: int) -> int:
        self._end_block()
        self._prose.interrupt()
        self._attributes = ""
        return self._end_of_block(index)

    def _end_of_block(self, index: int) -> int:
        """After the closing delimiter if the line is one that has any, or else its paragraph."""
        opener = self._lines[index].text
        if any(kind.fullmatch(opener) for kind in (_VERBATIM_DELIMITER, _DELIMITER, _TABLE)):
            closer = "```" if opener.startswith("```") else opener
            if closed := self._finder.after(index, closer):
                return closed + 1
        return self._finder.after(index, "") or len(self._lines)

    def _end_block(self) -> None:
        if self._paragraph:
            self._add(self._paragraph, fragment=self._fragment or bool(self._table))
        self._paragraph, self._fragment = [], False

    def _add(self, lines: Sequence[Line], *, fragment: bool, growth: range | None = None) -> None:
        content, *notes = split_notes(join_lines(self._source, lines), _NOTE, _INLINE)
        self._prose.add(content, fragment=fragment, growth=growth)
        for note in notes:
            self._prose.add(note, fragment=True)
