"""A document's paragraphs, a line each, with code in backticks.

The checker's extractors map every character back to its source, and must not miss any prose.
A corpus needs neither: markup that is not understood here stays in, and its sentence is dropped.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

import pyromark
from docutils import frontend, nodes, utils
from docutils.parsers import rst
from pyromark import Options

from engine import PLACEHOLDER

_MARKDOWN = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_STYLE_TAG = re.compile(r"</?(?:a|b|em|i|span|strong)\b[^>]*>|<!--.*-->", re.DOTALL)
_CODE_TAG = re.compile(r"</?(?:code|kbd|samp|tt)>")

_RST_SETTINGS = frontend.get_default_settings(rst.Parser)
# Sphinx's markup is all errors to docutils, and a document must not make it read other files.
_RST_SETTINGS.report_level = _RST_SETTINGS.halt_level = 5
_RST_SETTINGS.file_insertion_enabled = _RST_SETTINGS.raw_enabled = False
_RST_SETTINGS.syntax_highlight = "none"
# Stands for a footnote's number until that is removed, with the space before it.
_NOTE_MARK = "\ufff9"
_ROLE = re.compile(r":[\w:.+-]+:`~?(?:(?P<title>[^`<]+?)\s+<[^>]+>|(?P<name>[^`]+))`")

_ASCIIDOC_AS_MARKDOWN = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^([-./+])\1{3,} *\n(?s:.*?)^\1{4,} *$", ""),
        (r"^(?://.*|:[\w!-]+:.*|\[.*\]|\.\w.*|\w+::.*|[=*_]{4,}|--|\+) *$", ""),
        (r"^=+ (.*)", r"# \1"),
        (r"^(?:[.*]+|<\d+>) ", "- "),
        (r"^(?:NOTE|TIP|IMPORTANT|CAUTION|WARNING): ", ""),
        (r"\b(?:https?|link|xref):[^\s\[]{1,500}\[([^\]\[]+)\]", r"\1"),
    )
]
_LARGEST_DOCUMENT = 1_000_000
_PLAIN = str.maketrans("‘’“”\xa0", "''\"\" ")


def _code(text: str) -> str:
    return PLACEHOLDER if "`" in text else f"`{text}`"


def _tagged(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _markdown(text: str) -> Iterator[str]:
    pieces: list[str] = []
    for kind, value in map(_tagged, _MARKDOWN.events(text)):
        if kind == "Text":
            pieces.append(value)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            pieces.append(_code(value))
        elif kind in ("SoftBreak", "HardBreak"):
            pieces.append(" ")
        elif kind == "InlineHtml" and not _STYLE_TAG.fullmatch(value):
            pieces.append("`" if _CODE_TAG.fullmatch(value) else PLACEHOLDER)
        elif kind in ("Start", "End"):
            element, _ = _tagged(value)
            if element == "Image":
                pieces.append(PLACEHOLDER)
            elif element not in ("Emphasis", "Strong", "Link"):
                if kind == "Start" or element not in ("CodeBlock", "MetadataBlock"):
                    yield "".join(pieces)
                pieces = []


def _asciidoc(text: str) -> Iterator[str]:
    """No parser is on PyPI, but within a paragraph the two languages nearly agree."""
    for pattern, replacement in _ASCIIDOC_AS_MARKDOWN:
        text = pattern.sub(replacement, text)
    return _markdown(text)


def _rst_inline(node: nodes.Node) -> str:
    if isinstance(node, nodes.literal | nodes.math | nodes.title_reference):
        return _code(node.astext())
    if isinstance(node, nodes.problematic) and (role := _ROLE.fullmatch(node.astext())):
        return role["title"] or _code(role["name"])
    if isinstance(node, nodes.problematic | nodes.substitution_reference):
        return PLACEHOLDER
    if isinstance(node, nodes.footnote_reference | nodes.citation_reference):
        return _NOTE_MARK
    return node.astext()


def _rst(text: str) -> Iterator[str]:
    document = utils.new_document("", _RST_SETTINGS)
    rst.Parser().parse(text, document)
    pending: list[nodes.Node] = [document]
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.paragraph | nodes.title):
            yield re.sub(rf"\s?{_NOTE_MARK}", "", "".join(map(_rst_inline, node.children)))
        elif not isinstance(node, nodes.system_message | nodes.field_list):
            pending += reversed(node.children)


_READERS: dict[str, Callable[[str], Iterator[str]]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), _markdown),
    **dict.fromkeys((".rst", ".rest"), _rst),
    **dict.fromkeys((".adoc", ".asciidoc"), _asciidoc),
}
SUFFIXES = tuple(_READERS)


def is_document(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _READERS


def paragraphs(path: str, content: bytes) -> list[str]:
    """Quotes come out straight. Raises ValueError, with the cause, if it cannot be read."""
    if len(content) > _LARGEST_DOCUMENT:
        raise ValueError("larger than 1 MB")
    try:
        text = "\n".join(content.decode("utf-8-sig").translate(_PLAIN).splitlines())
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8") from error
    try:
        found = list(_READERS[PurePosixPath(path).suffix.lower()](text))
    except Exception as error:  # A long history has every kind of broken file.
        raise ValueError(f"the parser failed with {type(error).__name__}") from error
    return [" ".join(words) for paragraph in found if (words := paragraph.split())]
