"""Tells matters of taste, on which style guides and careful writers differ, from errors."""

from collections.abc import Sequence

from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.word_classes import ARTICLES

# Without a comma, these openings are misread or look careless in any style.
_CONNECTIVES = frozenset(
    tuple(phrase.split())
    for phrase in """however, furthermore, moreover, nevertheless, additionally, alternatively,
    unfortunately, in addition, for example, for instance, in other words, on the other hand,
    in conclusion, on the contrary, in contrast, that is""".split(",")  # noqa: SIM905
)
# A comma before one of these may be there for rhythm.
_JOINING_WORDS = frozenset(
    {"and", "or", "but", "so", "as", "because", "if", "when", "while", "such"}
)
_LIST_JOINTS = {(",",), ("and",), ("or",)}
_INTERCHANGEABLE = {("which", "that"), ("that", "which"), ("that", "who"), ("who", "whom")}


def is_taste(sentence: Sentence, edits: Sequence[TokenEdit]) -> bool:
    return all(_is_optional(sentence.keys, edit) for edit in edits)


def _is_optional(keys: tuple[str, ...], edit: TokenEdit) -> bool:
    old, new = " ".join(keys[edit.start : edit.end]), " ".join(edit.words)
    if (old, new) == ("", ","):
        return keys[: edit.start] not in _CONNECTIVES
    if (old, new) == (",", ""):
        return edit.end < len(keys) and keys[edit.end] in _JOINING_WORDS
    if old in ARTICLES and not new:
        # A list may give each item its article, or let the first one's serve for all.
        before = keys[: edit.start]
        return before[-1:] in _LIST_JOINTS and not ARTICLES.isdisjoint(before)
    after_comma = keys[edit.start - 1 : edit.start] == (",",)
    return (old, new) in _INTERCHANGEABLE and not (old == "that" and after_comma)
