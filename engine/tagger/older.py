"""Keeps the taggers of formats 2 and 3 working as they were tuned. They learned no clues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.devices import Device
from engine.lexicon.entries import Lexicon
from engine.tagger.clues import missounded_articles
from engine.tagger.model import Tagger, Tagging, TagOdds
from engine.tagger.tags import APOSTROPHE, REPLACE, RESPELL
from engine.text.sentences import Sentence

_ADDED_LOG_ODDS = 4.0


@dataclass(frozen=True)
class OlderTagger:
    """Raises the odds for listed misspellings, and for "a" or "an" before the wrong sound."""

    tagger: Tagger
    lexicon: Lexicon

    def odds(self, sentences: Sequence[Sentence], floors: Sequence[float] = ()) -> list[TagOdds]:
        known = list(map(self._known_errors, sentences))
        floors = [0.0 if each else floor for each, floor in zip(known, floors, strict=False)]
        return list(map(_raised, self.tagger.odds(sentences, floors), known))

    def _known_errors(self, sentence: Sentence) -> dict[int, str]:
        tokens = sentence.tokens
        found = {i: RESPELL for i, t in enumerate(tokens) if self.lexicon.entry(t.key).correction}
        found |= {
            i: REPLACE + word for i, word in missounded_articles(sentence.as_read(), self.lexicon)
        }
        return {i: t for i, t in found.items() if not (i in sentence.names or tokens[i].protected)}


def load_tagger(files: Mapping[str, Path], lexicon: Lexicon, device: Device) -> Tagging:
    """The apostrophe tag came with the clues, so it tells an older tagger, even a continued one."""
    tagger = Tagger(files, lexicon, device)
    return tagger if APOSTROPHE in tagger.tags.numbers else OlderTagger(tagger, lexicon)


def _raised(odds: TagOdds, tags: dict[int, str]) -> TagOdds:
    if not tags:
        return odds
    table = odds.table.copy()
    for i, tag in tags.items():
        if tag in odds.tags.numbers:
            table[i, odds.tags.numbers[tag]] += _ADDED_LOG_ODDS
    return replace(odds, table=table)
