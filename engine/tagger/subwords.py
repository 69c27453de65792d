"""How the tagger reads a sentence: as the subwords of its encoder."""

from collections.abc import Sequence
from functools import lru_cache

from engine.tagger.bpe import BytePairEncoding
from engine.text.tokens import CODE_KEY

# RoBERTa's. Code is read as a masked word, since it could be any.
SPECIAL_SUBWORDS = "<s>", "<pad>", "</s>", "<mask>"
_UNSPACED = frozenset([*".,;:!?)]}%", "'s"])
_MOST_PER_WORD = 8


def spaced(word: str) -> str:
    """The word as the encoder met it in running text."""
    return word if word in _UNSPACED else " " + word


class Subwords:
    """`definition` is a byte-level BPE tokeniser, as JSON."""

    def __init__(self, definition: str) -> None:
        self._tokeniser = BytePairEncoding(definition)
        self._begin, _, self._end, self._mask = (
            self._tokeniser.ids.get(name, 0) for name in SPECIAL_SUBWORDS
        )
        self._of_word = lru_cache(maxsize=1 << 15)(self._split)

    def _split(self, word: str) -> Sequence[int]:
        if word == CODE_KEY:
            return (self._mask,)
        return tuple(self._tokeniser.encode(spaced(word))[:_MOST_PER_WORD])

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """For cased keys: the subwords' ids, and the place of each word's first."""
        ids, firsts = [self._begin], []
        for word in words:
            firsts.append(len(ids))
            ids += self._of_word(word)
        return [*ids, self._end], firsts


def per_subword(values: Sequence[int], firsts: Sequence[int], length: int) -> list[int]:
    """Each word's value at its first subword, and 0 elsewhere."""
    spread = [0] * length
    for first, value in zip(firsts, values, strict=True):
        spread[first] = value
    return spread
