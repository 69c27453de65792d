"""What NNGLM and NNJM share: vocabularies, 8-bit matrices, and a memory-mapped file.

Layout: a little-endian u64 length, a msgpack header of that length, then the arrays, each at a
multiple of 64 bytes from the header's padded end.
"""

import mmap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import numpy as np
from numpy.typing import NDArray

from engine.devices import Array, Device

# The first words of every vocabulary.
SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN, BEGIN, END = range(3)
_ALIGNMENT = 64

Arrays = Mapping[str, NDArray[Any]]


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._ids = dict(zip(words, range(len(words)), strict=True))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def ids(self, words: Iterable[str]) -> list[int]:
        return [self._ids.get(word, UNKNOWN) for word in words]


class Network(NamedTuple):
    source: Vocabulary
    target: Vocabulary
    arrays: Arrays


def quantised(name: str, matrix: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The arrays from which `QuantisedRows` restores the matrix."""
    scales = (np.abs(matrix).max(axis=1, keepdims=True) / 127).clip(min=1e-12).astype("<f4")
    return {name: np.rint(matrix / scales).astype("i1"), f"{name}_scales": scales}


def restored(name: str, arrays: Arrays) -> NDArray[np.float32]:
    """The whole matrix that `quantised` stored."""
    return np.asarray(arrays[name] * arrays[f"{name}_scales"])


class QuantisedRows:
    """Only the rows that are looked up are ever widened to floats."""

    def __init__(self, arrays: Arrays, name: str, device: Device) -> None:
        self._rows, self._scales = device.put(arrays[name]), device.put(arrays[f"{name}_scales"])

    def __getitem__(self, ids: Array) -> Array:
        return self._rows[ids] * self._scales[ids]


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % _ALIGNMENT)


def write_network(path: Path, network: Network) -> None:
    places, data = {}, b""
    for name, array in network.arrays.items():
        places[name] = array.dtype.str, array.shape, len(data)
        data += _padded(array.tobytes())
    header = msgpack.packb([network.source.words, network.target.words, places])
    path.write_bytes(_padded(len(header).to_bytes(8, "little") + header) + data)


def read_network(path: Path) -> Network:
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    end = 8 + int.from_bytes(data[:8], "little")
    source, target, places = msgpack.unpackb(data[8:end])
    base = end + -end % _ALIGNMENT
    arrays: Arrays = {
        name: np.ndarray(shape, dtype, data, base + offset)
        for name, (dtype, shape, offset) in places.items()
    }
    return Network(Vocabulary(source), Vocabulary(target), arrays)
