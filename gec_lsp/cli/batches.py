"""Cuts a stream into batches of whole lines, and never holds a line back to wait for more."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple

READ_BYTES = 1 << 16
BATCH_BYTES = 2_000
"""Enough work to hide the cost of handing it to another process."""


class Batch(NamedTuple):
    """`first` numbers the first line, from 0. Lines keep their ends.

    `received` counts the stream's bytes that have been read so far, these and later lines included.
    `backlog` counts those of the whole lines that wait behind these.
    """

    first: int
    lines: list[bytes]
    received: int
    backlog: int


def batches(read: Callable[[int], bytes]) -> Iterator[Batch]:
    """`read` returns what has arrived, and waits only if nothing has."""
    number, received, unfinished = 0, 0, bytearray()
    while data := read(READ_BYTES):
        received += len(data)
        if end := data.rfind(b"\n") + 1:
            size, whole = len(unfinished) + end, BytesIO(unfinished + data[:end])
            unfinished.clear()
            while lines := whole.readlines(BATCH_BYTES):
                yield Batch(number, lines, received, size - whole.tell())
                number += len(lines)
        unfinished += data[end:]
    if unfinished:
        yield Batch(number, [bytes(unfinished)], received, 0)
