"""Decides what is checked when. The checking itself runs on one thread, off the event loop.

Each open document has one task. An edit cancels it and starts another, so results for old text
have nowhere to go. Tasks hand the thread short slices of work, and so take turns.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from lsprotocol import types as lsp

from engine import Corrector, ModelError
from gec_lsp.checking.checker import DocumentError, Finding
from gec_lsp.project.project import Project
from gec_lsp.server.client import Client
from gec_lsp.server.configuration import Configuration
from gec_lsp.server.diagnostics import Report
from gec_lsp.server.documents import Document
from gec_lsp.server.sentence_queue import History, SentenceQueue

PUBLISH_EVERY_S = 1.0


@dataclass
class _Check:
    """The check of one version of a document under one set of settings."""

    document: Document
    history: History
    task: asyncio.Task[None]
    published: asyncio.Future[None]
    report: Report | None = None


class Scheduler:
    def __init__(
        self, client: Client, configuration: Configuration, load: Callable[[], Corrector]
    ) -> None:
        self._client, self._configuration, self._load = client, configuration, load
        self._thread = ThreadPoolExecutor(1, "checker")
        self._loading: asyncio.Task[Corrector | None] | None = None
        self._checks: dict[str, _Check] = {}
        self._refused: set[str] = set()

    @property
    def documents(self) -> list[Document]:
        return [check.document for check in self._checks.values()]

    def document(self, uri: str) -> Document | None:
        return check.document if (check := self._checks.get(uri)) else None

    def load_model(self) -> asyncio.Task[Corrector | None]:
        self._loading = self._loading or self._client.spawn(self._load_model())
        return self._loading

    def open(self, document: Document) -> None:
        self.schedule(document)
        if self._configuration.is_stale(document):
            self.refresh()

    def refresh(self) -> None:
        """Checks again the documents whose config files, word lists or dismissals have changed."""
        for document in self._configuration.refresh(self.documents):
            self.schedule(document)

    def schedule(self, document: Document, delay: float = 0) -> None:
        """Checks a document that is new, has changed, or has new settings."""
        if last := self._checks.get(document.uri):
            last.task.cancel()
        self._checks[document.uri] = _Check(
            document,
            last.history if last else History(),
            self._client.spawn(self._check(document.uri, delay)),
            asyncio.get_running_loop().create_future(),
        )

    def close(self, uri: str) -> None:
        if check := self._checks.pop(uri, None):
            check.task.cancel()
            self._refused.discard(uri)
            self._client.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def stop(self) -> None:
        while self._checks:
            self._checks.popitem()[1].task.cancel()

    def latest(self, uri: str) -> Report | None:
        """What has been published for the present text and settings, if anything has."""
        return check.report if (check := self._checks.get(uri)) else None

    async def first_report(self, uri: str) -> Report | None:
        """Waits for `latest` to have an answer. None if the text changes meanwhile."""
        return await self._wait(uri, lambda check: [check.task, check.published])

    async def full_report(self, uri: str) -> Report | None:
        """As `first_report`, but waits for the whole document."""
        return await self._wait(uri, lambda check: [check.task])

    async def _wait(self, uri: str, events: Callable[[_Check], list[Any]]) -> Report | None:
        document = self.document(uri)
        while (check := self._checks.get(uri)) and check.document is document:
            if any(event.done() for event in events(check)):
                return check.report
            await asyncio.wait(events(check), return_when=asyncio.FIRST_COMPLETED)
        return None

    async def _load_model(self) -> Corrector | None:
        loading = asyncio.wrap_future(self._thread.submit(self._load))
        self._client.spawn(self._client.show_progress("Loading the grammar model", loading))
        try:
            return await loading
        except Exception as error:
            cause = str(error) if isinstance(error, ModelError) else repr(error)
            self._client.tell(f"nothing can be checked: {cause}", lsp.MessageType.Error)
            return None

    async def _check(self, uri: str, delay: float) -> None:
        await asyncio.sleep(delay)
        check = self._checks[uri]
        project = await self._configuration.project(check.document)
        try:
            await self._check_sentences(check, project)
        except DocumentError as error:
            if uri not in self._refused:
                self._refused.add(uri)
                self._client.tell(f"{check.document.path or uri} is not checked: {error}")
        except Exception:
            self._publish(check, project, [])  # What the editor shows is for other text.
            raise
        if check.report is None:
            self._publish(check, project, [])

    async def _check_sentences(self, check: _Check, project: Project) -> None:
        document, run = check.document, asyncio.get_running_loop().run_in_executor
        format = project.format_of(document.path, document.language_id)
        if format is None or project.skips(document.path, format):
            return
        if (corrector := await asyncio.shield(self.load_model())) is None:
            return
        text = document.lines.text
        queue = await run(
            self._thread, SentenceQueue, check.history, corrector, text, format, project.options
        )
        shown, due = None, 0.0
        while True:
            if queue.is_finished or (queue.is_ready_to_publish and time.monotonic() >= due):
                if shown != len(queue.findings):
                    shown = len(queue.findings)
                    self._publish(check, project, queue.findings)
                    queue.note_published()
                if queue.is_finished:
                    return
                due = time.monotonic() + PUBLISH_EVERY_S
            await run(self._thread, queue.check_some)

    def _publish(self, check: _Check, project: Project, findings: list[Finding]) -> None:
        ordered = sorted(findings, key=lambda finding: finding.span)
        shown = project.suppressions(check.document.path).shown(ordered)
        check.report = Report(check.document, project, shown)
        self._client.text_document_publish_diagnostics(check.report.publication())
        if not check.published.done():
            check.published.set_result(None)
