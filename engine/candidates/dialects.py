"""Holds a text to one dialect's spelling. The decoder accepts them all."""

from collections.abc import Iterator

from engine.judge.proposals import Proposal
from engine.lexicon.entries import Lexicon
from engine.suggestions import Category, Dialect
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence


def foreign_spellings(sentence: Sentence, dialect: Dialect, lexicon: Lexicon) -> Iterator[Proposal]:
    """These follow from word lists, not from a guess, so their confidence is 1."""

    def accepted(key: str) -> bool:
        dialects = lexicon.entry(key).dialects
        return not dialects or dialect in dialects

    for i, token in enumerate(sentence.tokens):
        if token.protected or i in sentence.names or accepted(token.key):
            continue
        if variant := next(filter(accepted, lexicon.entry(token.key).variants), None):
            yield Proposal((TokenEdit(i, i + 1, (variant,)),), (), Category.DIALECT, 1.0)


def rival_spellings(key: str, lexicon: Lexicon) -> list[str]:
    """Variants such that each of the two is right in a dialect where the other is wrong.

    That leaves out pairs such as "program" and "programme", which one writer may rightly use.
    """
    entry = lexicon.entry(key)
    own = set(entry.dialects)
    others = ((variant, set(lexicon.entry(variant).dialects)) for variant in entry.variants)
    return [variant for variant, theirs in others if own - theirs and theirs - own]
