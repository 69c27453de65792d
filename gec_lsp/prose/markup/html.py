"""HTML, as a document or inside Markdown, read with the standard library's parser."""

import re
from html.parser import HTMLParser
from itertools import accumulate

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.inline import ENTITY, character_of
from gec_lsp.prose.lines import next_character
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.source_map import MapBuilder, MappedText

TEMPLATE_TAG = r"\{\{(?:[^{}`\n]|\n(?!\n)|\{[^{}\n]*\})*+\}\}|\{%(?:[^{%`]|%(?!\})|\{(?!%))*+%\}"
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
_VOID_WORDS = frozenset(["img", "input"])
_FRAGMENTS = frozenset(["li", "td", "th", "dt", "dd"])
_SET_APART = frozenset(["pre", "ul", "ol", "dl", "table", "blockquote"])
_VOID = frozenset(["area", "base", "br", "col", "embed", "hr", "link", "meta", "source", "wbr"])
# The parser would read all that follows a half-typed tag as part of it, and knows no templates.
_TAGS = re.compile(
    r"(?P<whole><!--(?:[^<-]|<(?!!--)|-(?!->))*+-->"
    r"""|<(?:/?[A-Za-z]|![A-Za-z])(?:=\s*"[^"]*"(?![\w/#])|=\s*'[^']*'(?![\w/#])|[^<>])*+>)"""
    rf"|<[?%](?:[^<>]|<(?![?%])|(?<![?%])>)*+>|</?[A-Za-z!?][^<>\n]*|{TEMPLATE_TAG}"
)
_AFTER_LINK = re.compile(r"</a>\s*\Z")
_IN_TEXT = re.compile(
    rf"(?P<entity>{ENTITY})|(?P<gap>[ \t]*+\n\s*)|`[^`\n]+`|\\\([^\n]{{1,300}}?\\\)|\\\[[^\[]*?\\\]"
    r"|\$\$[^$]+\$\$|(?P<kept>[ \t]{2,})"
)


def extract_page(source: MappedText, prose: Prose) -> None:
    extract(without_front_matter(source, prose), prose)


def extract(source: MappedText, prose: Prose) -> None:
    source = source.sub(_TAGS, lambda match: match["whole"] or _stand_in(match[0]))
    parser = _Parser(source, prose)
    # References are left to `_write_text`, which needs their source.
    parser.feed(source.text.replace("&", "_"))
    parser.close()
    parser.end_block()


def _stand_in(markup: str) -> str:
    return "<hr>" if markup.startswith("{%") else PLACEHOLDER


class _Parser(HTMLParser):
    def __init__(self, source: MappedText, prose: Prose) -> None:
        super().__init__()
        self._source, self._prose, self._builder = source, prose, MapBuilder(source)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
        self._element = ""
        """The block element that holds the current text, or "" after one has closed."""
        self._in_item = False
        self._skipping = ""
        self._skipped_depth = self._skipped_from = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping in CODE_ELEMENTS | MARKS and tag in BOUNDARIES:
            self._skipping = ""  # It was never closed.
        if self._skipping:
            self._skipped_depth += tag == self._skipping
            return
        start, attributes = self._start(), dict(attrs)
        end = start + len(self.get_starttag_text() or "<")
        language = attributes.get("lang") or "en"
        if tag == "html":
            self._prose.language(self._source, start, len(self._source.text), is_english(language))
        elif tag in _VOID_WORDS:
            self._builder.placeholder(start, end)
        elif tag == "br":
            if next_character(self._source.text, end).islower():
                self._builder.substitute(start, end, "\n")
            else:
                self.end_block()
        elif tag in CODE_ELEMENTS | MARKS | _OPAQUE or (
            tag not in _VOID and _is_exempt(attributes, language)
        ):
            if tag not in CODE_ELEMENTS | MARKS | PHRASING:
                self.end_block()
            self._skipping, self._skipped_depth, self._skipped_from = tag, 1, start
        elif tag == "a" and _AFTER_LINK.search(self._source.text, max(0, start - 80), start):
            self.end_block()  # Links in a row are a menu, not a sentence.
        elif tag not in PHRASING:
            self.end_block()
            self._element, self._in_item = tag, self._in_item or tag in _FRAGMENTS

    def handle_endtag(self, tag: str) -> None:
        if self._skipping in CODE_ELEMENTS | MARKS and tag in BOUNDARIES:
            self._skipping = ""
        if self._skipping:
            self._skipped_depth -= tag == self._skipping
            if self._skipped_depth:
                return
            self._skipping = ""
            if tag in CODE_ELEMENTS | PHRASING:
                end = self._source.text.find(">", self._start()) + 1
                self._builder.placeholder(self._skipped_from, end)
        elif tag not in PHRASING | _VOID_WORDS | _VOID:
            self.end_block()
            self._element, self._in_item = "", self._in_item and tag not in _FRAGMENTS | _SET_APART
        if tag in _SET_APART:
            self._prose.interrupt()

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


def _is_exempt(attributes: dict[str, str | None], language: str) -> bool:
    """Whether an element declares that it is not English prose."""
    classes = (attributes.get("class") or "").split()
    return (
        not language.lower().startswith("en")
        or attributes.get("translate") == "no"
        or attributes.get("spellcheck") == "false"
        or any(name in ("math", "notranslate", "highlight", "code") for name in classes)
    )
