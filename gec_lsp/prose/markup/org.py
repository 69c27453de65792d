"""Org, the markup of Emacs's Org mode."""

import re
from collections.abc import Sequence

from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.inline import URL, any_of, split_notes, strip_markup
from gec_lsp.prose.lines import Line, LineFinder, end_of_paragraph, join_lines, split_lines
from gec_lsp.prose.source_map import MappedText

_HEADLINE = re.compile(r"(\*++)\s++")
# A to-do state is any word in capitals, since a file may define its own.
_STATE = re.compile(r"(?:[A-Z][A-Z_-]++(?:\s++|$))?(?:\[#\w+\]\s*+)?(?P<off>COMMENT\b)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]++(?<=:)$")
_OPENER = re.compile(r"(?i)#\+begin_(\S+)|\\begin\{([^{}]+)\}|:([\w-]+):$")
_PROSE_BLOCK = re.compile(
    r"quote|center|verse|abstract|notes?|tip|warning|caution|important|info|aside|details|summary"
    r"|theorem|lemma|proof|definition|remark"
)
_CODE_BLOCK = re.compile(r"src|example|export|comment|html|latex|ascii|verbatim|equation|align")
_KEYWORD = re.compile(r"#\+(\w+)(?:\[[^\[\]]*\])?:?\s*")
_PROSE_KEYWORDS = frozenset(["title", "subtitle", "caption", "description"])
_NOT_PROSE = re.compile(
    r":(?:\s|$)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|-{5,}$|[|+]-|%%\(|:[\w-]+\+?:(?:\s|$)"
)
_ITEM = re.compile(r"(?:[-+*]|\d+[.)])(?:\s++|$)(?:\[@\d+\]\s+)?(?:\[[ X-]\]\s+)?|\[fn:[\w-]+\]\s*")
_TERM = re.compile(r"\s::(?:\s+|$)")
_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")
_NOTE = re.compile(r"\[fn:[\w-]*:((?:[^\[\]]|\[\[[^\[\]]*\](?:\[[^\[\]]*\])?\]|\[[^\[\]]*\])*+)\]")


def _marked(mark: str, group: str = "?:") -> str:
    """Org's emphasis and code begin and end at the edges of words."""
    inside = rf"\S(?:(?!\s{mark}\S)(?s:.)){{0,500}}?(?<!\s)"
    before, after = r"(?<![^\s('\"{\[“‘—–*/_-])", r"(?![^\s.,;:!?'\")}\[\]”’—–\\-])"
    return f"{before}{mark}({group}{inside}){mark}{after}"


_INLINE = any_of(
    r"\[\[[^\[\]]+\]\[(?P<text1>[^\[\]]+)\]\]|\[\[[^\[\]]+\]\]",
    *(_marked(mark) for mark in ("=", "~", r"\+")),
    r"\b(?:src|call)_[\w-]++(?:\[[^\[\]]*\])?(?:\{(?:[^{}]|\{[^{}]*\})*+\}|\([^()]*\))",
    r"\{\{\{[^{}]*\}\}\}|\[cite[/:][^\[\]]*\]|[<\[]\d{4}-\d\d-\d\d[^<>\[\]]*[>\]]",
    r"\$\$[^$]+\$\$|\$[^$\s][^$]*(?<!\s)\$(?!\w)|\\\((?:[^\\]|\\[^()])*+\\\)",
    r"\\\[(?:[^\\]|\\[^\[\]])*+\\\]|\\[A-Za-z]+(?:\{[^{}]*\})*",
    # The words of a radio target make every other use of them a link.
    r"<<<(?P<label>[^<>]+)>>>",
    r"(?P<drop>\[fn:[\w-]+\]|<<[^<>]+>>|@@\w+:(?:[^@]|@(?!@))*+@@|\[\d*(?:%|/\d*)\]|\\\\$)",
    URL,
    r"\b(?:file|id|mailto|doi|info|elisp|shell|(?:eq|auto)?ref|cite\w*|label):\S*[\w/]",
    *(_marked(mark, f"?P<text{number}>") for number, mark in enumerate([r"\*", "/", "_"], 2)),
    flags=re.MULTILINE,
)


def extract(source: MappedText, prose: Prose) -> None:
    _Reader(source, prose).read()


