"""Errors that the real pairs show, at the rates that they show them in context."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.tagger.tags import Words
from engine.text.alignment import TokenEdit, apply_token_edits
from engine.text.tokens import CODE_KEY, key_of
from engine.text.word_classes import ARTICLES
from training.data.cased import Marked
from training.synthetic.notation import slot
from training.synthetic.opportunities import Opportunity, Replacement, Sentence

_LONGEST_SIDE = 3
_LEAST_COUNT = 2
# Added to a phrase's count, so that a rare phrase is not always miswritten.
_SMOOTHING = 20
# Out of its own sentence, a real error is often no error, and the real pairs are learnt from too.
_WEIGHT = 0.25
_STEM = 3
_REPLACEABLE = slot("PREP/to/ART")
_MATTERS_OF_CHOICE = slot("MODAL/IS/HAVE/DO/,/;/that/which/and/also/this/these")


class _Pattern(NamedTuple):
    """In the correct `phrase`, which may take in a neighbour, `wrong` stands for `start:end`."""

    phrase: Words
    start: int
    end: int
    wrong: Words


def _is_plain(right: Words, wrong: Words) -> bool:
    """Whether the change is to small words or to a word's form, and not to the wording."""
    swaps_articles = {"the"} < {*right, *wrong} <= ARTICLES
    if swaps_articles or not _MATTERS_OF_CHOICE.isdisjoint(right + wrong):
        return False
    ours, theirs = ([w[:_STEM] for w in side if w not in _REPLACEABLE] for side in (right, wrong))
    return ours == theirs


def _patterns(source: Words, edits: Sequence[TokenEdit], target: Words) -> Iterator[_Pattern]:
    shift = 0
    for first, last, right in edits:
        start, end, wrong = first + shift, first + shift + len(right), source[first:last]
        shift += len(right) - len(wrong)
        short = max(len(wrong), len(right)) <= _LONGEST_SIDE
        if short and wrong != target[start:end] and _is_plain(target[start:end], wrong):
            has_article = not ARTICLES.isdisjoint(wrong + target[start:end])
            for left, stop in (start - 1, end), (start, end + 1), (start - 1, end + 1):
                # Whether an article is needed depends on the noun, which code does not show.
                blind = has_article and (stop == end or CODE_KEY in target[end : end + 2])
                if 0 <= left < stop <= len(target) and not blind:
                    yield _Pattern(target[left:stop], start - left, end - left, wrong)


class Patterns:
    """An error's rate is the mean of three: after the word before, before the next, and between."""

    def __init__(self, pairs: Sequence[Marked]) -> None:
        errors, targets = Counter[_Pattern](), []
        for words, edits, *_ in pairs:
            source = tuple(map(key_of, words))
            targets.append(tuple(word.lower() for word in apply_token_edits(source, edits)))
            errors.update(_patterns(source, edits, targets[-1]))
        errors = Counter({pattern: n for pattern, n in errors.items() if n >= _LEAST_COUNT})
        self._prefixes = {p.phrase[:n] for p in errors for n in range(1, len(p.phrase) + 1)}
        chances = Counter(phrase for target in targets for _, phrase in self._phrases(target))
        ways: dict[tuple[Words, int, int], list[Words]] = {}
        for (phrase, start, end, wrong), count in errors.items():
            ways.setdefault((phrase, start, end), []).extend([wrong] * count)
        self._errors: dict[Words, list[Replacement]] = {}
        for (phrase, start, end), written in ways.items():
            rate = _WEIGHT * len(written) / (chances[phrase] + _SMOOTHING) / 3
            error = Replacement("real-pattern", rate, written, start, end)
            self._errors.setdefault(phrase, []).append(error)

    def _phrases(self, keys: Words) -> Iterator[tuple[int, Words]]:
        for start in range(len(keys)):
            end = start + 1
            while end <= len(keys) and (phrase := keys[start:end]) in self._prefixes:
                yield start, phrase
                end += 1

    def __call__(self, sentence: Sentence) -> Iterator[Opportunity]:
        for i, phrase in self._phrases(sentence.keys):
            for error in self._errors.get(phrase, ()):
                yield error, i
