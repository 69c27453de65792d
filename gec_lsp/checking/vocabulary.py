"""Words that are in no lexicon: near misses of the project's own words, and the wholly unknown."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from engine import Category, Edit, Fix, Span, split_tokens
from gec_lsp.checking.findings import Remark, Sentence
from gec_lsp.checking.messages import describe, quoted

NEAR_MISS_CONFIDENCE = 0.85
UNKNOWN_CONFIDENCE = 0.5

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_PART = re.compile(r"[^-]{2,}")
_CAMEL_CASE = re.compile(r"[a-z]+[A-Z]")
_ENDINGS = re.compile(r"(?:e?[sd]|ing|ly|e)$")
# Letters that a word needs. Short names are often one typo from one another by chance.
_FOR_ONE_SLIP = 5
_FOR_A_RECURRING_SLIP = 8
_FOR_TWO_TYPOS = 11


def words_of(sentence: str) -> list[Span]:
    """The tokens that are plain words, and not numbers, paths or code."""
    return [token for token in split_tokens(sentence) if _WORD.fullmatch(sentence, *token)]


def replacement(sentence: str, span: Span, word: str) -> Fix:
    """A word in lower case takes the first capital of the one that it replaces."""
    word = word.capitalize() if word.islower() and sentence[span.start].isupper() else word
    return Fix(word, (Edit(span, word),))


def near_misses(sentence: Sentence, dictionary: frozenset[str]) -> Iterator[Remark]:
    if not dictionary:
        return
    meant = {
        word: nearest
        for word in sentence.unfamiliar
        if word not in sentence.jargon or len(word) >= _FOR_A_RECURRING_SLIP
        if (nearest := _nearest(word, dictionary))
    }
    for span in words_of(sentence.text) if meant else ():
        word = span.of(sentence.text)
        if word.lower() in meant and not (word.isupper() or _is_excused(word, sentence)):
            fix = replacement(sentence.text, span, meant[word.lower()])
            message = describe(Category.SPELLING, word, fix.text)
            yield Remark(span, (fix,), Category.SPELLING, NEAR_MISS_CONFIDENCE, message)


def unknown_words(
    sentence: Sentence, dictionary: frozenset[str], knows: Callable[[str], bool]
) -> Iterator[Remark]:
    """Of a word with hyphens, only the unknown parts. A dictionary's word may take an -s."""
    for span in _unknown(sentence.text, dictionary, knows):
        if not _is_excused(word := span.of(sentence.text), sentence):
            message = f"Spelling: {quoted([word])} is not in any dictionary."
            yield Remark(span, (), Category.SPELLING, UNKNOWN_CONFIDENCE, message)


@lru_cache(maxsize=20_000)
def _unknown(text: str, dictionary: frozenset[str], knows: Callable[[str], bool]) -> list[Span]:
    def is_known(word: str) -> bool:
        key = word.lower().replace("’", "'")
        return knows(word) or key in dictionary or key.removesuffix("s") in dictionary

    words = (span for span in words_of(text) if not is_known(span.of(text)))
    parts = (part for span in words for part in _PART.finditer(text, *span))
    return [Span(*part.span()) for part in parts if not is_known(part[0])]


def _is_excused(word: str, sentence: Sentence) -> bool:
    """Whether it is code, or a comment in the document accepts it."""
    accepted = not sentence.ignores.words.isdisjoint([word, word.lower()])
    return accepted or bool(_CAMEL_CASE.match(word)) or sentence.ignores.is_identifier(word)


@lru_cache(maxsize=20_000)
def _nearest(word: str, dictionary: frozenset[str]) -> str | None:
    """The one word of the dictionary that `word`, which is in lower case, is a typo away from."""
    if len(word) < _FOR_ONE_SLIP or word in dictionary or "-" in word:
        return None
    from rapidfuzz import distance, process  # Slow to import, and a cached run never needs it.

    spellings = _by_first_letter(dictionary).get(word[0], {})
    typos = 2 if len(word) >= _FOR_TWO_TYPOS else 1
    near = process.extract(word, list(spellings), scorer=distance.OSA.distance, score_cutoff=typos)
    if not near or any(_ENDINGS.sub("", word) in (key, _ENDINGS.sub("", key)) for key, *_ in near):
        return None
    (best, least, _), *others = near
    # Two typos at the end are more often another word of the family, as -ion is to -or.
    if any(count == least for _, count, _ in others) or (least > 1 and best[-2:] != word[-2:]):
        return None
    return spellings[best]


@lru_cache(maxsize=8)
def _by_first_letter(dictionary: frozenset[str]) -> dict[str, dict[str, str]]:
    """Each word in lower case, with its spelling. Of several, one with capitals is taken."""
    index: dict[str, dict[str, str]] = {}
    for word in sorted(filter(str.isalpha, dictionary), reverse=True):
        index.setdefault(word.lower()[0], {})[word.lower()] = word
    return index
