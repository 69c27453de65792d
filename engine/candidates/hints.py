"""What the lexicon knows of spellings and sounds, and subwords hide from the tagger."""

from collections.abc import Mapping
from dataclasses import replace

from engine.candidates.words import missounded_articles
from engine.lexicon.entries import Lexicon
from engine.tagger import tags
from engine.tagger.model import TagOdds
from engine.text.sentences import Sentence

# In nats: enough for a plain slip that the tagger overlooks, but not to overrule it if it is sure.
_HINT = 4.0


def hints(sentence: Sentence, lexicon: Lexicon) -> dict[int, str]:
    """Tags by position, for listed misspellings and "a" or "an" before the wrong sound."""
    keys, tokens = sentence.keys, sentence.tokens
    found = {i: tags.RESPELL for i, key in enumerate(keys) if lexicon.entry(key).correction}
    found |= {i: tags.REPLACE + wanted for i, wanted in missounded_articles(sentence, lexicon)}
    return {i: tag for i, tag in found.items() if not (i in sentence.names or tokens[i].protected)}


def with_hints(odds: TagOdds, hinted: Mapping[int, str]) -> TagOdds:
    if not hinted:
        return odds
    table = odds.table.copy()
    for i, tag in hinted.items():
        if tag in odds.tags.numbers:
            table[i, odds.tags.numbers[tag]] += _HINT
    return replace(odds, table=table)
