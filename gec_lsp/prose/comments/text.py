"""The text of a comment, docstring or commit message, once its delimiters are gone.

People mix conventions freely here, so one reader knows the common parts of Markdown,
reStructuredText, Javadoc, JSDoc, Doxygen, .NET's XML, and the Google and NumPy docstring styles.
"""

import re
from collections.abc import Callable, Sequence

from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.code_lines import is_code
from gec_lsp.prose.comments.doc_tags import TAGS, is_pragma
from gec_lsp.prose.comments.inline import INLINE, XML_SECTION
from gec_lsp.prose.ignores import is_directive
from gec_lsp.prose.inline import strip_markup
from gec_lsp.prose.lines import (
    BULLET,
    COLUMNS,
    RULE,
    Line,
    end_of_indented,
    end_of_paragraph,
    join_lines,
)
from gec_lsp.prose.markup import directives, rst
from gec_lsp.prose.source_map import MappedText

_LISTING = re.compile(
    r"(?P<fence>```|~~~)(?!.*(?P=fence))|(?P<alone>///(?= [\w-]+$)|@$|\{\{\{$)"
    r"|[@\\](?P<command>code|verbatim|dot)\b(?!.*[@\\]end)"
    r"|.*<(?P<element>pre|table|code(?=[^<>]*>$))\b(?!.*</(?P=element)>)"
)
_PROMPTS = (">>>", "$ ", "iex>", "julia>", "ghci>")
_TAG = re.compile(r"[@\\][A-Za-z]|\.[A-Z][A-Za-z]{3,}(?: \w+)?$")
_EXAMPLE_TAG = re.compile(r"[@\\](?:examples?|examplesIf|usage)\b|\.(?i:example|link)$")
_SECTION = re.compile(
    r"(?i)(?:(?P<entries>(?:(?:keyword|other) )?(?:arg(?:ument)?s|param(?:eter)?s|kwargs)"
    r"|attributes|methods|options|raises|warns|throws|returns?|yields?|receives)"
    r"|(?P<code>examples?|(?:example )?usage|output|see also|references)|notes?|warnings?|todo):?"
)
_NAME = r"[`*]{0,2}[\w.\[\]|-]+`{0,2}"
_ENTRY = re.compile(
    rf"{_NAME}(?:, {_NAME})*(?: ?\((?:[^()]|\([^()]*\))*\))?(?::|\s+(?:--?|:))(?:\s+|$)"
)
_TYPE_ENTRY = re.compile(r"[\w.]+(?:\[.*\]|(?: (?:or|of|\|) [\w.]+)+):\s+")
_ITEM = re.compile(
    r"#{1,6} |(?:<(?:p|[uod]l|li|dd|dt|h\d|br ?/?)>\s*)+|(?:TODO|FIXME|XXX|HACK)\b(?:\(.*?\))?:?\s*"
    rf"|(?:<(?:{XML_SECTION})(?:\s[^<>]*)?>\s*)+|- (?:Parameter \w+|Returns|Throws):\s*|MARK: -? ?"
)
_PRODUCTION = re.compile(r"<?[\w-]++>?\s*+(::=|:=|->|<-|=|:)(?:\s|$)")
_CAPITALISED = re.compile(r"[A-Z][a-z]*,? ")
_MARKUP_LINE = re.compile(r"(?:</?\w+[^<>]*>\s*)+|\[[^\]]+\]: \S+|[^\w\ufffc]+|\S+://\S+")


def read_comment(
    source: MappedText, lines: Sequence[Line], prose: Prose, tags: re.Pattern[str] = TAGS
) -> None:
    """`lines` are in `source`, with their indentation counted from the comment's own margin."""
    _Reader(source, lines, prose, tags).read()


