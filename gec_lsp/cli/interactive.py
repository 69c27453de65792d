"""`gec-lsp check --interactive`: asks about each finding, and saves each answer at once."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from engine import Category, Fix, apply_edits
from gec_lsp.checking.findings import Finding
from gec_lsp.checking.messages import quoted
from gec_lsp.cli.documents import Documents
from gec_lsp.cli.jobs import Job, Outcome, Runner
from gec_lsp.cli.reports import excerpt, locate
from gec_lsp.cli.tally import Tally
from gec_lsp.cli.terminal import counted, paint, printable
from gec_lsp.project.dictionary import is_word
from gec_lsp.prose import DocumentError

MOST_CHOICES = 9


class _Quit(Exception):
    pass


@dataclass
class _Visit:
    """A document as it is now. Fixes are made from the top down, so earlier offsets stay true."""

    job: Job
    text: str
    findings: list[Finding]
    skipped: set[tuple[int, str]] = field(default_factory=set)
    dismissed: set[int] = field(default_factory=set)

    def next_finding(self) -> Finding | None:
        waiting = (f for f in self.findings if (f.span.start, f.category) not in self.skipped)
        return next(waiting, None)


class Session:
    def __init__(self, arguments: Namespace) -> None:
        self._documents, self._runner = Documents(arguments), Runner.of(arguments)
        self._tally = Tally(arguments.fail_on)

    def run(self) -> int:
        jobs, notes = self._documents.jobs(), []
        for number, job in enumerate(jobs, 1):
            try:
                self._go_through(self._documents.refreshed(job))
            except _Quit:
                notes.append(f"Stopped with {counted(len(jobs) - number, 'more file')} to check.")
                break
        totals = self._tally.totals(fixing=True), *self._tally.notes(), *notes
        return self._documents.close(*totals) or self._tally.status

    def _go_through(self, job: Job) -> None:
        if (outcome := self._outcome(job)) is None:
            return
        self._documents.note_unread(job, outcome)
        shown = self._tally.add_document(outcome.review.findings, job.suppressions)
        visit = _Visit(job, outcome.text, shown)
        try:
            while finding := visit.next_finding():
                self._ask(visit, finding)()
        finally:
            severity = self._documents.project(job.name).severity
            self._tally.add_left(map(severity, visit.findings))

    def _ask(self, visit: _Visit, finding: Finding) -> Callable[[], None]:
        """Shows the finding, and returns what the user has chosen to do."""
        severity = self._documents.project(visit.job.name).severity
        print(excerpt(*locate(visit.job.name, visit.text, [finding], severity)))
        actions: dict[str, Callable[[], None]] = {}
        menu = []
        for number, fix in enumerate(finding.offered_fixes[:MOST_CHOICES], 1):
            key = "a" if number == 1 else str(number)
            actions[key] = actions[str(number)] = partial(self._accept, visit, fix)
            menu.append(f"[{key}] {'accept' if number == 1 else 'use'} {quoted(fix.text.split())}")
        actions["s"] = actions[""] = partial(self._skip, visit, finding)
        actions["d"] = partial(self._dismiss, visit, finding)
        menu += "[s] skip", "[d] dismiss"
        if finding.category in (Category.SPELLING, Category.DIALECT) and is_word(finding.text):
            actions["w"] = partial(self._add_word, visit, finding)
            menu.append("[w] add the word to the dictionary")
        while True:
            print(paint(printable("  ".join([*menu, "[q] quit"])), "1"), end="\n> ", flush=True)
            line = sys.stdin.readline()
            print()
            if not line or (answer := line.strip().lower()) == "q":
                raise _Quit
            if answer in actions:
                return actions[answer]

    def _accept(self, visit: _Visit, fix: Fix) -> None:
        if not self._documents.save(visit.job, visit.text, apply_edits(visit.text, fix.edits)):
            raise _Quit
        self._tally.fixed += 1
        self._check_again(visit)
        # A dismissed finding's fingerprint has changed if this fix was next to it.
        for displaced in [f for f in visit.findings if f.span.start in visit.dismissed]:
            self._dismiss(visit, displaced)

    def _skip(self, visit: _Visit, finding: Finding) -> None:
        visit.skipped.add((finding.span.start, finding.category))

    def _dismiss(self, visit: _Visit, finding: Finding) -> None:
        if not self._documents.dismiss(visit.job, finding):
            raise _Quit
        visit.dismissed.add(finding.span.start)
        visit.job = self._documents.refreshed(visit.job)
        visit.findings = visit.job.suppressions.undismissed(visit.findings)

    def _add_word(self, visit: _Visit, finding: Finding) -> None:
        if not self._documents.add_word(visit.job, finding.text):
            raise _Quit
        self._check_again(visit)

    def _check_again(self, visit: _Visit) -> None:
        visit.job, visit.findings = self._documents.refreshed(visit.job), []
        if outcome := self._outcome(visit.job):
            visit.text = outcome.text
            visit.findings = visit.job.suppressions.shown(outcome.review.findings)

    def _outcome(self, job: Job) -> Outcome | None:
        if isinstance(outcome := self._runner.outcome(job), DocumentError):
            self._documents.omissions.unreadable(job.name, outcome)
            return None
        return outcome
