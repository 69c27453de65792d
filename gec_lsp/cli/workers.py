"""Runs a function over items in several processes, which report their progress."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.sharedctypes import Synchronized
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], object]

REPORT_EVERY_S = 0.2

_done: "Synchronized[int]"
"""In a worker: the counter that all of them add to."""


def spread(
    function: Callable[[Item, Advance], Result], items: Sequence[Item], count: int, advance: Advance
) -> Iterator[Result]:
    """The results, in order. What the workers pass to their `Advance` reaches `advance`."""
    # A worker starts as `python -c`, which would import modules from the folder being checked.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Forking is unsafe once a library has started threads, and Windows cannot do it.
    context = get_context("spawn")
    done, reported, others = context.Value("q", 0), 0, set(active_children())
    with ProcessPoolExecutor(count, context, _start, (done,)) as pool:
        try:
            pending = deque(pool.submit(function, item, _advance) for item in items)
            while pending:
                finished, _ = wait([pending[0]], REPORT_EVERY_S)
                # Read without the lock, which a killed worker may have left taken.
                advance((now := done.get_obj().value) - reported)
                reported = now
                if finished:
                    yield pending.popleft().result()
        except BrokenProcessPool as error:
            raise OSError("a worker process was killed; memory may have run out") from error
        except BaseException:
            # Leaving the pool would wait for the items in hand. Workers only read.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def _start(done: "Synchronized[int]") -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    global _done
    _done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _advance(amount: int) -> None:
    with _done.get_lock():
        _done.value += amount
