"""Tells English from other languages, by the lexicon and by the commonest words of each."""

import re
from collections.abc import Callable
from typing import NamedTuple

# Parts of identifiers, paths and addresses are no evidence of a language.
_WORD = re.compile(r"(?<![\w/\\.@#$:=-])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w/\\@(=]|[.:-]\w)")
_ENGLISH = frozenset(
    """about after all and any are be been but by can could did does from had has have he her his
    how if it its may more must my not of one only or our she should some than that the their them
    then there these they this those to us very was we were what when where which who why will
    with would you your""".split()  # noqa: SIM905
)
# Short words that a large English lexicon also lists, but that English prose hardly uses.
_FOREIGN = frozenset(
    """al att auf aus av avec che como con da dans das dat de dei del della dem den der des det di
    die dos du een ein el elle em en er es est et het ich il ist je la las le les lo los met mit na
    ne nie niet non nous och og op ou para pas por pour que qui se si sie son su sur te um un una
    und une van voor vous y za zu""".split()  # noqa: SIM905
)


class Evidence(NamedTuple):
    """Counts of words: all that tell anything, English function words, and likely foreign ones."""

    words: int
    english: int
    foreign: int

    @property
    def is_foreign(self) -> bool:
        """Misspelt English has unknown words too, but it keeps its function words."""
        return self.foreign >= max(2, 2 * self.english + 1, self.words * 0.35)

    @property
    def is_clearly_english(self) -> bool:
        return self.english > self.foreign


def weigh(sentence: str, knows: Callable[[str], bool]) -> Evidence:
    words = english = foreign = 0
    for word in _WORD.findall(sentence):
        lower = word.lower()
        if lower in _ENGLISH:
            english += 1
        elif lower in _FOREIGN and not word.isupper():
            foreign += 1
        elif not (knows(word) or knows(lower)):
            if words and word != lower:
                continue  # A name.
            foreign += 1
        words += 1
    return Evidence(words, english, foreign)


def total(parts: list[Evidence]) -> Evidence:
    return Evidence(*map(sum, zip(Evidence(0, 0, 0), *parts, strict=True)))
