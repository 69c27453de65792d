"""What the word lists say: a dictionary in SCOWL's form, and lists of technical terms."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine import Dialect
from engine.text.tokens import is_word, key_of, token_texts
from training.data.corpora import Corpus
from training.data.readers import read_words
from training.lexicon.dialects import dialects_of

# SCOWL's sizes. Past the second, a word is more often a misspelling of a commoner one.
_EVERYDAY_SIZE = 50
_KNOWN_SIZE = 70
_IDENTIFIER = re.compile(r"[a-z]+[A-Z]")
# A doubtful term is taken for a typo if a word one letter away is this many times commoner.
_TYPO_RARITY = 100


@dataclass
class WordLists:
    """All hold keys. `plain` words are those of the `dictionary` that are not names."""

    dictionary: set[str] = field(default_factory=set)
    plain: dict[str, frozenset[Dialect]] = field(default_factory=dict)
    everyday: set[str] = field(default_factory=set)
    terms: set[str] = field(default_factory=set)


def read_word_lists(lists: Sequence[Corpus], counts: Counter[str]) -> WordLists:
    """A term past the known size also needs a use in the corpora, whose words `counts` holds."""
    found, doubtful = WordLists(), set()
    for word, group, size in (row for corpus in lists for row in read_words(corpus)):
        # A possessive is two tokens.
        if not is_word(key := key_of(word)) or ("'" in key and len(token_texts(key)) > 1):
            continue
        if group.endswith("terms"):
            if size <= _KNOWN_SIZE and word.islower():
                found.terms.add(key)
            elif (size <= _KNOWN_SIZE or counts[key]) and not _IDENTIFIER.match(word):
                doubtful.add(key)
        elif size <= _KNOWN_SIZE:
            found.dictionary.add(key)
            if word.islower() and group.endswith(("words", "contractions")):
                found.plain[key] = found.plain.get(key, frozenset()) | dialects_of(group)
                if size <= _EVERYDAY_SIZE:
                    found.everyday.add(key)
    found.terms.update(_unlike_typos(doubtful, counts))
    found.terms -= found.dictionary
    return found


def _shortenings(word: str) -> list[str]:
    """Words that differ by one letter, or by one that has moved, share one of these."""
    return [word, *(word[:i] + word[i + 1 :] for i in range(len(word)))]


def _unlike_typos(terms: Iterable[str], counts: Mapping[str, int]) -> Iterator[str]:
    commonest: dict[str, int] = {}
    for word, count in counts.items():
        if count >= _TYPO_RARITY:
            for short in _shortenings(word):
                commonest[short] = max(count, commonest.get(short, 0))
    for term in terms:
        rival = max(commonest.get(short, 0) for short in _shortenings(term))
        if rival < _TYPO_RARITY * max(counts.get(term, 0), 1):
            yield term
