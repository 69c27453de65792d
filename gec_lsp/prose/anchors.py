"""Finds the headings that links in the same document point to by their words.

Each generator makes an anchor from a heading in its own way, but all of them keep its letters in
order. So a heading and a link are compared by their letters alone.
"""

import re
import unicodedata
from dataclasses import replace
from urllib.parse import unquote

from engine import PLACEHOLDER, Span
from gec_lsp.prose.blocks import Block
from gec_lsp.prose.source_map import MappedText

_LINKING_FORMATS = ("markdown", "mdx", "quarto", "html", "restructuredtext", "asciidoc", "org")
_TEXT = r"[^\[\]]{1,300}+"
# Apart, patterns that begin with a fixed character are searched for much faster.
_LINKS = [
    re.compile(pattern)
    for pattern in (
        r"#(?:(?<=[\w/.:(<\"'=\[]#)|(?<=[:(] #))(?:user-content-)?([^\s#<>()\[\]\"'`]++)",
        r"\(<#([^<>\n]++)>",  # Markdown, with spaces in the anchor.
        r"\[\[[^\[\]#|\n]*+#([^\[\]|\n]++)",  # Wiki links
        rf"\[\[(?:file:[^\[\]:]*+::)?({_TEXT})\]",  # Org
        r"<<([^<>,]{1,300}+)",  # AsciiDoc
        r"xref:([^\[\]#\n]{1,300}+)\[",
        r"<([^<>`]{1,300}+)>`",  # reStructuredText and MyST
        r"`([^`<]{1,300}+)`_(?!_)",
        r"`(?:(?<=ref[:}]`)|(?<=term[:}]`)|(?<=any[:}]`))(?:[^`<:]*+:)?([^`<]{1,300}+)`",
        r"\s[(\"']?(\w++(?:[.-]\w++)*+)(?<=_)",
    )
]
# Pandoc takes a heading's own words in brackets as a link to it.
_BRACKETED = re.compile(rf"\[({_TEXT})\](?!\(|\[[^\]])")
# The id of a heading that has one of its own stays the same, whatever the words become.
_OWN_ID = re.compile(r"(?:\{ ?:? ?#|<(?:h\d|a|section)\s(?:[^<>]*\s)?(?:id|name)=[\"']?)([\w-]+)")
_UNPRINTED = re.compile(r"(`[^`]*+`)|<[^<>]*+>|!\[[^\[\]]*+\]\([^()]*+\)|\]\([^()]*+\)")
"""Tags, images and the targets of links, unless they stand in code."""
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_LONGEST_HEADING = 300


def protect_link_targets(blocks: list[Block], markup: str, format: str) -> list[Block]:
    """Takes automatic fixes away from the blocks that links in `markup` name.

    An entry in a table of contents has its heading's words, so the two stay alike.
    """
    if format not in _LINKING_FORMATS:
        return blocks
    own_ids = {match[1] for match in _OWN_ID.finditer(markup)}
    links = (link for pattern in _LINKS for link in pattern.findall(markup))
    targets = {_letters(unquote(link)) for link in links if link not in own_ids}
    is_pandoc = format in ("markdown", "quarto")
    bracketed = set(map(_letters, _BRACKETED.findall(markup) if is_pandoc else ()))
    if not targets and not bracketed:
        return blocks
    targets |= bracketed
    names = [_names(block) & targets for block in blocks]
    named = bracketed.intersection(name for each in names for name in each)
    return [
        replace(block, automatic=False) if linked or _brackets_any(block, named) else block
        for block, linked in zip(blocks, names, strict=True)
    ]


def _names(block: Block) -> set[str]:
    """What a heading's anchor may be made from, which may or may not include its code."""
    content = block.content
    if not block.fragment or block.comment or len(content.text) > _LONGEST_HEADING:
        return set()
    if _BRACKETED.fullmatch(content.text):
        return set()  # It would name itself.

    def source(placeholder: re.Match[str]) -> str:
        return content.document_span(Span(*placeholder.span())).of(content.document)

    forms = content.text, re.sub(PLACEHOLDER, source, content.text), _heading_line(content)
    printed = (_UNPRINTED.sub(r"\1", form[: 4 * _LONGEST_HEADING]) for form in forms)
    return {_letters(form) for form in (*forms, *printed)} - {""}


def _heading_line(content: MappedText) -> str:
    """A Markdown heading as written. Its prose lacks some of the words, such as a superscript's."""
    start, end = content.document_span(Span(0, len(content.text)))
    before = content.document[max(0, start - _LONGEST_HEADING) : start].rpartition("\n")[2]
    after = content.document[end : end + _LONGEST_HEADING].partition("\n")[0]
    return before + content.document[start:end] + after if before.startswith("#") else ""


def _brackets_any(block: Block, names: set[str]) -> bool:
    """Such a link is read as prose, and a fix to it alone would break it too."""
    return bool(names) and any(
        _letters(match[1]) in names for match in _BRACKETED.finditer(block.content.text)
    )


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", text)).casefold()
