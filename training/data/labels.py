"""A sentence's complete labels, and their verdict on a fix."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

# A space that clings to a mark on the wrong side is a unit too, since removing it is an edit.
_UNIT = re.compile(r"[\w']+|(?<=\() | (?=[,.;:?!)])|\S")


class Verdict(StrEnum):
    RIGHT = "right"
    OPTIONAL = "optional"
    WRONG = "wrong"


def distance(a: str, b: str) -> int:
    """In edits of single words and marks."""
    return Levenshtein.distance(*(_UNIT.findall(text.replace("’", "'")) for text in (a, b)))


def _is_on_the_way(source: str, fixed: str, target: str) -> bool:
    done = distance(source, fixed)
    return done > 0 and done + distance(fixed, target) == distance(source, target)


class Labels(NamedTuple):
    """The fields are those of a `Pair`."""

    target: str
    optional: str
    alternatives: Sequence[str]

    def verdict(self, source: str, fixed: str) -> Verdict:
        """A fix is right if it takes the source some steps along a shortest way to the target."""
        if fixed in self.alternatives or _is_on_the_way(source, fixed, self.target):
            return Verdict.RIGHT
        optional = self.optional and _is_on_the_way(source, fixed, self.optional)
        return Verdict.OPTIONAL if optional else Verdict.WRONG
