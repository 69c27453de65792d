"""Correct text as an editor meets it: headings, list items, code, and half-typed sentences."""

import random
import re
from collections.abc import Sequence

from engine.text.tokens import CODE_KEY, is_word
from engine.text.word_classes import ARTICLES, PREPOSITIONS
from training.synthetic.grammar import parts_of_speech

# Correct constructions that look like errors. Text holds too few of them to learn from.
HARD = re.compile(
    r"""\b(?:
      (?:[Ii]f|wish|though)\ (?:I|he|she|it|this|there)\ were
    | that\ (?:\w+\ ){1,3}(?:not\ )?(?<!will\ )(?<!ould\ )(?<!can\ )(?<!to\ )(?<!may\ )(?<!must\ )be
    | (had|that|do|is|in|on|to|very)\ \1
    | [A-Za-z]+\ A\ [a-z]+
    | an\ (?:[FHLMNRSX][A-Z0-9]+|h[oe][unsi]\w*) | a\ (?:[Uu]\w+|[Ee]u\w+|one)
    )\b""",
    re.VERBOSE,
)
_LONGEST_HEADING = 8


def reshaped(words: Sequence[str], draw: random.Random) -> Sequence[str]:
    """Mostly the sentence as it is."""
    roll = draw.random()
    if roll < 0.04:
        return words[:-1] if words[-1] == "." and len(words) > 1 else words
    if roll < 0.07:
        return _heading(words, draw) or words
    if roll < 0.08:
        return words[: draw.randint(1, len(words))]
    if roll < 0.10:
        return _with_code(words, draw)
    return words


def _heading(words: Sequence[str], draw: random.Random) -> list[str]:
    """The phrase that ends the sentence, without its article."""
    body = [*words[:-1]]
    starts = [
        i
        for i in range(max(1, len(body) - _LONGEST_HEADING), len(body))
        if body[i - 1] in ARTICLES or (body[i - 1] in PREPOSITIONS and body[i].endswith("ing"))
    ]
    phrase = body[draw.choice(starts) :] if starts else []
    if not all(word == CODE_KEY or is_word(word.lower()) for word in phrase):
        return []
    style = draw.choice(("sentence", "sentence", "title", "lower"))
    return [
        word.capitalize()
        if word.islower() and word != CODE_KEY and _takes_capital(style, i, word)
        else word
        for i, word in enumerate(phrase)
    ]


def _takes_capital(style: str, position: int, word: str) -> bool:
    return style != "lower" and (position == 0 or (style == "title" and len(word) > 3))


def _with_code(words: Sequence[str], draw: random.Random) -> Sequence[str]:
    nouns = [i for i, word in enumerate(words) if parts_of_speech(word) == {"NOUN"}]
    if not nouns:
        return words
    i = draw.choice(nouns)
    return [*words[:i], CODE_KEY, *words[i + 1 :]]
