"""Markdown, Quarto and MDX, read with pulldown-cmark."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.limits import DocumentError, limit_nesting
from gec_lsp.prose.lines import next_character
from gec_lsp.prose.markup import html
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.markup.markdown_extensions import (
    NOTE_TARGET,
    without_extensions,
    without_jsx,
)
from gec_lsp.prose.markup.markdown_fences import with_fences_opened
from gec_lsp.prose.source_map import MapBuilder, MappedText
from gec_lsp.prose.utf8 import code_point_offsets

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS
)
_FRAGMENTS = frozenset(
    ["Heading", "Item", "TableCell", "DefinitionListTitle", "DefinitionListDefinition"]
)
_TAG = re.compile(r"<(/?)([\w-]+)")
_UNPARSED_TABLE = re.compile(r"\||\+[-=]")


class _Event(NamedTuple):
    """`kind` is a leaf such as Text, a plus and the name of an element that starts, or End."""

    kind: str
    value: Any
    start: int
    end: int


def extract(source: MappedText, prose: Prose) -> None:
    source = with_fences_opened(without_front_matter(source, prose), prose)
    _Reader(without_extensions(source), prose).read()


def extract_mdx(source: MappedText, prose: Prose) -> None:
    source = with_fences_opened(without_front_matter(source, prose), prose)
    _MdxReader(without_extensions(without_jsx(source)), prose).read()


def _parse(text: str) -> Any:
    try:
        return _PARSER.events_with_range(text)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is not an Exception.
        raise DocumentError(f"the Markdown parser failed: {error}") from error


def _events(text: str) -> Iterator[_Event]:
    offset = code_point_offsets(text.encode())
    event: Any
    value: Any
    for event, where in _parse(text):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        if kind == "Start":
            kind, value = (value, None) if isinstance(value, str) else next(iter(value.items()))
            kind = f"+{kind}"
        yield _Event(kind, value, offset(where["start"]), offset(where["end"]))


class _Reader:
    def __init__(self, source: MappedText, prose: Prose, depth: int = 0) -> None:
        self._source, self._prose, self._depth = source, prose, depth
        self._events = _events(source.text)
        self._builder = MapBuilder(source)
        self._open_fragments = 0
        self._code_from: int | None = None
        """Where an inline HTML element such as <code> was opened, until it is closed."""

    def read(self) -> None:
        """Reads to the end of the current element, or of the document."""
        self._depth += 1
        limit_nesting(self._depth)
        for event in self._events:
            if event.kind == "End":
                break
            if event.kind[0] == "+":
                self._element(event)
            elif event.kind == "InlineHtml":
                self._inline_html(event)
            elif self._code_from is None:
                self._leaf(event)
        self._depth -= 1

    def _element(self, event: _Event) -> None:
        name = event.kind[1:]
        if name in ("Emphasis", "Strong"):
            self.read()
        elif name == "Link" and self._code_from is None:
            self._link(event)
        elif name == "Image" and self._code_from is None:
            self._image(event)
        elif name in ("Link", "Image", "Strikethrough"):
            self._skip()
            if self._code_from is None:
                self._builder.placeholder(event.start, event.end)
        else:
            self._end_block()
            self._block(name, event)

    def _block(self, name: str, event: _Event) -> None:
        if name == "CodeBlock":
            self._code_block(event)
        elif name == "HtmlBlock":
            html.extract(self._contents(), self._prose)
        elif name == "Paragraph" and _UNPARSED_TABLE.match(self._source.text, event.start):
            self._skip()
        else:
            self._open_fragments += name in _FRAGMENTS
            self.read()
            self._end_block()
            self._open_fragments -= name in _FRAGMENTS
            if name in ("List", "BlockQuote", "Table"):
                self._prose.interrupt()

    def _code_block(self, event: _Event) -> None:
        self._skip()
        self._prose.interrupt()

    def _leaf(self, event: _Event) -> None:
        kind, value, start, end = event
        if kind == "Text":
            if self._source.text[start:end] != value:
                self._builder.substitute(start, end, " " if value.isspace() else value)
            elif self._source.text[start - 1 : start] == "\\" and not value[0].isalnum():
                self._builder.substitute(start - 1, start + 1, value[0])
                self._builder.copy(start + 1, end)
            else:
                self._builder.copy(start, end)
        elif kind == "SoftBreak":
            self._builder.substitute(start, end, "\n")
        elif kind == "HardBreak":
            self._line_break(start, end)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            self._builder.placeholder(start, end)

    def _line_break(self, start: int, end: int) -> None:
        """A forced break separates lines, as of an address, unless the sentence plainly goes on."""
        if next_character(self._source.text, end, " \t\n>*_[").islower():
            self._builder.substitute(start, end, "\n")
        else:
            self._end_block(fragment=True)

    def _link(self, event: _Event) -> None:
        kind = event.value["link_type"]
        if event.value["dest_url"] == NOTE_TARGET:
            self._prose.add(self._aside(), fragment=True)
        elif kind in ("Inline", "Reference", {"WikiLink": {"has_pothole": True}}):
            self.read()
        else:
            label = self._contents().text
            whole = self._source.text[event.start : event.end].strip("[]")
            if kind in ("Shortcut", "Collapsed") and label == whole:
                self._builder.substitute(event.start, event.end, label)
            else:
                self._builder.placeholder(event.start, event.end)

    def _image(self, event: _Event) -> None:
        # A short description is as likely to be a file's name or a badge's.
        if len((description := self._aside()).text.split()) > 3:
            self._prose.add(description, fragment=True)
        self._builder.placeholder(event.start, event.end)

    def _aside(self) -> MappedText:
        """The current element's prose, apart from the sentence that it stands in."""
        outer, self._builder = self._builder, MapBuilder(self._source)
        self.read()
        aside, self._builder = self._builder.build(), outer
        return aside

    def _inline_html(self, event: _Event) -> None:
        if event.value.startswith("<!--"):
            self._prose.comment(self._source, event.start, event.end, event.value[4:-3])
        if not (tag := _TAG.match(event.value)):
            return
        name = tag[2].lower()
        if name in html.CODE_ELEMENTS or name in html.MARKS:
            if not tag[1]:
                self._code_from = event.start if self._code_from is None else self._code_from
            elif self._code_from is not None:
                if name not in html.MARKS:
                    self._builder.placeholder(self._code_from, event.end)
                self._code_from = None
        elif self._code_from is not None or name in html.PHRASING:
            return
        elif name == "br":
            self._line_break(event.start, event.end)
        elif name in html.BOUNDARIES:
            self._end_block(fragment=True)
        elif not tag[1]:
            # An image, a component, or a name in angle brackets that only looks like a tag.
            self._builder.placeholder(event.start, event.end)

    def _contents(self) -> MappedText:
        """The current element's raw text, without the prefixes of the blocks around it."""
        builder = MapBuilder(self._source)
        for event in self._skip():
            if event.kind in ("Text", "Html"):
                builder.copy(event.start, event.end)
        return builder.build()

    def _skip(self) -> list[_Event]:
        skipped, depth = [], 1
        for event in self._events:
            depth += (event.kind[0] == "+") - (event.kind == "End")
            if not depth:
                break
            skipped.append(event)
        return skipped

    def _end_block(self, *, fragment: bool = False) -> None:
        self._code_from = None
        if self._builder.last_character:
            self._prose.add(self._builder.build(), fragment=fragment or self._open_fragments > 0)


class _MdxReader(_Reader):
    def _code_block(self, event: _Event) -> None:
        """In MDX, indentation shows the nesting of components and never marks code."""
        if event.value == "Indented":
            _MdxReader(self._contents(), self._prose, self._depth).read()
        else:
            super()._code_block(event)
