"""Which sentences a corpus may hold: plain English that names no contributor."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from engine import PLACEHOLDER, Corrector, split_sentences
from engine.text.tokens import CODE_SPAN, token_texts

_CODE = re.compile(CODE_SPAN)
_MARKUP = re.compile(rf"[][{{}}<>|\\`*=^\0-\x1f{PLACEHOLDER}]|::|!!!|^\W\W\W")
_WORD = re.compile(r"\w+")
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_MENTION = re.compile(r"(?<!\w)@\w")
_FEWEST_WORDS = 3
_MOST_TOKENS = 80
_LEAST_KNOWN_SHARE = 0.7


@cache
def shipped_lexicon() -> Callable[[str], bool]:
    """A function that says whether a word is English."""
    return lru_cache(maxsize=1 << 16)(Corrector().knows)


def _is_english(prose: str) -> bool:
    tokens = token_texts(prose)
    words = [token for token in tokens if token[0].isalpha()]
    if len(words) < _FEWEST_WORDS or len(tokens) > _MOST_TOKENS:
        return False
    # Names and identifiers belong to no language.
    plain = [word for word in words if word.isalpha() and word[0].lower() == word[0]]
    plain = plain if len(plain) >= _FEWEST_WORDS else words
    unknown = sum(not shipped_lexicon()(word) for word in plain)
    # One is allowed in the shortest sentence, since it may be the misspelling.
    return unknown <= max(1, (1 - _LEAST_KNOWN_SHARE) * len(plain))


class SentenceFilter:
    """A name of one English word, such as "root" or "Will", is not taken for a person's."""

    def __init__(self, contributors: Iterable[str]) -> None:
        names = (tuple(_WORD.findall(name.casefold())) for name in contributors)
        self._names = {n for n in names if len(n) > 1 or (n and not shipped_lexicon()(n[0]))}
        self._first_words = {name[0] for name in self._names}
        self._lengths = {len(name) for name in self._names}

    def sentences(self, paragraph: str) -> list[str]:
        found = (span.of(paragraph) for span in split_sentences(paragraph))
        return [sentence for sentence in found if self._accepts(sentence)]

    def _accepts(self, sentence: str) -> bool:
        prose = _CODE.sub("0", sentence)
        if _MARKUP.search(prose) or _MENTION.search(prose) or _ADDRESS.search(sentence):
            return False
        return _is_english(prose) and not self._names_someone(sentence)

    def _names_someone(self, sentence: str) -> bool:
        words = tuple(_WORD.findall(sentence.casefold()))
        return any(
            words[start : start + length] in self._names
            for start, word in enumerate(words)
            if word in self._first_words
            for length in self._lengths
        )
