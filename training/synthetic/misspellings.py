"""Misspellings: the real ones, their changes made in other words, and mistyped keys."""

import random
from collections.abc import Iterable
from string import ascii_lowercase

from rapidfuzz.distance import Postfix, Prefix

_LONGEST_CHANGE = 2
_REAL_SHARE = 0.4
_BY_HAND_SHARE = 0.2
_TWICE_SHARE = 0.08


class Misspeller:
    """`misspellings` are pairs of a wrong word and the right one, repeated as often as seen."""

    def __init__(self, misspellings: Iterable[tuple[str, str]]) -> None:
        self._seen: dict[str, list[str]] = {}
        self._changes: dict[str, list[str]] = {}
        for wrong, right in misspellings:
            self._seen.setdefault(right, []).append(wrong)
            wrong, right = f"^{wrong}$", f"^{right}$"
            head = Prefix.similarity(wrong, right)
            tail = Postfix.similarity(wrong[head:], right[head:])
            if max(len(wrong), len(right)) - head - tail <= _LONGEST_CHANGE:
                # With a letter of context on each side.
                old, new = (word[head - 1 : len(word) - tail + 1] for word in (right, wrong))
                self._changes.setdefault(old, []).append(new)

    def misspell(self, word: str, draw: random.Random) -> str:
        """May give another real word, or by chance `word` itself."""
        if word in self._seen and draw.random() < _REAL_SHARE:
            return draw.choice(self._seen[word])
        for _ in range(1 + (len(word) > 6 and draw.random() < _TWICE_SHARE)):
            by_ear = None if draw.random() < _BY_HAND_SHARE else self._by_ear(word, draw)
            word = by_ear or _by_hand(word, draw)
        return word

    def _by_ear(self, word: str, draw: random.Random) -> str | None:
        padded = f"^{word}$"
        places = [
            (start, start + size, changes)
            for size in range(2, _LONGEST_CHANGE + 3)
            for start in range(len(padded) - size + 1)
            if (changes := self._changes.get(padded[start : start + size]))
        ]
        if not places:
            return None
        ((start, end, changes),) = draw.choices(places, [len(changes) for *_, changes in places])
        return (padded[:start] + draw.choice(changes) + padded[end:])[1:-1]


def _by_hand(word: str, draw: random.Random) -> str:
    i = draw.randrange(len(word))
    head, letter, tail = word[:i], word[i], word[i + 1 :]
    stray = draw.choice(ascii_lowercase)
    swapped = tail[:1] + letter + tail[1:]
    endings = tail, tail, swapped, swapped, 2 * letter + tail, stray + tail, stray + letter + tail
    return head + draw.choice(endings)
