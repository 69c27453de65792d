"""`gec-lsp check`: chooses the documents, and reports or fixes what is found in them."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from gec_lsp.checking.checker import DocumentError, Finding, apply_fixes
from gec_lsp.cli.jobs import Job, run_jobs
from gec_lsp.cli.progress import Progress
from gec_lsp.cli.projects import Projects, absolute
from gec_lsp.cli.reports import REPORTS, locate, unified_diff
from gec_lsp.cli.terminal import complain, counted
from gec_lsp.cli.walk import walk
from gec_lsp.files.atomic import write_atomically
from gec_lsp.files.reading import decode_document, read_document
from gec_lsp.project.project import Project
from gec_lsp.prose import format_for
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE

STDIN = "-"


def run(arguments: Namespace) -> int:
    alone = len(arguments.paths) == 1 and arguments.format == "text"
    if arguments.fix and STDIN in arguments.paths and not alone:
        complain("--fix prints stdin's fixed text, so `-` takes no other path and no --format")
        return 2
    return _Run(arguments).finish()


class _Run:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._projects = Projects(arguments)
        self._report = REPORTS[arguments.format]()
        self._checked = self._skipped = self._found = self._fixed = self._errors = 0

    def finish(self) -> int:
        jobs = list(self._jobs())
        progress = Progress(sum(job.size for job in jobs))
        flags = self._arguments
        outcomes = run_jobs(jobs, flags.model, flags.device, progress.advance, flags.jobs)
        with closing(progress), closing(outcomes):
            for outcome, job in zip(outcomes, jobs, strict=True):
                with progress.hidden():
                    if isinstance(outcome, DocumentError):
                        self._fail(outcome)
                    else:
                        self._conclude(job, *outcome)
        self._report.close()
        sys.stdout.flush()
        if self._arguments.format == "text":
            print(self._summary(), file=sys.stderr)
        return 2 if self._errors else int(self._found > 0)

    def _jobs(self) -> Iterator[Job]:
        seen = set()
        for name, language in self._names():
            if (real := os.path.realpath(name)) not in seen:
                seen.add(real)
                try:
                    if job := self._job(name, language):
                        yield job
                except (DocumentError, OSError) as error:
                    self._fail(error)

    def _names(self) -> Iterator[tuple[str, str | None]]:
        """Each document, with the language that the command line gives it."""
        language = self._arguments.language
        for name in self._arguments.paths:
            if name == STDIN or not os.path.isdir(name):  # noqa: PTH112 - unlike Path, never raises
                yield name, language
                continue
            for path in (str(p) for p, passed in walk(Path(name), self._fail) if not passed):
                # Source code that was read as prose could be ruined by `--fix`.
                if format := self._project(path).format_of(absolute(path), None):
                    yield path, language if format == "plaintext" else None

    def _job(self, name: str, language: str | None) -> Job | None:
        project = self._project(name)
        if name == STDIN:
            piped = decode_document(sys.stdin.buffer.read(MAX_DOCUMENT_SIZE + 1), "stdin")
            as_format = format_for(language, None) or "plaintext"
            return Job(name, len(piped), as_format, project.options, piped)
        path, size = absolute(name), Path(name).stat().st_size
        if language:
            format = format_for(language, path.name) or format_for(language, None)
        else:
            format = project.format_of(path, None)
        if project.skips(path, format):
            self._skipped += 1
            return None
        if format is None:
            raise DocumentError(f"{name}: its format is not known; name one with --language")
        # A pipe can be read only once, and only by this process.
        text = None if path.is_file() else read_document(name)
        return Job(name, size, format, project.options, text)

    def _project(self, name: str) -> Project:
        return self._projects.at(absolute(name).parent)

    def _conclude(self, job: Job, text: str, findings: list[Finding]) -> None:
        project = self._project(job.name)
        findings = project.undismissed(findings)
        self._checked += 1
        if self._arguments.diff:
            sys.stdout.writelines(unified_diff(job.name, text, apply_fixes(text, findings)))
            self._found += len(findings)
            return
        if self._arguments.fix and self._save(job, text, fixed := apply_fixes(text, findings)):
            self._fixed += sum(bool(finding.fixes) for finding in findings)
            text, findings = fixed, list(_unfixed(findings))
        self._found += len(findings)
        if not (self._arguments.fix and job.name == STDIN):
            self._report.add(locate(job.name, text, findings, project.severity))

    def _save(self, job: Job, text: str, fixed: str) -> bool:
        if job.name == STDIN:
            sys.stdout.write(fixed)
            return True
        try:
            if fixed == text:
                return True
            if self._project(job.name).problems:
                # What could not be read may be the very line that protects this file.
                raise DocumentError("its settings have a problem")
            if job.text is not None:
                raise DocumentError("it is not a regular file")
            if read_document(job.name) != text:
                raise DocumentError("it changed while it was being checked")
            write_atomically(Path(job.name), fixed)
        except (DocumentError, OSError) as error:
            self._fail(f"{job.name} was not fixed: {getattr(error, 'strerror', None) or error}")
            return False
        return True

    def _fail(self, error: Exception | str) -> None:
        self._errors += 1
        named = isinstance(error, OSError) and f"{error.filename}: {error.strerror}"
        complain(named or str(error))

    def _summary(self) -> str:
        found = counted(self._found, "finding")
        if self._arguments.fix:
            found = f"{counted(self._fixed, 'finding')} fixed, {self._found} left"
        skipped = f" The settings left out {counted(self._skipped, 'file')}." * bool(self._skipped)
        return f"Checked {counted(self._checked, 'file')}: {found}.{skipped}"


def _unfixed(findings: list[Finding]) -> Iterator[Finding]:
    """The findings that have no fix, at their places in the fixed text."""
    growth = 0
    for finding in findings:
        if finding.fixes:
            growth += len(finding.fixes[0].text) - len(finding.text)
        else:
            yield replace(finding, span=finding.span.shifted(growth))
