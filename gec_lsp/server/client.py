"""What the server asks of the editor, and tells the user."""

import asyncio
import contextlib
import sys
from collections.abc import Coroutine, Iterable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from engine import Edit
from gec_lsp.checking.failures import log_failure
from gec_lsp.server.documents import Document
from gec_lsp.server.protocol import StrictProtocol

TIMEOUT_S = 3


class Client(LanguageServer):
    """pygls's server object, which is our handle on the client."""

    protocol: StrictProtocol
    editor_name = ""

    def __init__(self, version: str) -> None:
        notebooks = lsp.NotebookDocumentSyncOptions([lsp.NotebookDocumentFilterWithNotebook("*")])
        super().__init__(
            "gec-lsp", version, notebook_document_sync=notebooks, protocol_cls=StrictProtocol
        )
        self._tasks: set[asyncio.Task[Any]] = set()

    def capability(self, path: str) -> Any:
        """The client's capability at a dotted path, or None."""
        value: Any = self.client_capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    @property
    def shows_status(self) -> bool:
        """Whether the editor asks for the status, and so reports a failed model by itself."""
        experimental = self.client_capabilities.experimental
        return isinstance(experimental, dict) and bool(experimental.get("gecLspStatus"))

    def workspace_edit(self, edits: Iterable[tuple[Document, Iterable[Edit]]]) -> lsp.WorkspaceEdit:
        """It names the versions if it can, so that the editor refuses it after a further change."""
        changes = [
            (document, [lsp.TextEdit(document.lines.range(edit.span), edit.text) for edit in own])
            for document, own in edits
        ]
        if not self.capability("workspace.workspace_edit.document_changes"):
            return lsp.WorkspaceEdit(changes={document.uri: own for document, own in changes})
        versioned = [lsp.TextDocumentEdit(self._identifier(each), own) for each, own in changes]
        return lsp.WorkspaceEdit(document_changes=versioned)

    def _identifier(self, document: Document) -> lsp.OptionalVersionedTextDocumentIdentifier:
        # Neovim opens a buffer as version 0, which it never checks. Any change takes it past 1.
        version = max(document.version, 1) if self.editor_name == "Neovim" else document.version
        return lsp.OptionalVersionedTextDocumentIdentifier(document.uri, version)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Runs `work` in the background. If it fails, that is logged and nothing else ends."""
        task = asyncio.create_task(work)
        self._tasks.add(task)

        def done(_: object) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log_failure("A background task", error)

        task.add_done_callback(done)
        return task

    async def ask(self, method: str, params: object, timeout: float | None = TIMEOUT_S) -> Any:
        """The client's answer, or None if it refuses or takes too long."""
        with contextlib.suppress(JsonRpcException, TimeoutError):
            return await asyncio.wait_for(self.protocol.send_request_async(method, params), timeout)
        return None

    def tell(self, message: str, kind: lsp.MessageType = lsp.MessageType.Warning) -> None:
        # VS Code would make a link, even to a command, of `[text](target)` in a project's file.
        text = f"gec-lsp: {message}".replace("](", "] (")
        self.window_show_message(lsp.ShowMessageParams(kind, text))

    async def show_progress(self, title: str, work: asyncio.Future[Any]) -> None:
        if self.capability("window.work_done_progress"):
            with contextlib.suppress(JsonRpcException, TimeoutError):
                await asyncio.wait_for(self.work_done_progress.create_async(title), TIMEOUT_S)
                self.work_done_progress.begin(title, lsp.WorkDoneProgressBegin(title))
                await asyncio.wait([work])
                self.work_done_progress.end(title, lsp.WorkDoneProgressEnd())

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would show the error's text in a pop-up, and recurse if stdout has closed."""
        # pygls wraps a handler's error in a new one that has no traceback.
        log_failure("A message", error if error.__traceback__ else sys.exception() or error)
