"""Converts the byte offsets that native parsers report."""

import re
from bisect import bisect_left
from collections.abc import Callable

_CONTINUATION = re.compile(rb"[\x80-\xbf]")


def code_point_offsets(data: bytes) -> Callable[[int], int]:
    """A function from an offset in the UTF-8 `data` to the offset in its text."""
    if data.isascii():
        return int
    continuations = [match.start() for match in _CONTINUATION.finditer(data)]
    return lambda offset: offset - bisect_left(continuations, offset)
