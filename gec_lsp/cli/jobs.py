"""Checks the documents of a run: from the cache, in this process, or spread over the cores."""

import os
import re
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import engine
from engine import Span
from gec_lsp.checking.cache import ResultCache
from gec_lsp.checking.checker import Checker, CheckOptions, DocumentError, Finding, Review
from gec_lsp.checking.fixing import Fixed, fix_all
from gec_lsp.checking.reading import Reading
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.files.reading import read_document

BYTES_PER_WORKER = 50_000
"""Less text than this is checked sooner than another process can load the model."""
BYTES_PER_THREAD = 40_000
"""Each thread costs about 15 MB, and less text than this is checked in a second or two."""

Advance = Callable[[int], object]
"""Hears how many more bytes are done."""


@dataclass(frozen=True)
class Job:
    """`name` is the file's path, unless the text is given.

    If there are `lines`, only they are checked; they count from 1, and end as git's do, at LF.
    If there is `fix_from`, the text is fixed too, with the fixes of at least that confidence.
    """

    name: str
    size: int
    format: str
    options: CheckOptions
    suppressions: Suppressions
    text: str | None = None
    lines: frozenset[int] | None = None
    fix_from: float | None = None

    def read(self) -> str:
        return read_document(self.name) if self.text is None else self.text

    def scope(self, text: str) -> Callable[[Span], bool]:
        """Tells whether a span is on one of the job's lines."""
        if (lines := self.lines) is None:
            return lambda _: True
        starts = [0, *(feed.end() for feed in re.finditer("\n", text))]
        return lambda span: (
            not lines.isdisjoint(
                range(bisect_right(starts, span.start), bisect_right(starts, span.end - 1) + 1)
            )
        )


class Outcome(NamedTuple):
    """`review` is of `text`, the document as it was read, and has its suppressed findings too."""

    text: str
    review: Review
    fixed: Fixed | None


@dataclass(frozen=True)
class Runner:
    """What the jobs of a run share. The model is loaded only when a result is not in the cache."""

    model: str | None
    device: str
    results: ResultCache | None
    cores: int

    @classmethod
    def of(cls, flags: Namespace) -> "Runner":
        results = None if flags.no_cache else ResultCache(flags.model, flags.device)
        return cls(flags.model, flags.device, results, usable_cores(flags))

    def run(
        self, jobs: Sequence[Job], advance: Advance
    ) -> Generator[Outcome | DocumentError, None, None]:
        """For each job in order, its outcome or why it has none."""
        remote = dict(enumerate(jobs))
        if self._workers(jobs) > 1:
            remote = {number: job for number, job in remote.items() if not self._is_cached(job)}
        if (workers := self._workers(list(remote.values()))) < 2:
            yield from (self.outcome(job, advance) for job in jobs)
            return
        from gec_lsp.cli.workers import spread  # Slow to import, and small runs never need it.

        work = partial(self._share, sum(job.size for job in remote.values()))
        with closing(spread(work, remote.values(), workers, advance)) as done:
            for number, job in enumerate(jobs):
                yield next(done) if number in remote else self.outcome(job, advance)
            next(done, None)  # Lets the workers end in their own time.

    def outcome(self, job: Job, advance: Advance = lambda _: None) -> Outcome | DocumentError:
        try:
            text = job.read()
            review = self._review(job, text, advance)
            if job.fix_from is None:
                return Outcome(text, review, None)

            def check(draft: str) -> list[Finding]:
                return (review if draft is text else self._review(job, draft)).findings

            return Outcome(text, review, fix_all(text, check, job.suppressions, job.fix_from))
        except DocumentError as error:
            return error

    def _share(self, total_size: int, job: Job, advance: Advance) -> Outcome | DocumentError:
        """In a worker, where a document gets the cores that its part of all the text deserves."""
        return replace(self, cores=round(self.cores * job.size / total_size)).outcome(job, advance)

    def _workers(self, jobs: Sequence[Job]) -> int:
        return min(self.cores, len(jobs), sum(job.size for job in jobs) // BYTES_PER_WORKER)

    def _is_cached(self, job: Job) -> bool:
        try:
            review = self._stored(job, job.read())
        except DocumentError:
            return True  # There is nothing to check.
        # A fixed text would have to be checked anew.
        return review is not None and (job.fix_from is None or not review.findings)

    def _stored(self, job: Job, text: str) -> Review | None:
        return self.results.get(text, job.format, job.options) if self.results else None

    def _review(self, job: Job, text: str, advance: Advance = lambda _: None) -> Review:
        in_scope = job.scope(text)
        if review := self._stored(job, text):
            advance(job.size)
        else:
            review = self._check(job, text, in_scope, advance)
            # Piped text is not a file that will be checked again, and should leave no trace.
            if self.results and job.lines is None and job.text is None:
                self.results.put(text, job.format, job.options, review)
        findings = [finding for finding in review.findings if in_scope(finding.span)]
        unread = [each for each in review.unread if in_scope(each.span)]
        return Review(findings, unread, review.checked)

    def _check(
        self, job: Job, text: str, in_scope: Callable[[Span], bool], advance: Advance
    ) -> Review:
        checker = load_checker(self.model, self.device)
        sentences, unread = read_sentences(checker, job, text)
        wanted = sentences if job.lines is None else [s for s in sentences if in_scope(s.span)]
        done = 0

        def on_checked(count: int) -> None:
            nonlocal done
            advance((reached := job.size * count // len(wanted)) - done)
            done = reached

        threads = min(self.cores, len(text) // BYTES_PER_THREAD)
        findings, failed, _ = checker.review(wanted, job.options, threads, on_checked)
        advance(job.size - done)
        return Review(findings, sorted(unread + failed), len(sentences) - len(failed))


def usable_cores(flags: Namespace) -> int:
    """A GPU is driven by one process and one thread."""
    if flags.device != "cpu":
        return 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return flags.jobs or allowed or 1


@cache
def load_checker(model: str | None, device: str) -> Checker:
    return Checker(engine.Corrector(model, device), cache_size=20_000)


def read_sentences(checker: Checker, job: Job, text: str) -> Reading:
    """Raises DocumentError, naming the file, whatever goes wrong."""
    try:
        return checker.reader.read(text, job.format, job.options)
    except DocumentError as error:
        raise DocumentError(f"{job.name}: {error}") from error
    except Exception as error:
        cause = f"a bug in gec-lsp kept it from being read: {error!r}"
        raise DocumentError(f"{job.name}: {cause}") from error
