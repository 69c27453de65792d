"""Which options may not follow each other.

The tagger judges each edit as if it were the only one. Two options that mend one fault from both
sides would each collect its odds, and write "in the the garden" or drop both words of "the the".
"""

from enum import Enum, auto
from typing import NamedTuple

from engine.candidates.options import Option
from engine.text.alignment import TokenEdit


class Mend(Enum):
    INSERTS = auto()
    UNDOUBLES = auto()


class Ends(NamedTuple):
    """What an option does where it meets its neighbours. They may not do the same there."""

    before: Mend | None = None
    after: Mend | None = None


def ends_of(keys: tuple[str, ...], option: Option) -> Ends:
    if not option.edits:
        return Ends()
    return Ends(
        _mend(keys, option.edits[0], option.start), _mend(keys, option.edits[-1], option.end)
    )


def _mend(keys: tuple[str, ...], edit: TokenEdit, gap: int) -> Mend | None:
    if edit.start == edit.end == gap:
        return Mend.INSERTS
    doubled = 0 < gap < len(keys) and keys[gap - 1] == keys[gap]
    return Mend.UNDOUBLES if doubled and not edit.words and gap in edit[:2] else None
