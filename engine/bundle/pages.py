"""Gives back the memory of a mapped file that a library has finished reading."""

import ctypes
import mmap
import sys
from pathlib import Path


def release_pages(path: Path) -> None:
    """ONNX Runtime repacks the weights, and leaves the originals in memory beside the copy.

    A page that is needed after all is read again. Only Linux says where a file is mapped.
    """
    if sys.platform != "linux" or not (maps := Path("/proc/self/maps")).exists():
        return
    name = b" " + bytes(path.resolve())
    for line in maps.read_bytes().splitlines():
        if line.endswith(name):
            start, end = (int(address, 16) for address in line.split()[0].split(b"-"))
            ctypes.CDLL(None).madvise(
                ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED
            )
