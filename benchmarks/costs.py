"""What one run of a program costs. It needs a Unix."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    """`megabytes` is peak resident memory, mapped files included.

    On Linux it is never less than the parent's, so the parent must not load a model.
    """

    cpu_seconds: float
    wall_seconds: float
    megabytes: float


def cost_of(command: Sequence[str], expected: str, stdin: Path = Path(os.devnull)) -> Cost:
    """Exits unless the output holds `expected`: a program that gave up would look fast."""
    with stdin.open("rb") as source, TemporaryFile() as output, TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=errors)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        output.seek(0)
        if expected.encode() not in output.read():
            errors.seek(0)
            said = errors.read().decode(errors="replace")
            sys.exit(f"{' '.join(command)} did not print {expected!r}\n{said}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * _RSS_UNIT / 2**20)


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))
