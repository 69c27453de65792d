"""Rare constructions, of which a random sample of text holds too few to learn from."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, product

from training.synthetic.notation import DATA, all_rules, entries_of, lines_of, slot

_MARKS = '.,;:!?()"“”'
_MOST_CHOICES = 60


def _phrases(elements: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The longest run of elements that name words, spelt out in every way."""

    def names_words(element: str) -> bool:
        words = slot(element)
        plain = element[0] != "!" and "^" not in words and element[-1] not in "?*"
        return plain and len(words) <= _MOST_CHOICES and all(w == w.lower() for w in words)

    runs = [list(run) for named, run in groupby(elements, names_words) if named]
    longest: list[str] = max(runs, key=len, default=[])
    return product(*map(slot, longest)) if longest else iter(())


@cache
def _phrases_by_longest_word() -> dict[str, set[str]]:
    patterns = [rule.before + rule.right + rule.after for rule in all_rules() if rule.rare]
    patterns += [tuple(entry.split()) for entry in entries_of(DATA / "look-alikes.txt")]
    index: dict[str, set[str]] = {}
    for pattern in patterns:
        for words in _phrases(pattern):
            index.setdefault(max(words, key=len), set()).add(f" {' '.join(words)} ")
    return index


def is_rare(text: str) -> bool:
    """Whether `text` holds the phrase of a rare rule, or a correct phrase that looks wrong."""
    text = text.lower().replace("’", "'")
    for mark in _MARKS:
        if mark in text:
            text = text.replace(mark, f" {mark} ")
    index, words = _phrases_by_longest_word(), text.split()
    spaced = f" {' '.join(words)} "
    return any(phrase in spaced for word in index.keys() & words for phrase in index[word])


def carrier_sentences() -> list[str]:
    """Correct, model-written sentences for the constructions that even a large corpus lacks."""
    return [rule.carrier for rule in all_rules() if rule.carrier] + lines_of(DATA / "sentences.txt")