class _Reader:
    def __init__(
        self, source: MappedText, lines: Sequence[Line], prose: Prose, tags: re.Pattern[str]
    ) -> None:
        self._source, self._lines, self._prose, self._tags = source, lines, prose, tags
        self._paragraph: list[Line] = []
        self._item = False
        self._margin = 0
        """A paragraph that starts further in than this is a listing."""
        self._entries: int | None = None
        """The column of the entries, such as parameters, of the current section."""
        self._underlined = False
        """In NumPy's style a description begins on the line below its entry."""

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._not_prose(index) or self._section(index) or self._text(index)
        self._end_block()

    def _not_prose(self, index: int) -> int | None:
        """Passes over whatever starts here if it is not prose, and returns the index after it."""
        lines, line = self._lines, self._lines[index]
        text = line.text
        if is_directive(text):
            self._prose.comment(self._source, line.start, line.end, text)
            return index + 1
        listing = _LISTING.match(text)
        if not text or (is_pragma(text) and not listing):
            self._end_block()
            return index + 1
        if listing:
            mark = listing[kind := listing.lastgroup or ""].replace("{", "}")
            closer = {"command": "end", "element": "</"}.get(kind, "") + mark
            end = self._find(index + 1, lambda later: closer in later) + 1
        elif text.startswith(_PROMPTS):
            end = end_of_paragraph(lines, index)
        elif _starts_grammar(lines, index):
            end = self._find(index + 1, lambda later: not later.startswith(("|", ";")))
        elif _EXAMPLE_TAG.match(text):
            end = self._find(index + 1, _TAG.match)
        elif _TAG.match(text) and not self._tags.match(text) and not self._mentions(line):
            end = self._find(index + 1, lambda later: not later or _TAG.match(later))
        elif text.startswith(".. ") and self._marker(line) is None:
            end = end_of_indented(lines, index + 1, line.indent)
        elif _MARKUP_LINE.fullmatch(text) and not self._wraps(line):
            end = index + 1
        else:
            return None
        return self._skip_to(end)

    def _section(self, index: int) -> int | None:
        lines, line = self._lines, self._lines[index]
        below = lines[index + 1] if index + 1 < len(lines) else line
        underlined = bool(RULE.fullmatch(below.text))
        section = _SECTION.fullmatch(line.text)
        if not section or not (underlined or line.text.endswith(":")) or self._wraps(line):
            return None
        self._end_block()
        if section["code"] and underlined:
            end = self._find(index + 2, RULE.fullmatch)
            return self._skip_to(end - 1 if index + 2 < end < len(lines) else end)
        if section["code"]:
            flush = below.indent == line.indent
            end = (
                self._find(index, lambda later: not later or _TAG.match(later))
                if flush
                else index + 1
            )
            return self._skip_to(end_of_indented(lines, end, line.indent))
        self._underlined, self._margin = underlined, max(line.indent, below.indent)
        self._entries = self._margin if section["entries"] else None
        return index + 1 + underlined

    def _text(self, index: int) -> int:
        line = self._lines[index]
        if self._entries is not None and line.indent < self._entries:
            self._end_block()
            self._entries = None
        if self._underlined and line.indent == self._entries:
            self._end_block()
            self._margin, self._item = line.indent + 4, True
            return index + 1
        opens = not self._paragraph or self._paragraph[-1].text.endswith(":")
        if (marker := self._marker(line)) is not None:
            self._end_block()
            self._item, self._margin = True, line.indent + 4
            line = line.after(marker)
        elif opens and line.indent > self._margin + 1:
            return self._skip_to(end_of_indented(self._lines, index, self._margin))
        elif not self._paragraph:
            self._margin = line.indent
        elif _ends_remark(self._paragraph[-1], line):
            self._end_block()
        if is_code(line.text) or COLUMNS.search(line.text):
            return self._skip_to(index + 1)
        remark, _, trailer = line.text.partition("  # ")
        self._paragraph.append(line._replace(text=remark.rstrip()) if is_pragma(trailer) else line)
        if line.text.endswith("::"):
            indent = self._lines[index].indent
            return self._skip_to(end_of_indented(self._lines, index + 1, indent))
        if self._lines[index].text.startswith("# "):
            self._end_block()
        return index + 1

    def _marker(self, line: Line) -> int | None:
        """The length of the bullet, tag or name that makes the line a new item, if one does."""
        text = line.text
        if tag := self._tags.match(text):
            return tag.end()
        if directive := rst.DIRECTIVE.match(text):
            if directive[1] in directives.VERSION_NOTES:
                return directive.end() + len(text[directive.end() :].partition(" ")[0])
            return directive.end() if directive[1] in directives.ADMONITIONS else None
        if field := rst.FIELD.match(text):
            return field.end() if rst.PROSE_FIELD.match(field[1]) else len(text)
        if item := _ITEM.match(text) or (not self._wraps(line) and BULLET.match(text)):
            entry = _ENTRY.match(text, item.end())
            return (entry or item).end()
        entry = _ENTRY.match(text) or _TYPE_ENTRY.match(text)
        if entry and (line.indent == self._entries or not self._wraps(line)):
            listing = line.indent > self._margin + 4
            return (
                None
                if listing or (entry.end() == len(text) and self._entries is None)
                else entry.end()
            )
        return None

    def _wraps(self, line: Line) -> bool:
        """Whether the line seems to carry on a sentence, whatever it begins with."""
        if not self._paragraph or line.indent < self._paragraph[-1].indent:
            return False
        previous = self._paragraph[-1].text
        in_list = self._item and len(self._paragraph) == 1
        return (
            not in_list
            and len(previous) > 50
            and previous[-1].isalnum()
            and not RULE.match(line.text)
        )

    def _mentions(self, line: Line) -> bool:
        """Whether what looks like a tag is a word of a sentence, as @name or \\p size is."""
        return self._wraps(line) and not self._item and line.text.count(" ") > 3

    def _find(self, index: int, wanted: Callable[[str], object]) -> int:
        while index < len(self._lines) and not wanted(self._lines[index].text):
            index += 1
        return index

    def _skip_to(self, index: int) -> int:
        self._end_block()
        return index

    def _end_block(self) -> None:
        lines = [line for line in self._paragraph if line.text]
        # A lone word names something, such as an argument or the block that ends there.
        if len(lines) > 1 or (lines and (self._item or not lines[0].text.isidentifier())):
            # Only a paragraph that is written as one is held to the rules of full sentences.
            full = len(lines) > 1 and lines[0].text[0].isupper() and lines[-1].text[-1] in ".!?"
            content = strip_markup(join_lines(self._source, lines), INLINE)
            self._prose.add(content, fragment=self._item or not full)
        self._paragraph, self._item = [], False


def _starts_grammar(lines: Sequence[Line], index: int) -> bool:
    """Whether the line opens a production, such as those that parser generators read."""
    if not (rule := _PRODUCTION.match(lines[index].text)):
        return False
    below = lines[index + 1].text if index + 1 < len(lines) else ""
    return rule[1] == "::=" or below.startswith("| ") or " | " in lines[index].text


def _ends_remark(previous: Line, line: Line) -> bool:
    """Whether the lines are two remarks without full stops, rather than one wrapped sentence."""
    last = previous.text.rpartition(" ")[2]
    if not last or last.lower() in ("a", "an", "the") or last[-1] in ".!?,":
        return False
    return len(previous.text) < 50 and bool(_CAPITALISED.match(line.text))
