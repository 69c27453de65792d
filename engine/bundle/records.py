"""A read-only map from strings to msgpack values, in one memory-mapped file.

Layout, little-endian: a u64 count, that many sorted u64 key hashes, one more u32 offsets, then the
values. Keys are not stored: a false match is about as likely as count / 2^64.
"""

import mmap
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgpack
import numpy as np


def _hash(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "little")


def write_records(path: Path, records: Mapping[str, Any]) -> None:
    _write(path, sorted((_hash(key), msgpack.packb(value)) for key, value in records.items()))


def merge_records(path: Path, first: Path, second: Path) -> None:
    """Writes the records of both files. Where both have a key, the first one's value stays."""
    _write(path, sorted((Records(second).packed() | Records(first).packed()).items()))


def _write(path: Path, rows: Sequence[tuple[int, bytes]]) -> None:
    with path.open("wb") as file:
        file.write(np.array([len(rows), *(row[0] for row in rows)], "<u8").tobytes())
        file.write(np.cumsum([0, *(len(row[1]) for row in rows)]).astype("<u4").tobytes())
        file.writelines(row[1] for row in rows)


class Records:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        count = int.from_bytes(data[:8], "little")
        offsets, values = 8 + 8 * count, 12 + 12 * count
        self._hashes = data[8:offsets].cast("Q")
        self._offsets = data[offsets:values].cast("I")
        self._values = data[values:]

    def packed(self) -> dict[int, bytes]:
        """Every value as it is stored, by its key's hash."""
        values = (bytes(self._values[start:end]) for start, end in pairwise(self._offsets))
        return dict(zip(self._hashes, values, strict=True))

    def get(self, key: str) -> Any:
        """The value, with tuples for lists, or None."""
        wanted = _hash(key)
        i = bisect_left(self._hashes, wanted)
        if i == len(self._hashes) or self._hashes[i] != wanted:
            return None
        return msgpack.unpackb(
            self._values[self._offsets[i] : self._offsets[i + 1]], use_list=False
        )
