"""The documents that a command's paths name: which are read, as what, and how they are saved."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from gec_lsp.checking.findings import Finding
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.cli.changes import Changes
from gec_lsp.cli.jobs import Job, Outcome, Runner
from gec_lsp.cli.omissions import Omissions
from gec_lsp.cli.progress import Progress
from gec_lsp.cli.projects import Projects, absolute
from gec_lsp.cli.terminal import tell
from gec_lsp.cli.walk import Passed, walk
from gec_lsp.files.atomic import write_atomically
from gec_lsp.files.reading import decode_document, read_document
from gec_lsp.project.dictionary import add_word
from gec_lsp.project.dismissals import dismiss
from gec_lsp.project.project import OWN_FILES, Project
from gec_lsp.prose import DocumentError, format_for
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE

STDIN = "-"


class Documents:
    """Everything that goes wrong or is left out is noted in `omissions`.

    Making one raises GitError if the revision of `--changed` cannot be used.
    """

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._changes = arguments.changed and Changes(arguments.changed, arguments.paths)
        self.projects = Projects(arguments)
        self.omissions = Omissions()

    def project(self, name: str) -> Project:
        return self.projects.at(absolute(name).parent)

    def jobs(self) -> list[Job]:
        """One for each document, however many names it has."""
        jobs, seen = [], set()
        for name, language in self._names():
            if (real := os.path.realpath(name)) in seen:
                continue
            seen.add(real)
            try:
                if job := self._job(name, language):
                    jobs.append(job)
            except (DocumentError, OSError) as error:
                self.omissions.unreadable(name, error)
        return jobs

    def refreshed(self, job: Job) -> Job:
        """The job under its project's present words and dismissals."""
        options = self.project(job.name).options
        return replace(job, options=options, suppressions=self._suppressions(job.name))

    def outcomes(self, jobs: list[Job]) -> Generator[tuple[Job, Outcome], None, None]:
        """Of the documents that could be checked. The progress bar is hidden at each yield."""
        progress = Progress(sum(job.size for job in jobs))
        outcomes = Runner.of(self._arguments).run(jobs, progress.advance)
        with closing(progress), closing(outcomes):
            for outcome, job in zip(outcomes, jobs, strict=True):
                with progress.hidden():
                    if isinstance(outcome, DocumentError):
                        self.omissions.unreadable(job.name, outcome)
                    else:
                        self.note_unread(job, outcome)
                        yield job, outcome

    def note_unread(self, job: Job, outcome: Outcome) -> None:
        self.omissions.within(job.name, outcome.text, outcome.review.unread, outcome.review.checked)

    def save(self, job: Job, before: str, after: str) -> bool:
        """Whether the file, which must still hold `before`, could be given the text `after`."""
        try:
            if after == before:
                return True
            if self.project(job.name).problems:
                # What could not be read may be the very line that protects this file.
                raise DocumentError("its settings have a problem")
            if job.text is not None:
                raise DocumentError("it is not a regular file")
            if read_document(job.name) != before:
                raise DocumentError("it changed while it was being checked")
            write_atomically(Path(job.name), after)
        except (DocumentError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            self.omissions.fail(f"{job.name} was not fixed: {cause}")
            return False
        return True

    def dismiss(self, job: Job, finding: Finding) -> bool:
        """Whether the dismissal could be stored."""
        store = self.project(job.name).dismissals_file
        return self._store(lambda: dismiss(store(), finding.fingerprint, finding.message))

    def add_word(self, job: Job, word: str) -> bool:
        """Whether the word could be added."""
        return self._store(lambda: add_word(self.project(job.name).dictionary_file(), word))

    def close(self, *summary: str) -> int:
        """Prints the summary and then the omissions. Returns 2 if there was an error, or else 0."""
        sys.stdout.flush()
        for line in (*summary, *self.omissions.lines()):
            tell(line)
        return 2 if self.omissions.errors else 0

    def _store(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except (DocumentError, OSError, ValueError) as error:
            self.omissions.fail(error)
            return False
        self.projects.forget()
        return True

    def _names(self) -> Iterator[tuple[str, str | None]]:
        """Each document, with the language that the command line gives it."""
        language = self._arguments.language
        for name in self._arguments.paths:
            if os.path.isdir(name) and name != STDIN:  # noqa: PTH112 - unlike Path, never raises
                found = walk(Path(name), self.omissions.fail)
            elif self._arguments.skip_unknown and name != STDIN:
                found = iter([(Path(name), None)])
            else:
                yield name, language
                continue
            for path, passed in found:
                if format := self._format_of_found(path, passed):
                    # Source code that was read as prose could be ruined by `--fix`.
                    yield str(path), language if format == "plaintext" else None

    def _format_of_found(self, path: Path, passed: Passed | None) -> str | None:
        """None if it is not read. A hidden or ignored file counts only if its format is known."""
        name = str(path)
        if passed and os.path.isdir(name):  # noqa: PTH112
            self.omissions.passed_folder(name, passed)
            return None
        format = self.project(name).format_of(absolute(path), None)
        if passed is None and format:
            return format
        if passed is None and self.project(name).skips(absolute(path), None):
            self.omissions.left_out(name)
        elif passed is None:
            self.omissions.unknown_format(name)
        elif format and path.name not in OWN_FILES:
            self.omissions.passed_file(name, passed)
        return None

    def _job(self, name: str, language: str | None) -> Job | None:
        project, suppressions = self.project(name), self._suppressions(name)
        if name == STDIN:
            piped = decode_document(sys.stdin.buffer.read(MAX_DOCUMENT_SIZE + 1), "stdin")
            as_format = format_for(language, None) or "plaintext"
            return Job(name, len(piped), as_format, project.options, suppressions, piped)
        path, size = absolute(name), Path(name).stat().st_size
        if language:
            format = format_for(language, path.name) or format_for(language, None)
        else:
            format = project.format_of(path, None)
        if project.skips(path, format):
            self.omissions.left_out(name)
            return None
        if format is None:
            raise DocumentError(f"{name}: its format is not known; name one with --language")
        lines = self._changes.lines(path) if self._changes else None
        if lines is not None and not lines:
            return None
        # A pipe can be read only once, and only by this process.
        text = None if path.is_file() else read_document(name)
        return Job(name, size, format, project.options, suppressions, text, lines)

    def _suppressions(self, name: str) -> Suppressions:
        with_baseline = name != STDIN and not self._arguments.no_baseline
        return self.project(name).suppressions(absolute(name) if with_baseline else None)
