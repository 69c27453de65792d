"""What extractors produce, and the writer that they produce it with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine import PLACEHOLDER, Span
from gec_lsp.prose.source_map import MapBuilder, MappedText

_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table cell or the like. No sentence crosses its ends.

    A fragment need not be a full sentence. `growth` holds the changes in length that the layout
    around the block can take, if that is limited.
    """

    content: MappedText
    fragment: bool = False
    growth: range | None = None


class Comment(NamedTuple):
    """A comment's text without its delimiters, and its range in the document."""

    text: str
    span: Span


@dataclass(slots=True)
class Prose:
    """Collects one document's blocks, and the comments that may hold ignore directives."""

    latex_macros: Mapping[str, str] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)


class BlockWriter(MapBuilder):
    """Writes blocks from ranges of `source`. Whatever is not written is markup."""

    def __init__(self, source: MappedText, prose: Prose) -> None:
        super().__init__(source)
        self.prose = prose
        self._interrupted = False

    def placeholder(self, start: int, end: int) -> None:
        self.substitute(start, end, PLACEHOLDER)

    def comment(self, start: int, end: int, text: str) -> None:
        self.prose.comments.append(Comment(text, self.source.document_span(Span(start, end))))

    def end_block(self, *, fragment: bool = False, growth: range | None = None) -> None:
        if not self._runs:
            return
        content = self.build()
        if letter := _LETTER.search(content.text):
            resumes = self._interrupted and letter[0].islower()
            self.prose.blocks.append(Block(content, fragment or resumes, growth))
            self._interrupted = content.text.rstrip().endswith((":", ",", ";"))

    def interrupt(self) -> None:
        """Notes a display, such as a listing. The next block may go on with the last sentence."""
        self._interrupted = True
