"""A sentence's complete labels, and their verdict on a fix."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

# A space on the wrong side of a mark is a unit too, and so is the lack of one after a comma or a
# semicolon, since mending either is an edit.
_UNIT = re.compile(r"(?<=[,;])(?=[^\W\d])|[\w']+|(?<=\() | (?=[,.;:?!)])|\S")


class Verdict(StrEnum):
    RIGHT = "right"
    OPTIONAL = "optional"
    WRONG = "wrong"


def _units(text: str) -> list[str]:
    return _UNIT.findall(text.replace("’", "'"))


def distance(a: str, b: str) -> int:
    """In edits of single words and marks."""
    return Levenshtein.distance(_units(a), _units(b))


def _is_on_the_way(source: str, fixed: str, target: str) -> bool:
    done = distance(source, fixed)
    return done > 0 and done + distance(fixed, target) == distance(source, target)


def _mends_letters(source: str, fixed: str, target: str) -> bool:
    """As "receive" does for "recieve" where "receives" is wanted."""
    if len(_units(source)) != len(_units(fixed)) or distance(source, fixed) != 1:
        return False
    letters = Levenshtein.distance
    return letters(source, fixed) + letters(fixed, target) == letters(source, target)


class Labels(NamedTuple):
    """The fields are those of a `Pair`."""

    target: str
    optional: str
    alternatives: Sequence[str]

    def verdict(self, source: str, fixed: str) -> Verdict:
        """A fix is right if it takes the source some steps along a shortest way to the target."""
        ways = _is_on_the_way, _mends_letters
        if fixed in self.alternatives or any(way(source, fixed, self.target) for way in ways):
            return Verdict.RIGHT
        optional = self.optional and _is_on_the_way(source, fixed, self.optional)
        return Verdict.OPTIONAL if optional else Verdict.WRONG
