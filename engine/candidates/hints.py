"""Adds to the tagger's odds what the lexicon knows of spellings and sounds, and subwords hide."""

from dataclasses import replace

from engine.models import tags
from engine.models.lexicon import Lexicon
from engine.models.tagger import TagOdds
from engine.text.sentences import Sentence
from engine.text.word_classes import INDEFINITE_ARTICLES

# In nats: enough for a plain slip that the tagger overlooks, but not to overrule it if it is sure.
_HINT = 4.0


def with_hints(sentence: Sentence, odds: TagOdds, lexicon: Lexicon) -> TagOdds:
    """For listed misspellings, and for "a" or "an" before the wrong sound. Names get none."""
    table = odds.table.copy()
    for i, key in enumerate(sentence.keys):
        if i in sentence.names or sentence.tokens[i].protected:
            continue
        tag = tags.RESPELL if lexicon.entry(key).correction else ""
        if key in INDEFINITE_ARTICLES and i + 1 < len(sentence):
            wanted = lexicon.article_before(sentence.as_read(i + 1))
            tag = tags.REPLACE + wanted if wanted != key else ""
        if tag in odds.tags.numbers:
            table[i, odds.tags.numbers[tag]] += _HINT
    return replace(odds, table=table)
