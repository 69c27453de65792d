"""Decides what is checked when, and when its findings are shown.

Each open document has one task. An edit cancels it and starts another, so results for old text
have nowhere to go. Tasks hand the model's thread short slices of work, and so take turns.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lsprotocol import types as lsp

from gec_lsp.checking.checker import DocumentError, Finding
from gec_lsp.checking.fixing import Fixed, fix_all
from gec_lsp.project.project import CONFIDENT, Project
from gec_lsp.server.client import Client
from gec_lsp.server.configuration import Configuration
from gec_lsp.server.diagnostics import Report
from gec_lsp.server.documents import Document
from gec_lsp.server.formats import NotChecked, format_of
from gec_lsp.server.keystrokes import Cursor
from gec_lsp.server.model import Model
from gec_lsp.server.sentence_queue import History, SentenceQueue

PUBLISH_EVERY_S = 1.0
TYPING_PAUSE_S = 1.5
"""After this long without a keystroke, the findings that were held back are shown."""


@dataclass
class _Check:
    """The check of one version of a document under one set of settings.

    `cursor` is set while the user is typing. `report` then lacks some of the findings in `found`.
    """

    document: Document
    history: History
    task: asyncio.Task[None]
    published: asyncio.Future[None]
    pause: asyncio.TimerHandle
    cursor: Cursor | None
    on_screen: Sequence[Finding]
    found: Report | None = None
    report: Report | None = None

    def cancel(self) -> None:
        self.task.cancel()
        self.pause.cancel()


class Scheduler:
    def __init__(self, client: Client, configuration: Configuration, model: Model) -> None:
        self._client, self._configuration, self._model = client, configuration, model
        self._checks: dict[str, _Check] = {}
        self._refused: set[str] = set()

    @property
    def documents(self) -> list[Document]:
        return [check.document for check in self._checks.values()]

    def document(self, uri: str) -> Document | None:
        return check.document if (check := self._checks.get(uri)) else None

    def open(self, document: Document) -> None:
        self.schedule(document)
        if self._configuration.is_stale(document):
            self.refresh()

    def refresh(self) -> None:
        """Checks again the documents whose config files, word lists or dismissals have changed."""
        for document in self._configuration.refresh(self.documents):
            self.schedule(document)

    def schedule(self, document: Document, delay: float = 0, cursor: Cursor | None = None) -> None:
        """Checks a document that is new, has changed, or has new settings."""
        if last := self._checks.get(document.uri):
            last.cancel()
        loop = asyncio.get_running_loop()
        self._checks[document.uri] = _Check(
            document,
            last.history if last else History(),
            self._client.spawn(self._check(document.uri, delay)),
            loop.create_future(),
            loop.call_later(TYPING_PAUSE_S, self.end_typing, document.uri),
            cursor,
            last.on_screen if last else (),
        )

    def end_typing(self, uri: str) -> None:
        """Shows what was held back."""
        if check := self._checks.get(uri):
            check.cursor = None
            if check.found and len(check.found.findings) > len(check.on_screen):
                self._publish(check, check.found)

    def close(self, uri: str) -> None:
        if check := self._checks.pop(uri, None):
            check.cancel()
            self._refused.discard(uri)
            self._client.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def stop(self) -> None:
        while self._checks:
            self._checks.popitem()[1].cancel()

    def latest(self, uri: str) -> Report | None:
        """What has been published for the present text and settings, if anything has."""
        return check.report if (check := self._checks.get(uri)) else None

    async def first_report(self, uri: str) -> Report | None:
        """Waits for `latest` to have an answer. None if the text changes meanwhile."""
        return await self._wait(uri, lambda check: [check.task, check.published])

    async def full_report(self, uri: str) -> Report | None:
        """As `first_report`, but waits for the whole document, and holds nothing back."""
        self.end_typing(uri)
        return await self._wait(uri, lambda check: [check.task])

    async def fixed(self, uri: str) -> Fixed | None:
        """The confident fixes. None if the document is not checked, or changes meanwhile."""
        corrector, report = await self._model.load(), await self.full_report(uri)
        if not corrector or not report or report.not_checked:
            return None
        document, project = report.document, report.project
        checker = self._checks[uri].history.checker(corrector, document.lines.text)
        check = partial(checker.check, format=format_of(document, project), options=project.options)
        suppressions = project.suppressions(document.path)
        fixed = await self._model.run(fix_all, document.lines.text, check, suppressions, CONFIDENT)
        return fixed if self.document(uri) is document else None

    async def _wait(self, uri: str, events: Callable[[_Check], list[Any]]) -> Report | None:
        document = self.document(uri)
        while (check := self._checks.get(uri)) and check.document is document:
            if any(event.done() for event in events(check)):
                return check.report
            await asyncio.wait(events(check), return_when=asyncio.FIRST_COMPLETED)
        return None

    async def _check(self, uri: str, delay: float) -> None:
        await asyncio.sleep(delay)
        check = self._checks[uri]
        project = await self._configuration.project(check.document)
        nothing = Report(check.document, project, [])
        try:
            await self._check_sentences(check, project)
        except (NotChecked, DocumentError) as reason:
            if isinstance(reason, DocumentError) and uri not in self._refused:
                self._refused.add(uri)
                name = check.document.path.name if check.document.path else uri
                self._client.tell(f"{name} is not checked: {reason}")
            self._publish(check, replace(nothing, not_checked=str(reason)))
        except Exception:
            # What the editor shows is for other text.
            self._publish(check, replace(nothing, not_checked="of a bug in gec-lsp"))
            raise

    async def _check_sentences(self, check: _Check, project: Project) -> None:
        document = check.document
        format = format_of(document, project)
        if (corrector := await self._model.load()) is None:
            raise NotChecked("the model could not be loaded")
        queue = await self._model.run(
            SentenceQueue, check.history, corrector, document.lines.text, format, project.options
        )
        if queue.is_empty and queue.unread:
            raise NotChecked(f"its text is {' or '.join(queue.unread)}")
        shown, due = None, 0.0
        while True:
            if queue.is_finished or (queue.is_ready_to_publish and time.monotonic() >= due):
                if shown != len(queue.findings):
                    shown = len(queue.findings)
                    ordered = sorted(queue.findings, key=lambda finding: finding.span)
                    findings = project.suppressions(document.path).shown(ordered)
                    self._publish(check, Report(document, project, findings, queue.unread))
                    queue.note_published()
                if queue.is_finished:
                    return
                due = time.monotonic() + PUBLISH_EVERY_S
            await self._model.run(queue.check_some)

    def _publish(self, check: _Check, report: Report) -> None:
        check.found = report
        if check.cursor:
            shown = check.cursor.without_premature(report.findings, check.on_screen)
            report = replace(report, findings=shown)
        check.report, check.on_screen = report, report.findings
        self._client.text_document_publish_diagnostics(report.publication())
        if not check.published.done():
            check.published.set_result(None)
