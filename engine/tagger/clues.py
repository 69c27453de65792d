"""What the lexicon knows of a word's spelling and sound, and subwords would hide from the tagger.

A clue's number is part of the tagger's input, so new ones go last and need a new tagger.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

from engine.lexicon.entries import Lexicon
from engine.suggestions import Register
from engine.text.tokens import is_word, key_of
from engine.text.word_classes import INDEFINITE_ARTICLES

REGISTERS = (Register.PROSE, Register.FRAGMENT, Register.COMMENT)
# log(1 + uses) in the corpora, from which an unknown word may be jargon.
_JARGON_LOG_USES = 2.0


class Clue(IntEnum):
    NONE = 0
    UNCOMMON = 1
    JARGON = 2
    UNKNOWN = 3
    LACKS_CAPITALS = 4
    WRONG_ARTICLE = 5


def clue_id(register: Register, clue: int) -> int:
    """The row of the tagger's table that stands for both."""
    return REGISTERS.index(register) * len(Clue) + clue


class Clues:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._of_word = lru_cache(maxsize=1 << 16)(self._look_up)

    def of(self, words: Sequence[str]) -> list[Clue]:
        """For a sentence's cased keys."""
        clues = list(map(self._of_word, words))
        for i, _ in missounded_articles(words, self._lexicon):
            clues[i] = Clue.WRONG_ARTICLE
        return clues

    def _look_up(self, word: str) -> Clue:
        lexicon, key = self._lexicon, key_of(word)
        if not is_word(key):
            return Clue.NONE
        entry = lexicon.entry(key)
        if not lexicon.knows(key):
            used = lexicon.unknown_log_uses(key) >= _JARGON_LOG_USES and not entry.correction
            return Clue.JARGON if used else Clue.UNKNOWN
        if lexicon.spelling(key) not in (key, word) and not word.isupper():
            return Clue.LACKS_CAPITALS
        return Clue.NONE if entry.everyday else Clue.UNCOMMON


def missounded_articles(words: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Each position where the next word asks for the other of "a" and "an", with that other."""
    for i, word in enumerate(words[:-1]):
        if (key := word.lower()) in INDEFINITE_ARTICLES:
            wanted = lexicon.article_before(words[i + 1])
            if wanted and wanted != key:
                yield i, wanted
