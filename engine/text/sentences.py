"""Sentence splitting, and the sentence as the decoder sees it."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import sentencex

from engine.suggestions import Register
from engine.text.abbreviations import without_abbreviation_stops
from engine.text.spans import Span
from engine.text.tokens import CODE_SPAN, Token

_BREAK = r"(?:\r\n|\n|\r(?!\n))"
_PARAGRAPH_BREAK = re.compile(rf"{_BREAK}[^\S\r\n]*{_BREAK}|\u2029")
_CODE = re.compile(CODE_SPAN, re.DOTALL)
_SPACE = re.compile(r"[^\S ]|\ufeff")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
# sentencex takes quadratic time in the number of quotations that it sees at once.
_WINDOW = 4000
# A longer word in capitals may hold a typo.
_LONGEST_ACRONYM = 5
SENTENCE_ENDS = frozenset(".!?:")
_CLOSERS = frozenset("\"')]")
_OPENERS = SENTENCE_ENDS | frozenset("\"'([")


def split_sentences(text: str) -> list[Span]:
    """Sentences without the white space around them. Only a blank line is a forced break."""
    breaks = [offset for match in _PARAGRAPH_BREAK.finditer(text) for offset in match.span()]
    bounds = [0, *breaks, len(text)]
    return [
        span.shifted(start)
        for start, end in zip(bounds[::2], bounds[1::2], strict=True)
        for span in _split_paragraph(text[start:end])
    ]


def _split_paragraph(paragraph: str) -> Iterator[Span]:
    plain = without_abbreviation_stops(_SPACE.sub(" ", paragraph).translate(_STRAIGHT))
    masked = _CODE.sub(lambda code: "X".ljust(len(code[0]), "x"), plain)
    start = 0
    for end in _sentence_ends(masked):
        piece = masked[start:end]
        if sentence := piece.strip():
            first = end - len(piece.lstrip())
            yield Span(first, first + len(sentence))
        start = end


def _sentence_ends(text: str) -> Iterator[int]:
    start = 0
    while start < len(text):
        window = text[start : start + _WINDOW]
        found = sentencex.get_sentence_boundaries("en", window.encode(errors="replace").decode())
        ends = [end for b in found[:-1] if " " in window[(end := b["end_index"]) - 1 : end + 1]]
        yield from (start + end for end in ends)
        start += ends[-1] if ends and start + _WINDOW < len(text) else _WINDOW
    yield len(text)


@dataclass(frozen=True, slots=True)
class Sentence:
    """`finished` is false without final punctuation: the writer may still be typing.

    `names` holds the positions of words that are capitalised where a sentence would not ask for it.
    A `shouted` sentence is all in capitals. `text` is what the tokens' spans index, and is empty
    where its spacing means nothing.
    """

    tokens: Sequence[Token]
    keys: tuple[str, ...]
    names: frozenset[int]
    register: Register
    finished: bool
    shouted: bool
    text: str = ""

    @classmethod
    def of(
        cls,
        tokens: Sequence[Token],
        *,
        text: str = "",
        dictionary: Container[str] = (),
        register: Register = Register.PROSE,
    ) -> "Sentence":
        keys = tuple(token.key for token in tokens)
        words = [token.text for token in tokens if token.text.isalpha()]
        shouted = len(words) > 2 and all(word.isupper() for word in words)

        def in_capitals(token: Token) -> bool:
            return not shouted and len(token.text) > 1 and token.text.isupper()

        def is_fixed(token: Token) -> bool:
            acronym = in_capitals(token) and len(token.text) <= _LONGEST_ACRONYM
            return acronym or token.text in dictionary or token.key in dictionary

        names = frozenset(
            i
            for i, token in enumerate(tokens)
            if in_capitals(token)
            or (i and token.text[0].isupper() and not shouted and keys[i - 1] not in _OPENERS)
        )
        last = next((key for key in reversed(keys) if key not in _CLOSERS), "")
        tokens = [token._replace(protected=True) if is_fixed(token) else token for token in tokens]
        return cls(tokens, keys, names, register, last in SENTENCE_ENDS, shouted, text)

    @property
    def fragment(self) -> bool:
        return self.register is not Register.PROSE

    def as_read(self) -> list[str]:
        """The tokens' texts, less capitals that mean nothing."""
        return [token.text.lower() if self.shouted else token.text for token in self.tokens]

    def __len__(self) -> int:
        return len(self.tokens)
