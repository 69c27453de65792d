"""HTML, as a document or inside Markdown, read with the standard library's parser."""

import re
from collections import defaultdict
from collections.abc import Iterable
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.inline import ENTITY, character_of
from gec_lsp.prose.lines import next_character
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.source_map import MapBuilder, MappedText

TEMPLATE_TAG = r"\{\{(?:[^{}`\n]|\n(?!\n)|\{[^{}\n]*\})*+\}\}|\{%(?:[^{%`]|%(?!\})|\{(?!%))*+%\}"
TEMPLATE_LISTING = (
    r"\{[%{][<%-]? *+(?P<tag>highlight|code(?:block)?|comment|math|katex|mermaid|plantuml)\b"
    r"(?:(?!\{[%{][<%-]? *+(?P=tag))(?s:.))*?(?:end|/ ?)(?P=tag)[^{}]*+\}\}?"
)
"""A pair of Liquid's tags or of Hugo's shortcodes around something that is not prose."""
CODE_ELEMENTS = frozenset(["code", "kbd", "samp", "var", "tt", "math", "svg", "del", "s"])
"""Inline elements that stand for a word, whatever they hold."""

PHRASING = frozenset(
    """a abbr b bdi bdo big cite data dfn em font i ins mark nobr q small span strong time u
    wbr""".split()  # noqa: SIM905
)
_OPAQUE = frozenset(["script", "style", "pre", "textarea", "xmp", "listing"])
MARKS = frozenset(["sub", "sup", "rt"])
BOUNDARIES = frozenset(
    """p div li ul ol td th tr table summary details center blockquote h1 h2 h3 h4 h5 h6
    figcaption""".split()  # noqa: SIM905
)
"""The block elements that turn up inside a line of Markdown, or after an unclosed element."""
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
"""The end tag of one ends any of them."""
_VOID_WORDS = frozenset(["img", "input"])
_FRAGMENTS = frozenset(["li", "td", "th", "dt", "dd"])
_SET_APART = frozenset(["pre", "ul", "ol", "dl", "table", "blockquote"])
_VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "link", "meta", "param", "source", "track", "wbr"]
)
_INLINE = CODE_ELEMENTS | MARKS | PHRASING
_CODE_CLASSES = frozenset(
    ["math", "katex", "mermaid", "notranslate", "highlight", "code", "sourcecode", "literal"]
)
_ENDS_SIBLINGS = {
    "li": "li",
    "option": "option",
    "optgroup": "option optgroup",
    "body": "head",
    **dict.fromkeys(["dt", "dd"], "dt dd"),
    **dict.fromkeys(["rt", "rp"], "rt rp"),
    **dict.fromkeys(["td", "th"], "td th"),
    "tr": "td th tr caption",
    **dict.fromkeys(["thead", "tbody", "tfoot"], "td th tr caption thead tbody"),
}
_ENDS_PARAGRAPH = BOUNDARIES | frozenset(
    """address article aside dl dt dd fieldset figure footer form header hgroup hr main menu nav pre
    section""".split()  # noqa: SIM905
)
_CONTAINERS = ("ul", "ol", "menu", "dl", "table", "select", "ruby", "template", "svg")
"""A start tag inside one of these ends nothing outside it."""
_LISTINGS = re.compile(rf"{TEMPLATE_LISTING}|(?<!`)`{{3,}}+\w*+\n(?:[^`]++|`(?!``))*+```++")
# The parser would read all that follows a half-typed tag as part of it, and knows no templates.
_TAGS = re.compile(
    r"(?P<whole><!--(?:[^<-]|<(?!!--)|-(?!->))*+-->"
    r"""|<(?:/?[A-Za-z]|![A-Za-z])(?:=\s*"[^"]*"(?![\w/#])|=\s*'[^']*'(?![\w/#])|[^<>])*+>)"""
    rf"|<[?%](?:[^<>]|<(?![?%])|(?<![?%])>)*+>|</?[A-Za-z!?][^<>\n]*|{TEMPLATE_TAG}"
    r"|\{#[^{}#]*+#\}"
)
_AFTER_LINK = re.compile(r"</a>\s*\Z")
_IN_TEXT = re.compile(
    rf"(?P<entity>{ENTITY})|(?P<gap>[ \t]*+\n\s*)|`[^`\n]+`|\\\([^\n]{{1,300}}?\\\)|\\\[[^\[]*?\\\]"
    r"|\$\$[^$]+\$\$|(?P<kept>[ \t]{2,})"
)


def extract_page(source: MappedText, prose: Prose) -> None:
    extract(without_front_matter(source, prose), prose)


def extract(source: MappedText, prose: Prose) -> None:
    source = source.sub(_LISTINGS, lambda _: "<pre></pre>")
    source = source.sub(_TAGS, lambda match: match["whole"] or _stand_in(match[0]))
    parser = _Parser(source, prose)
    # References are left to `_write_text`, which needs their source.
    parser.feed(source.text.replace("&", "_"))
    parser.close()


