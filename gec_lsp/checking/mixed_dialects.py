"""Finds a word that one document spells in two dialects' ways, such as "colour" and "colors".

Different words are not held against one another: "colour" goes well with "organize".
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine import Category, Span
from gec_lsp.checking.findings import Remark
from gec_lsp.checking.messages import quoted
from gec_lsp.checking.options import Severity
from gec_lsp.checking.vocabulary import replacement, words_of

CONFIDENCE = 0.5
"""The writer may want either spelling. So the fix is offered, but never made unattended."""

_LETTERS = re.compile(r"[a-z]{4,}")


class Spelling(NamedTuple):
    """A word that another dialect spells as `variant`. The stems end where the two last differ."""

    span: Span
    variant: str
    stems: tuple[str, str]


def spellings_in(sentence: str, variants: Callable[[str], Sequence[str]]) -> Iterator[Spelling]:
    """A name, such as "Labor Day", keeps its spelling in any dialect, and is left out."""
    if not any(map(variants, _LETTERS.findall(sentence.lower()))):
        return
    for number, span in enumerate(words_of(sentence)):
        written = span.of(sentence)
        if written.islower() or (number == 0 and written.istitle()):
            for variant in variants(word := written.lower())[:1]:
                yield Spelling(span, variant, _stems(word, variant))


def outnumbered(spellings: Iterable[Spelling]) -> set[tuple[str, str]]:
    """The stems that are used less than their variants. Of two that tie, the later one."""
    uses = Counter(spelling.stems for spelling in spellings)
    rank = {stems: place for place, (stems, _) in enumerate(uses.most_common())}
    return {stems for stems in rank if rank.get(stems[::-1], len(rank)) < rank[stems]}


def inconsistency(sentence: str, spelling: Spelling, more: int) -> Remark:
    """One remark stands for the whole document, where `more` other places are like this one."""
    fix = replacement(sentence, spelling.span, spelling.variant)
    old, new = quoted([spelling.span.of(sentence)]), quoted([fix.text])
    message = f"This document mixes the spellings of two dialects. Write {old} as {new} to match."
    if more:
        others = "is 1 more such place" if more == 1 else f"are {more} more such places"
        message += f" There {others}; set “dialect” to see them all."
    return Remark(
        spelling.span, (fix,), Category.DIALECT, CONFIDENCE, message, Severity.HINT, automatic=False
    )


def _stems(word: str, variant: str) -> tuple[str, str]:
    while word and word[-1:] == variant[-1:]:
        word, variant = word[:-1], variant[:-1]
    return word, variant
