"""What the text corpora say about a word: its capitals, its doubling, and "a" or "an" before it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from engine.text.tokens import key_of
from training.data.preparation import SENTENCES

_LEAST_EVIDENCE = 3
_AGREEMENT = 0.9
_LONGEST_PREFIX = 6
_READABLE = re.compile(r"[A-Zaeiouy]|^.$")
_DOUBLED = re.compile(r"(?<!\S)([a-z]+) \1(?!\S)")
# Text doubles a word by accident about once in 20,000 uses.
_LEAST_DOUBLING_RATE = 1 / 4000


def usual_capitals(tokens: Mapping[str, int]) -> dict[str, tuple[str, int]]:
    """For a key that is mostly written with capitals: that spelling and its rounded log odds."""
    best: dict[str, tuple[int, str]] = {}
    lower = Counter[str]()
    for text, count in tokens.items():
        key, straight = key_of(text), text.replace("’", "'")
        if straight == key:
            lower[key] += count
        elif straight.lower() == key:
            best[key] = max((count, straight), best.get(key, (0, "")))
    return {
        key: (text, round(math.log((count + 1) / (lower[key] + 1))))
        for key, (count, text) in best.items()
        if count > lower[key]
    }


def _verdict(votes: Mapping[str, int]) -> str | None:
    """None with too few votes, and nothing if they disagree."""
    if (total := sum(votes.values())) < _LEAST_EVIDENCE:
        return None
    return next((article for article, n in votes.items() if n >= _AGREEMENT * total), "")


def indefinite_articles(phrases: Mapping[str, int], dictionary: Iterable[str]) -> dict[str, str]:
    """A word takes the article that it is seen with; failing that, a word of the `dictionary` takes
    that of the words that begin like it. Words in capitals are kept apart from the rest.
    """
    votes: dict[str, Counter[str]] = {}
    for phrase, count in phrases.items():
        article, word = phrase.split()
        votes.setdefault(word if word.isupper() else word.lower(), Counter())[article] += count
    words = {word for word in dictionary if len(word) > 2}
    by_prefix: dict[str, Counter[str]] = {}
    for word in words & votes.keys():
        article = max(sorted(votes[word]), key=votes[word].__getitem__)
        for length in range(1, min(len(word), _LONGEST_PREFIX) + 1):
            by_prefix.setdefault(word[:length], Counter())[article] += 1

    articles = {}
    # Lower-case letters without a vowel, like "ssh", are spelt out by some readers only.
    for word in sorted(filter(_READABLE.search, words | votes.keys())):
        evidence: list[Mapping[str, int]] = [votes.get(word, {})]
        if word in words:
            evidence += [by_prefix.get(word[:n], {}) for n in range(_LONGEST_PREFIX, 0, -1)]
        if article := next(filter(None, map(_verdict, evidence)), ""):
            articles[word] = article
    return articles


def doubling_words(prepared: Sequence[Path], counts: Mapping[str, int]) -> set[str]:
    """Words that the text writes twice in a row too often for that to be a typo."""
    doubled = Counter[str]()
    for folder in prepared:
        with (folder / SENTENCES).open(encoding="utf-8") as file:
            doubled.update(word for line in file for word in _DOUBLED.findall(line))
    return {
        word
        for word, count in doubled.items()
        if count >= max(_LEAST_EVIDENCE, _LEAST_DOUBLING_RATE * counts[word])
    }