def _stand_in(markup: str) -> str:
    # This tag ends a block of prose, and implies the end of no element.
    return "<meta>" if markup.startswith(("{%", "{#")) else PLACEHOLDER


class _Element(NamedTuple):
    tag: str
    start: int
    english: bool | None


class _Parser(HTMLParser):
    def __init__(self, source: MappedText, prose: Prose) -> None:
        super().__init__()
        self._source, self._prose, self._builder = source, prose, MapBuilder(source)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
        self._element = ""
        """The block element that holds the current text, or "" after one has closed."""
        self._in_item = False
        self._open: list[_Element] = []
        self._depths: dict[str, list[int]] = defaultdict(list)
        """For each tag, where its elements stand in `_open`."""
        self._skipping: _Element | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start, attributes = self._start(), dict(attrs)
        end = start + len(self.get_starttag_text() or "<")
        self._imply_end_tags(tag, start)
        language = attributes.get("lang") or attributes.get("xml:lang") or ""
        element = _Element(tag, start, is_english(language))
        if tag not in _VOID | _VOID_WORDS:
            self._depths[tag].append(len(self._open))
            self._open.append(element)
        if self._skipping:
            return
        if tag in _VOID_WORDS:
            self._builder.placeholder(start, end)
        elif tag == "br":
            if next_character(self._source.text, end).islower():
                self._builder.substitute(start, end, "\n")
            else:
                self.end_block()
        elif tag not in _VOID and _is_exempt(element, attributes):
            if tag not in _INLINE:
                self.end_block()
            self._skipping = element
        elif tag == "a" and _AFTER_LINK.search(self._source.text, max(0, start - 80), start):
            self.end_block()  # Links in a row are a menu, not a sentence.
        elif tag not in PHRASING:
            self.end_block()
            self._element, self._in_item = tag, self._in_item or tag in _FRAGMENTS

    def handle_endtag(self, tag: str) -> None:
        start, was_skipping = self._start(), self._skipping
        if (depth := self._innermost(_HEADINGS if tag in _HEADINGS else [tag])) >= 0:
            self._close(depth, self._source.text.find(">", start) + 1)
        if self._skipping or (was_skipping and was_skipping.tag == tag and tag in _INLINE):
            return
        if tag not in PHRASING | _VOID_WORDS | _VOID:
            self.end_block()
            self._element, self._in_item = "", self._in_item and tag not in _FRAGMENTS | _SET_APART
        if tag in _SET_APART:
            self._prose.interrupt()

    def close(self) -> None:
        super().close()
        self._close(0, len(self._source.text))
        self.end_block()

    def _imply_end_tags(self, tag: str, at: int) -> None:
        """Some elements need no end tag, since the start of a sibling ends them."""
        for name in [*_ENDS_SIBLINGS.get(tag, "").split(), *["p"] * (tag in _ENDS_PARAGRAPH)]:
            if (depth := self._innermost([name])) > self._innermost(_CONTAINERS):
                self._close(depth, at)

    def _innermost(self, tags: Iterable[str]) -> int:
        return max((self._depths[name][-1] for name in tags if self._depths[name]), default=-1)

    def _close(self, depth: int, end: int) -> None:
        """Ends the element at `depth`, and those inside it."""
        while len(self._open) > depth:
            element = self._open.pop()
            self._depths[element.tag].pop()
            if element is self._skipping:
                self._skipping = None
                if element.tag in CODE_ELEMENTS | PHRASING:
                    self._builder.placeholder(element.start, end)
            elif not self._skipping:
                self._prose.language(self._source, element.start, end, element.english)

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._write_text(self._start(), self._start() + len(data))

    def handle_comment(self, data: str) -> None:
        end = min(self._start() + len(data) + len("<!---->"), len(self._source.text))
        self._prose.comment(self._source, self._start(), end, data)

    def end_block(self) -> None:
        ended = self._builder.last_character in (".", "!", "?", ":")
        is_paragraph = self._element == "p" or (ended and self._element in ("", "div", "body"))
        if self._element == "dt":
            self._prose.add_term(self._builder.build())
        else:
            self._prose.add(self._builder.build(), fragment=self._in_item or not is_paragraph)

    def _start(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _write_text(self, start: int, end: int) -> None:
        text, builder = self._source.text, self._builder
        for match in _IN_TEXT.finditer(text, start, end):
            if match.lastgroup == "kept":
                continue
            builder.copy(start, match.start())
            start = match.end()
            if match["entity"]:
                builder.substitute(*match.span(), character_of(match[0]))
            else:
                builder.substitute(*match.span(), "\n" if match["gap"] else PLACEHOLDER)
        builder.copy(start, end)


def _is_exempt(element: _Element, attributes: dict[str, str | None]) -> bool:
    """Whether an element holds no prose, or is a foreign phrase that stands for a word."""
    classes = (attributes.get("class") or "").lower().split()
    return (
        element.tag in CODE_ELEMENTS | MARKS | _OPAQUE
        or (element.english is False and element.tag in PHRASING)
        or attributes.get("translate") == "no"
        or attributes.get("spellcheck") == "false"
        or not _CODE_CLASSES.isdisjoint(classes)
    )
