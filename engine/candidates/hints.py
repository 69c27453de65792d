"""What the lexicon knows of spellings and sounds, and subwords hide from the tagger."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.models import tags
from engine.models.lexicon import Lexicon
from engine.models.tagger import TagOdds
from engine.text.sentences import Sentence
from engine.text.word_classes import INDEFINITE_ARTICLES

# In nats: enough for a plain slip that the tagger overlooks, but not to overrule it if it is sure.
_HINT = 4.0


def hints(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Tags by position, for listed misspellings and "a" or "an" before the wrong sound."""
    for i, key in enumerate(sentence.keys):
        if i in sentence.names or sentence.tokens[i].protected:
            continue
        if lexicon.entry(key).correction:
            yield i, tags.RESPELL
        elif key in INDEFINITE_ARTICLES and i + 1 < len(sentence):
            wanted = lexicon.article_before(sentence.as_read(i + 1))
            if wanted and wanted != key:
                yield i, tags.REPLACE + wanted


def with_hints(odds: TagOdds, hinted: Mapping[int, str]) -> TagOdds:
    if not hinted:
        return odds
    table = odds.table.copy()
    for i, tag in hinted.items():
        if tag in odds.tags.numbers:
            table[i, odds.tags.numbers[tag]] += _HINT
    return replace(odds, table=table)
