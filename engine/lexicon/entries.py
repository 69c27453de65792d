"""The lexicon: what is known about single words, by key."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from engine.bundle.records import Records, write_records
from engine.lexicon.error_model import ErrorModel
from engine.text.tokens import key_of

# What tells two forms of one lemma apart.
NUMBER, AGREEMENT, VERB_FORM, TENSE, DERIVATION = range(5)


class LexiconEntry(NamedTuple):
    """Fields are stored by position, so a new one goes last and has a default."""

    # Spelt right in some dialect, or common in edited text.
    known: bool = False
    # In a small dictionary, in lower case: neither a name nor jargon.
    everyday: bool = False
    # "a" or "an", where usage agrees on one.
    article: str = ""
    # The usual spelling if that has capitals, and the log odds of it against lower case.
    cased: str = ""
    cased_odds: int = 0
    # Other forms in order, each with the kind of difference.
    inflections: Sequence[tuple[str, int]] = ()
    # The dialects that accept the word, if not all do, and other spellings of it.
    dialects: Sequence[str] = ()
    variants: Sequence[str] = ()
    # For a listed misspelling, what was meant.
    correction: str = ""
    # Rightly written twice in a row at times, as in "had had".
    doubles: bool = False
    # The base, past and participle of the irregular verb, other than "be", that this is a form of.
    # A form that is wrongly made regular, like "writed", has them too.
    verb_forms: Sequence[str] = ()


_UNKNOWN = LexiconEntry()
_SURE_ODDS = 4
# Records that are not entries have a space in their key, which no word has.
_ERROR_RULES_KEY = "slip rules"
# Logarithms are stored as whole multiples of this, in one byte.
_LOG_UNIT = 0.25
_LEAST_STORED_USES = 2


def _length_key(length: int) -> str:
    return f"words of length {length}"


def _uses_key(word_or_length: str | int) -> str:
    return f"uses of {word_or_length}"


def write_lexicon(
    path: Path,
    entries: Mapping[str, LexiconEntry],
    common: Iterable[str],
    uses: Mapping[str, int],
    error_rules: Mapping[str, float],
) -> None:
    """`common` holds the words that spelling correction may propose.

    `uses` counts words in the corpora, known or not.
    """

    def log_uses(word: str) -> int:
        return round(math.log1p(uses.get(word, 0)) / _LOG_UNIT)

    def without_defaults(entry: LexiconEntry) -> tuple[object, ...]:
        used = max((i + 1 for i, field in enumerate(entry) if field), default=0)
        return entry[:used]

    records: dict[str, object] = {
        _uses_key(word): log_uses(word)
        for word, count in uses.items()
        if count >= _LEAST_STORED_USES and "-" not in word and not entries.get(word, _UNKNOWN).known
    }
    for length, group in groupby(sorted(common, key=lambda word: (len(word), word)), len):
        records[_length_key(length)] = words = list(group)
        records[_uses_key(length)] = bytes(map(log_uses, words))
    records[_ERROR_RULES_KEY] = {
        rule: round(-score / _LOG_UNIT) for rule, score in error_rules.items()
    }
    write_records(path, records | {key: without_defaults(entry) for key, entry in entries.items()})


class Lexicon:
    def __init__(self, path: Path) -> None:
        self._records = Records(path)
        self.entry = lru_cache(maxsize=1 << 14)(self._entry)
        self.common_words = cache(self._common_words)
        self.common_log_uses = cache(self._common_log_uses)

    def _entry(self, key: str) -> LexiconEntry:
        fields = self._records.get(key)
        return LexiconEntry(*fields) if fields else _UNKNOWN

    def _common_words(self, length: int) -> Sequence[str]:
        return self._records.get(_length_key(length)) or ()

    def _common_log_uses(self, length: int) -> Sequence[float]:
        """log(1 + uses) for each of `common_words`, or nothing in a lexicon without counts."""
        values = [units * _LOG_UNIT for units in range(256)]
        return [values[units] for units in self._records.get(_uses_key(length)) or ()]

    def proposed_log_uses(self, key: str) -> float | None:
        """log(1 + uses), or None unless spelling correction may propose the word."""
        words, uses = self.common_words(len(key)), self.common_log_uses(len(key))
        if (i := bisect_left(words, key)) == len(words) or words[i] != key:
            return None
        return uses[i] if uses else 0.0

    def unknown_log_uses(self, key: str) -> float:
        """log(1 + uses) for a word that the corpora repeat though it is not known; otherwise 0."""
        return float(self._records.get(_uses_key(key)) or 0) * _LOG_UNIT

    @cached_property
    def error_model(self) -> ErrorModel | None:
        """None in a lexicon that was written without one."""
        if (stored := self._records.get(_ERROR_RULES_KEY)) is None:
            return None
        return ErrorModel({rule: -units * _LOG_UNIT for rule, units in stored.items()})

    def knows(self, key: str) -> bool:
        """A hyphenated word is known if its parts are, and a possessive if its noun is."""
        if self.entry(key).known or self.entry(key.removesuffix("'s")).known:
            return True
        return "-" in key and all(self.entry(part).known for part in key.split("-"))

    def spelling(self, key: str) -> str:
        """ "Windows" is commoner than "windows", but "window" must not become it."""
        entry = self.entry(key)
        if "-" in key and not entry.known:
            return "-".join(map(self.spelling, key.split("-")))
        doubtful = entry.everyday and entry.cased_odds < _SURE_ODDS
        return key if doubtful else entry.cased or key

    def is_lower_case(self, key: str) -> bool:
        return self.knows(key) and not self.entry(key).cased

    def article_before(self, text: str) -> str:
        """ "a", "an", or nothing if there is no telling how the token is read aloud."""
        head = text.partition("-")[0]
        # "an LED" and "a led" differ, so words in capitals have entries of their own.
        return self.entry(head if head.isupper() else key_of(head)).article
