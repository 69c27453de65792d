"""Marks with a space on the wrong side. Tokens hold no spaces, so these bypass the decoder.

An edit that writes a mark in its own place stands for spacing it as usual.
"""

from collections.abc import Iterator

from engine.text.alignment import TokenEdit, sets_case
from engine.text.sentences import Sentence

_CLOSING = frozenset(",.;:?!)")
_SEPARATING = frozenset(",;")
_SHORTEST_WORD = 3


def is_respacing(sentence: Sentence, edit: TokenEdit) -> bool:
    return sets_case(sentence.keys, edit) and not edit.words[0][0].isalpha()


def misspaced_marks(sentence: Sentence) -> Iterator[TokenEdit]:
    """A line break is the layout's business, and is left alone."""
    tokens, text = sentence.tokens, sentence.text
    for i, (_, span, mark, _) in enumerate(tokens if text else ()):
        if not i or (mark not in _CLOSING and mark != "("):
            continue
        previous, following = tokens[i - 1], tokens[min(i + 1, len(tokens) - 1)]
        before, after = text[previous.span.end : span.start], text[span.end : following.span.start]
        if mark == "(":
            wrong = after == " " and following.key[0].isalnum()
        elif before:
            ends = (
                i + 1 == len(tokens) or bool(after) or (mark == ")" and following.key in _CLOSING)
            )
            wrong = (
                before == " "
                and previous.key not in _CLOSING - {")"}
                and (ends or mark in _SEPARATING)
            )
        else:
            words = previous.text, following.text
            prose = all(map(str.isalpha, words)) and len(previous.text) >= _SHORTEST_WORD
            wrong = mark in _SEPARATING and not after and prose
        if wrong:
            yield TokenEdit(i, i + 1, (mark,))