class _Reader:
    """Methods that read a construct take its first line's index and return the one after it."""

    def __init__(self, source: MappedText, prose: Prose) -> None:
        self._source, self._prose = source, prose
        self._lines = split_lines(source.text)
        self._finder = LineFinder(line.text.lower() for line in self._lines)
        self._paragraph: list[Line] = []
        self._item: int | None = None
        """The column of the current list item's bullet."""

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._line(index)
        self._end_block()

    def _line(self, index: int) -> int:
        line = self._lines[index]
        if self._level(line):
            return self._headline(index)
        if opener := _OPENER.match(line.text):
            return self._block(index, opener)
        if line.text.partition(" ")[0] == "#":
            self._prose.comment(self._source, line.start, line.end, line.text[1:])
        elif keyword := _KEYWORD.match(line.text):
            self._end_block()
            if keyword[1].lower() == "results":
                return self._results(index + 1)
            self._keyword(keyword[1].lower(), line.after(keyword.end()))
        elif not line.text or _NOT_PROSE.match(line.text):
            self._end_block()
            if line.text:
                self._prose.interrupt()
        elif line.text[0] == "|":
            self._end_block()
            for cell in _CELL.finditer(line.text):
                self._add([Line(cell[0], line.start + cell.start(), 0)], fragment=True)
        else:
            self._text(line)
        return index + 1

    def _text(self, line: Line) -> None:
        item = _ITEM.match(line.text)
        if item or (self._item is not None and line.indent <= self._item):
            self._end_block()
        if item:
            # A footnote's text may go on at the margin.
            self._item = -1 if item[0][0] == "[" else line.indent
            line = line.after(item.end())
            if term := _TERM.search(line.text):
                name = self._source.lines([(line.start, line.start + term.start())])
                self._prose.add_term(strip_markup(name, _INLINE))
                line = line.after(term.end())
        self._paragraph.append(line)

    def _level(self, line: Line) -> int:
        stars = None if line.indent else _HEADLINE.match(line.text)
        return len(stars[1]) if stars else 0

    def _headline(self, index: int) -> int:
        self._end_block()
        level = self._level(self._lines[index])
        title = self._lines[index].after(level)
        state = _STATE.match(title.text)
        index += 1
        if state and (state["off"] or state[0].strip() == "COMMENT"):
            while index < len(self._lines) and not 0 < self._level(self._lines[index]) <= level:
                index += 1
            return index
        title = title.after(state.end() if state else 0)
        self._add([title._replace(text=_TAGS.sub("", title.text).rstrip())], fragment=True)
        return index

    def _keyword(self, name: str, value: Line) -> None:
        if name in _PROSE_KEYWORDS:
            self._add([value], fragment=True)
        elif name == "language":
            self._prose.language(self._source, 0, len(self._source.text), is_english(value.text))

    def _results(self, index: int) -> int:
        """A table or a list that a source block has printed."""
        while index < len(self._lines) and self._lines[index].text.startswith(("|", "- ")):
            index += 1
        return index

    def _block(self, index: int, opener: re.Match[str]) -> int:
        """A block, a LaTeX environment or a drawer."""
        self._end_block()
        self._prose.interrupt()
        block, environment, drawer = (name and name.lower() for name in opener.groups())
        if drawer == "end" or (block and _PROSE_BLOCK.fullmatch(block)):
            return index + 1
        closer = f"#+end_{block}" if block else ":end:" if drawer else f"\\end{{{environment}}}"
        if closer in self._lines[index].text.lower():
            return index + 1
        if (closed := self._finder.after(index, closer)) is None:
            return index + 1 if drawer else end_of_paragraph(self._lines, index)
        is_data = drawer in ("properties", "logbook", "results")
        if environment or is_data or (block and _CODE_BLOCK.fullmatch(block)):
            return closed + 1
        self._prose.unknown(self._source, self._lines[index].start, self._lines[closed].end)
        return index + 1

    def _end_block(self) -> None:
        if self._paragraph:
            self._add(self._paragraph, fragment=self._item is not None)
        self._paragraph, self._item = [], None

    def _add(self, lines: Sequence[Line], *, fragment: bool) -> None:
        content, *notes = split_notes(join_lines(self._source, lines), _NOTE, _INLINE)
        self._prose.add(content, fragment=fragment)
        for note in notes:
            self._prose.add(note, fragment=True)
