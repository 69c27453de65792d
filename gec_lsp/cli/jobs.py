"""Checks the documents of a run: in this process, or spread over the cores when that pays."""

import os
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from engine import Corrector
from gec_lsp.checking.checker import Checker, CheckOptions, DocumentError, Finding
from gec_lsp.files.reading import read_document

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
    jobs: Sequence[Job],
    model: str | None,
    device: str,
    advance: Callable[[int], object],
    most_workers: int | None = None,
) -> Generator[Outcome, None, None]:
    """An outcome for each job, in order. `advance` hears how many more bytes are done."""
    worthwhile = sum(job.size for job in jobs) // BYTES_PER_WORKER
    workers = min(most_workers or cores(), len(jobs), worthwhile)
    if workers < 2 or device != "cpu":
        yield from (_run(model, device, job, advance) for job in jobs)
    else:
        from gec_lsp.cli.workers import spread  # Slow to import, and small runs never need it.

        yield from spread(partial(_run, model, device), jobs, workers, advance)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _checker(model: str | None, device: str) -> Checker:
    return Checker(Corrector(model, device), cache_size=10_000)


def _run(model: str | None, device: str, job: Job, advance: Callable[[int], object]) -> Outcome:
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
