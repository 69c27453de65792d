"""What extractors produce: blocks of prose, and what the markup says about checking them."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from engine import PLACEHOLDER, Span
from gec_lsp.prose.source_map import MappedText

_LETTER = re.compile(r"[^\W\d_]")
# Code that stands in prose unmarked and spans several tokens: f(a, b), items[i], <name>, {name}.
_BARE_CODE = re.compile(
    r"(?<=[\w\]])(?:\((?!e?s\))(?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])"
    r"|<[^<>\s][^<>]{0,60}>|\{[^{}]*\}"
)
# The halves of a word that a line break divides need not be words.
_HYPHENATED = re.compile(r"\b[^\W\d]++-\n[a-z]+")
_THREE_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']++,?\s+){2}[a-z]{2}")
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_]\w+)*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table cell or the like. No sentence crosses its ends.

    A fragment need not be a full sentence. `growth` holds the changes in length that the layout
    around the block can take, if that is limited. `comment` says that the block comes from a
    comment or docstring in source code. Where `automatic` is false, a fix might break something,
    so only a person may choose to make it.
    """

    content: MappedText
    fragment: bool = False
    growth: range | None = None
    comment: bool = False
    automatic: bool = True


class Comment(NamedTuple):
    """A comment's text without its delimiters, and its range in the document."""

    text: str
    span: Span


class Language(NamedTuple):
    """A range of the document whose language the markup declares. Such ranges nest."""

    span: Span
    english: bool


def is_english(tag: str) -> bool | None:
    """Reads a tag such as `en-GB`. Anything else, such as a template's variable, gives None."""
    match = _LANGUAGE_TAG.fullmatch(tag.strip())
    return match[1].lower() in ("en", "eng") if match else None


class Prose:
    """Collects one document's blocks, and the comments that may hold ignore directives."""

    def __init__(self, latex_macros: Mapping[str, str], folder: Path | None = None) -> None:
        self.latex_macros, self.folder = latex_macros, folder
        self.blocks: list[Block] = []
        self.comments: list[Comment] = []
        self.languages: list[Language] = []
        self.identifiers: set[str] = set()
        """The names that the document's code uses."""
        self.in_code = False
        """Whether the blocks being added are comments in source code."""
        self.unread: list[Span] = []
        """Code in a language whose comments cannot be found."""
        self._unknown: list[Span] = []
        self._interrupted = False

    def add(
        self,
        content: MappedText,
        *,
        fragment: bool,
        growth: range | None = None,
        automatic: bool = True,
    ) -> None:
        if any(bracket in content.text for bracket in "([<{"):
            content = content.sub(_BARE_CODE, lambda _: PLACEHOLDER)
        if "-\n" in content.text:
            content = content.sub(_HYPHENATED, lambda _: PLACEHOLDER)
        if letter := _LETTER.search(content.text):
            resumes = self._interrupted and letter[0].islower()
            self.blocks.append(Block(content, fragment or resumes, growth, self.in_code, automatic))
            self._interrupted = content.text.rstrip().endswith((":", ",", ";"))

    def add_term(self, content: MappedText, growth: range | None = None) -> None:
        """The term of a definition list. One of a single word is a name, such as an option's."""
        if len(content.text.split()) > 1:
            self.add(content, fragment=True, growth=growth)

    def interrupt(self) -> None:
        """Notes a display, such as a listing. The next block may go on with the last sentence."""
        self._interrupted = True

    def comment(self, source: MappedText, start: int, end: int, text: str) -> None:
        self.comments.append(Comment(text, source.document_span(Span(start, end))))

    def language(self, source: MappedText, start: int, end: int, english: bool | None) -> None:
        """Notes the range over which markup declares a language. None declares nothing."""
        if english is not None and start < end:
            self.languages.append(Language(source.document_span(Span(start, end)), english))

    def unknown(self, source: MappedText, start: int, end: int) -> None:
        """Notes a construct whose contents may be prose or code, for `settle_unknown`."""
        if start < end:
            self._unknown.append(source.document_span(Span(start, end)))

    def settle_unknown(self) -> None:
        """In unknown constructs, keeps only what reads as a sentence, with no automatic fix."""
        if not self._unknown:
            return
        spans = sorted(self._unknown)
        starts, ends = [span.start for span in spans], [span.end for span in spans]
        reach = [0, *accumulate(ends, max)]
        blocks, self.blocks = self.blocks, []
        for block in blocks:
            text = block.content.text
            first = len(text) - len(text.lstrip())
            start = block.content.document_span(Span(first, first + 1)).start
            if start >= reach[bisect_right(starts, start)]:
                self.blocks.append(block)
            elif _reads_as_sentence(text.strip()):
                self.blocks.append(replace(block, automatic=False))


def _reads_as_sentence(text: str) -> bool:
    capitalised = text[0].isupper() and not text[:2].isupper()
    return (capitalised or text[-1] in ".!?") and bool(_THREE_WORDS.search(text))
