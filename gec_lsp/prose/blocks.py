"""What extractors produce: blocks of prose, and comments."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table cell or the like. No sentence crosses its ends.

    A fragment need not be a full sentence. `growth` holds the changes in length that the layout
    around the block can take, if that is limited. `comment` says that the block comes from a
    comment or docstring in source code.
    """

    content: MappedText
    fragment: bool = False
    growth: range | None = None
    comment: bool = False


class Comment(NamedTuple):
    """A comment's text without its delimiters, and its range in the document."""

    text: str
    span: Span


class Prose:
    """Collects one document's blocks, and the comments that may hold ignore directives."""

    def __init__(self, latex_macros: Mapping[str, str]) -> None:
        self.latex_macros = latex_macros
        self.blocks: list[Block] = []
        self.comments: list[Comment] = []
        self.is_identifier: Callable[[str], bool] = lambda _: False
        """Whether the document's code has the word as a name."""
        self.in_code = False
        """Whether the blocks being added are comments in source code."""
        self._interrupted = False

    def add(self, content: MappedText, *, fragment: bool, growth: range | None = None) -> None:
        if any(bracket in content.text for bracket in "([<{"):
            content = content.sub(_BARE_CODE, lambda _: PLACEHOLDER)
        if "-\n" in content.text:
            content = content.sub(_HYPHENATED, lambda _: PLACEHOLDER)
        if letter := _LETTER.search(content.text):
            resumes = self._interrupted and letter[0].islower()
            self.blocks.append(Block(content, fragment or resumes, growth, self.in_code))
            self._interrupted = content.text.rstrip().endswith((":", ",", ";"))

    def add_term(self, content: MappedText) -> None:
        """The term of a definition list. One of a single word is a name, such as an option's."""
        if len(content.text.split()) > 1:
            self.add(content, fragment=True)

    def interrupt(self) -> None:
        """Notes a display, such as a listing. The next block may go on with the last sentence."""
        self._interrupted = True

    def comment(self, source: MappedText, start: int, end: int, text: str) -> None:
        self.comments.append(Comment(text, source.document_span(Span(start, end))))

    def language(self, source: MappedText, start: int, end: int, tag: str) -> None:
        """Notes markup that declares the language from here on, by a tag such as `en-GB`."""
        self.comment(source, start, end, f"LTeX: language={tag}")
