"""Runs a function over items in several processes, which report their progress."""

import multiprocessing.util
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.sharedctypes import Synchronized
from queue import Queue
from threading import Thread
from typing import TypeVar

from gec_lsp.cli.terminal import log_to_stderr

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], object]

REPORT_EVERY_S = 0.2
_MOST_ON_WINDOWS = 61

_done: "Synchronized[int]"
"""In a worker: the counter that all of them add to."""


def spread(
    function: Callable[[Item, Advance], Result],
    items: Iterable[Item],
    count: int,
    advance: Advance = lambda _: None,
    *,
    ahead: int = 0,
) -> Generator[Result, None, None]:
    """The results, in order. What the workers pass to their `Advance` reaches `advance`.

    Items are drawn on another thread, so waiting for one holds back no result. Unless `ahead` is
    0, drawing stays about that many items ahead of the results. Workers start as they are needed.
    """
    _keep_working_folder_off_the_path()
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    # Forking is unsafe once a library has started threads, and Windows cannot do it.
    context = get_context("spawn")
    done, reported, others = context.Value("q", 0), 0, set(active_children())
    pending: Queue[Future[Result] | Exception | None] = Queue(ahead)

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(function, item, _advance))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    with ProcessPoolExecutor(count, context, _start, (done,)) as pool:
        try:
            Thread(target=feed, daemon=True).start()
            while (head := pending.get()) is not None:
                if isinstance(head, Exception):
                    raise head
                finished = False
                while not finished:
                    finished = bool(wait([head], REPORT_EVERY_S).done)
                    # Read without the lock, which a killed worker may have left taken.
                    advance((now := done.get_obj().value) - reported)
                    reported = now
                yield head.result()
        except BrokenProcessPool as error:
            raise OSError("a worker process was killed; memory may have run out") from error
        except BaseException:
            # Waiting would finish the items in hand. Workers only read, so they can be killed.
            pool.shutdown(wait=False)
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def _keep_working_folder_off_the_path() -> None:
    """A worker starts as `python -c`, which would import modules from the folder being checked.

    PYTHONSAFEPATH would not do, since pipx starts programs with -E and workers inherit that.
    multiprocessing has no public way to add a flag.
    """
    inherited = vars(subprocess)["_args_from_interpreter_flags"]
    vars(multiprocessing.util)["_args_from_interpreter_flags"] = lambda: [*inherited(), "-P"]


def _start(done: "Synchronized[int]") -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    global _done
    _done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    log_to_stderr()
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _advance(amount: int) -> None:
    with _done.get_lock():
        _done.value += amount
