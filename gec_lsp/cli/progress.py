"""A progress bar on stderr, which appears only on a terminal and once a run has proved long."""

import sys
import time
from contextlib import AbstractContextManager, nullcontext
from typing import Any

DELAY_S = 1.5


class Progress:
    def __init__(self, total_bytes: int) -> None:
        self._total, self._done = total_bytes, 0
        self._due = time.monotonic() + DELAY_S if sys.stderr.isatty() else float("inf")
        self._bar: Any = None

    def advance(self, size: int) -> None:
        self._done += size
        if self._bar is not None:
            self._bar.update(size)
        elif time.monotonic() >= self._due:
            from tqdm import tqdm  # Slow to import, and short runs never need it.

            self._bar = tqdm(
                total=self._total, initial=self._done, unit="B", unit_scale=True, leave=False
            )

    def hidden(self) -> AbstractContextManager[object]:
        """Takes the bar off the screen while other output is written."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode(sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
