"""AsciiDoc, as Asciidoctor reads it."""

import re
from collections.abc import Sequence

from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.inline import DOUBLE_TICKS, ENTITY, URL, any_of, split_notes, strip_markup
from gec_lsp.prose.lines import Line, end_of_paragraph, join_lines, split_lines
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.source_map import MappedText

_VERBATIM_DELIMITER = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]={3,}|```.*")
_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|--|~{4,}|\^{4,}|\+|'{3,}|<<<|(?:[-*] ?){3}")
_TABLE = re.compile(r"\|={3,}")
_ATTRIBUTES = re.compile(r"\[.*\]")
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|synopsis|verse|pass|stem|\w+math|comment"
    r"|plantuml|ditaa|mermaid|graphviz|,)"
)
_ENTRY = re.compile(r":(!?[\w-]+!?):(?:\s+(.*)|$)")
_BLOCK_MACRO = re.compile(r"\w+::\S*\[.*\]")
_COMMENT = re.compile(r"//(?!/)(.*)|pass:\[<!--(.*)-->\]")
_TITLE = re.compile(r"(?:={1,6}|#{1,6})\s+|\.(?=[^\s.])")
_ITEM = re.compile(r"(?:(?:\*{1,5}|-|\.{1,5}|\d+\.|[a-zA-Z]\.|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?)")
_TERM = re.compile(r"(?<=[^\s:])(?::{2,4}|;;)(?:\s+|$)")
_PREFIX = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+|(?:> ?)+")
_CELL = re.compile(r"(?:(?<!\S)(?:[\d.]+[+*])?(?:\.?[<^>]){0,2}([adehlmsv])?)?(?<!\\)\|")
_NOTE = re.compile(r"footnote(?:ref)?:[\w-]*\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
_TARGET = r"(?:\b(?:https?://|link:|xref:|mailto:)[^\s\[\]]++|\{[\w-]+\}[^\s\[\]{]*+)"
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
        self._last = {line.text: index for index, line in enumerate(self._lines)}
        self._paragraph: list[Line] = []
        self._fragment = self._in_table = self._verbatim_style = False

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._line(index)
        self._end_block()

    def _line(self, index: int) -> int:
        """Reads the line, or the block that it opens, and returns the next line's index."""
        line = self._lines[index]
        text = line.text
        if comment := _COMMENT.fullmatch(text):
            self._prose.comment(self._source, line.start, line.end, comment[1] or comment[2] or "")
        elif not text:
            self._end_block()
        elif _ATTRIBUTES.fullmatch(text) or _BLOCK_MACRO.fullmatch(text):
            self._end_block()
            self._verbatim_style |= bool(_VERBATIM_STYLE.match(text))
        elif (entry := _ENTRY.fullmatch(text)) and not self._paragraph:
            if entry[1] == "lang" and entry[2]:
                self._prose.language(
                    self._source, line.start, len(self._source.text), is_english(entry[2])
                )
            while self._lines[index].text.endswith("\\") and index + 1 < len(self._lines):
                index += 1
        elif not self._paragraph and (title := _TITLE.match(text)):
            self._add([line.after(title.end())], fragment=True)
            if text.startswith("= "):
                return self._end_of_authors(index + 1)
        elif self._underlines_title(line):
            self._add(self._paragraph, fragment=True, growth=range(1))
            self._paragraph = []
        elif self._verbatim_style or _VERBATIM_DELIMITER.fullmatch(text):
            return self._skip_verbatim(index)
        elif _DELIMITER.fullmatch(text) or _TABLE.fullmatch(text):
            self._end_block()
            self._in_table ^= text[0] == "|"
        else:
            return self._text(index)
        return index + 1

    def _text(self, index: int) -> int:
        line = self._lines[index]
        if self._in_table and "|" in line.text:
            self._row(line)
            return index + 1
        in_list = self._fragment or not self._paragraph
        if in_list and (item := _ITEM.match(line.text)):
            self._end_block()
            line, self._fragment = line.after(item.end()), True
        elif in_list and (term := _TERM.search(line.text)):
            self._end_block()
            name = self._source.lines([(line.start, line.start + term.start())])
            self._prose.add_term(strip_markup(name, _INLINE))
            line, self._fragment = line.after(term.end()), True
        elif line.indent and not self._paragraph and not self._in_table:
            return self._skip_verbatim(index)
        elif prefix := _PREFIX.match(line.text):
            line = line.after(prefix.end())
        self._paragraph.append(line)
        return index + 1

    def _row(self, line: Line) -> None:
        done, code = 0, False
        for bar in _CELL.finditer(line.text):
            # One letter between bars is a cell's text, not the next cell's style.
            end = (
                bar.start() if line.text[done : bar.start()].strip() or not done else bar.end() - 1
            )
            if not code:
                cell = Line(line.text[done:end].rstrip(), line.start + done, 0)
                self._paragraph.append(cell.after(0))
            self._end_block()
            done, code = bar.end(), bar[1] in ("l", "m")
        if not code:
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
        self._verbatim_style = False
        opener = self._lines[index].text
        closer = "```" if opener.startswith("```") else opener
        delimited = _VERBATIM_DELIMITER.fullmatch(opener) or _DELIMITER.fullmatch(opener)
        if delimited and self._last.get(closer, 0) > index:
            index += 1
            while self._lines[index].text != closer:
                index += 1
            return index + 1
        return end_of_paragraph(self._lines, index)

    def _end_block(self) -> None:
        if self._paragraph:
            self._add(self._paragraph, fragment=self._fragment or self._in_table)
        self._paragraph, self._fragment = [], False

    def _add(self, lines: Sequence[Line], *, fragment: bool, growth: range | None = None) -> None:
        content, *notes = split_notes(join_lines(self._source, lines), _NOTE, _INLINE)
        self._prose.add(content, fragment=fragment, growth=growth)
        for note in notes:
            self._prose.add(note, fragment=True)
