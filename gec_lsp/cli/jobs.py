"""Checks the documents of a run: in this process, or spread over the cores when that pays."""

import os
import signal
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from engine import Corrector
from gec_lsp.checker import Checker, CheckOptions, DocumentError, Finding
from gec_lsp.files import read_document

BYTES_PER_WORKER = 50_000
"""Less text than this is checked sooner than another process can load the model."""


@dataclass(frozen=True)
class Job:
    """`name` is the file's path, unless the text is given."""

    name: str
    size: int
    format: str
    options: CheckOptions
    text: str | None = None


Outcome = tuple[str, list[Finding]] | DocumentError
"""A document's text and findings, or why it has none."""


def run_jobs(
    jobs: Sequence[Job], model: str | None, device: str, advance: Callable[[int], object]
) -> Generator[Outcome, None, None]:
    """An outcome for each job, in order. `advance` hears how many more bytes are done."""
    workers = min(_cores(), len(jobs), sum(job.size for job in jobs) // BYTES_PER_WORKER)
    if workers < 2 or device != "cpu":
        yield from (_run(model, device, job, advance) for job in jobs)
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    # A worker starts as `python -c`, which would import modules from the folder being checked.
    os.environ["PYTHONSAFEPATH"] = "1"
    others = set(active_children())
    # Forking is unsafe once a library has started threads, and Windows cannot do it.
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker) as pool:
        try:
            for job, outcome in zip(
                jobs, pool.map(partial(_run, model, device), jobs), strict=True
            ):
                advance(job.size)
                yield outcome
        except BrokenProcessPool as error:
            raise OSError("a worker process was killed; memory may have run out") from error
        except BaseException:
            # Leaving the pool would wait for the files in hand. Workers only read.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@cache
def _checker(model: str | None, device: str) -> Checker:
    return Checker(Corrector(model, device), cache_size=10_000)


def _run(
    model: str | None, device: str, job: Job, advance: Callable[[int], object] = lambda _: None
) -> Outcome:
    checker = _checker(model, device)
    try:
        text = read_document(job.name) if job.text is None else job.text
    except DocumentError as error:
        return error
    try:
        sentences = checker.sentences(text, job.format, job.options)
    except DocumentError as error:
        return DocumentError(f"{job.name}: {error}")
    except Exception as error:
        return DocumentError(f"{job.name}: a bug in gec-lsp kept it from being read: {error!r}")
    findings, done = [], 0
    for number, sentence in enumerate(sentences, 1):
        findings += checker.findings(sentence, job.options)
        advance((reached := job.size * number // len(sentences)) - done)
        done = reached
    advance(job.size - done)
    return text, sorted(findings, key=lambda finding: finding.span)
