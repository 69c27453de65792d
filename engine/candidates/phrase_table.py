"""The phrase table: for a source phrase, its corrections and their scores."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.bundle.records import Records, write_records

Phrase = tuple[str, ...]

# Natural logarithms of p(t|s), p(s|t) and the two lexical weights; then 1 / count for an edit.
PHRASE_SCORES = (
    "phrase_direct",
    "phrase_inverse",
    "lexical_direct",
    "lexical_inverse",
    "phrase_rarity",
)
MAX_PHRASE_LENGTH = 5
_STEPS_PER_UNIT = 32


class PhraseEntry(NamedTuple):
    target: Phrase
    alignment: str
    scores: Mapping[str, float]


def write_phrase_table(path: Path, table: Mapping[Phrase, Sequence[PhraseEntry]]) -> None:
    def row(entry: PhraseEntry) -> list[str | int]:
        scores = (round(entry.scores[name] * _STEPS_PER_UNIT) for name in PHRASE_SCORES)
        return [" ".join(entry.target), entry.alignment, *scores]

    write_records(path, {" ".join(source): list(map(row, rows)) for source, rows in table.items()})


class PhraseTable:
    """The empty source phrase holds the words that are inserted most, whatever their context."""

    def __init__(self, path: Path) -> None:
        self._records = Records(path)
        self.entries = lru_cache(maxsize=1 << 13)(self._entries)

    def _entries(self, source: Phrase) -> Sequence[PhraseEntry]:
        return [
            PhraseEntry(
                tuple(target.split()),
                alignment,
                {n: s / _STEPS_PER_UNIT for n, s in zip(PHRASE_SCORES, scores, strict=True)},
            )
            for target, alignment, *scores in self._records.get(" ".join(source)) or ()
        ]
