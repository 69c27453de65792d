"""`gec-lsp check`: reports or fixes what is found in the documents."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from gec_lsp.checking.fixing import SURE, Fixed
from gec_lsp.cli.documents import STDIN, Documents
from gec_lsp.cli.jobs import Job, Outcome
from gec_lsp.cli.reports import REPORTS, Diff, locate
from gec_lsp.cli.tally import Tally


def run(arguments: Namespace) -> int:
    if arguments.interactive:
        from gec_lsp.cli.interactive import Session

        return Session(arguments).run()
    return _Check(arguments).run()


class _Check:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._documents = Documents(arguments)
        self._tally = Tally(arguments.fail_on)
        self._report = REPORTS[arguments.format]()

    def run(self) -> int:
        flags, jobs = self._arguments, self._documents.jobs()
        if flags.fix or flags.diff:
            jobs = [replace(job, fix_from=SURE if flags.only_sure else 0.0) for job in jobs]
        diff = Diff([job.name for job in jobs]) if flags.diff else None
        with closing(self._documents.outcomes(jobs)) as outcomes:
            for job, outcome in outcomes:
                self._conclude(job, outcome, diff)
        notes = (diff or self._report).close()
        totals = [self._tally.totals(fixing=flags.fix)] if flags.format == "text" else []
        failed = self._documents.close(*totals, *self._tally.notes(), *notes)
        return failed or self._tally.status

    def _conclude(self, job: Job, outcome: Outcome, diff: Diff | None) -> None:
        text, review, fixed = outcome
        findings = self._tally.add_document(review.findings, job.suppressions)
        if fixed and diff:
            diff.add(job.name, text, fixed.text)
        elif fixed and self._save(job, text, fixed):
            self._tally.fixed += fixed.fixes
            text, findings = fixed.text, fixed.left
        severity = self._documents.project(job.name).severity
        self._tally.add_left(map(severity, findings))
        if not (diff or (fixed and job.name == STDIN)):
            self._report.add(locate(job.name, text, findings, severity))

    def _save(self, job: Job, text: str, fixed: Fixed) -> bool:
        if job.name == STDIN:
            sys.stdout.write(fixed.text)
            return True
        if saved := self._documents.save(job, text, fixed.text):
            # Under their new fingerprints, or the next run would fix them.
            for finding in fixed.displaced:
                self._documents.dismiss(job, finding)
        return saved
