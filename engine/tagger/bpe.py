"""Byte-level byte-pair encoding, as RoBERTa does it (Radford et al. 2019).

The tokenizers library gives the same subwords, but brings a model hub's client with it.
"""

import json
import re
import unicodedata
from itertools import pairwise

# A merge never crosses from one of these pieces to the next.
_PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?(?:[A-Za-z]+|[0-9]+|[^ A-Za-z0-9]+)")
_STAND_INS = {"L": "x", "N": "0"}
# The vocabulary writes each byte that Latin-1 does not show as a character from U+0100 on.
_INVISIBLE_BYTES = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_VISIBLE = {byte: 0x100 + number for number, byte in enumerate(_INVISIBLE_BYTES)}


def _in_ascii(text: str) -> str:
    """With an ASCII character of the same class for each other one: `re` has no \\p{L}."""
    if text.isascii():
        return text
    return "".join(
        each if each.isascii() else _STAND_INS.get(unicodedata.category(each)[0], "?")
        for each in text
    )


class BytePairEncoding:
    """`definition` is the JSON that the tokenizers library saves."""

    def __init__(self, definition: str) -> None:
        model = json.loads(definition)["model"]
        self.ids: dict[str, int] = model["vocab"]
        self._ranks = {" ".join(pair): rank for rank, pair in enumerate(model["merges"])}

    def encode(self, word: str) -> list[int]:
        """The word may begin with a space, and has no other white space."""
        pieces = (word[found.start() : found.end()] for found in _PIECE.finditer(_in_ascii(word)))
        return [self.ids[subword] for piece in pieces for subword in self._merged(piece)]

    def _merged(self, piece: str) -> list[str]:
        subwords, never = (
            list(piece.encode().decode("latin-1").translate(_VISIBLE)),
            len(self._ranks),
        )
        while ranks := [self._ranks.get(f"{a} {b}", never) for a, b in pairwise(subwords)]:
            if (best := min(ranks)) == never:
                break
            i = ranks.index(best)
            subwords[i : i + 2] = [subwords[i] + subwords[i + 1]]
        return subwords
