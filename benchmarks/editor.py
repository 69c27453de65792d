"""Stands in for an editor, in front of a real `gec-lsp --stdio`."""

import asyncio
import sysconfig
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

GEC_LSP = str(Path(sysconfig.get_path("scripts"), "gec-lsp"))
TIMEOUT_S = 60


class Editor:
    server: psutil.Process

    def __init__(self) -> None:
        self.client = LanguageClient("benchmark", "1")
        self._version = 0
        self._published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: lsp.PublishDiagnosticsParams) -> None:
            self._published.put_nowait(params)

    def open(self, uri: str, text: str) -> None:
        item = lsp.TextDocumentItem(uri, "markdown", 0, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def close(self, uri: str) -> None:
        closed = lsp.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(closed))

    async def replace_line(self, uri: str, line: int, text: str) -> Sequence[lsp.Diagnostic]:
        """The first diagnostics that are published after the edit."""
        self._version += 1
        change = lsp.TextDocumentContentChangePartial(_whole(line), f"{text}\n")
        target = lsp.VersionedTextDocumentIdentifier(self._version, uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(target, [change]))
        while True:
            params = await asyncio.wait_for(self._published.get(), TIMEOUT_S)
            if (params.uri, params.version) == (uri, self._version):
                return params.diagnostics

    async def ask_for_actions(self, uri: str, line: int, only: list[str] | None = None) -> None:
        document, context = lsp.TextDocumentIdentifier(uri), lsp.CodeActionContext([], only)
        params = lsp.CodeActionParams(document, _whole(line), context)
        await self.client.text_document_code_action_async(params)

    async def until_checked(self, uri: str) -> None:
        """The server answers a request for all fixes only when it has checked everything."""
        await self.ask_for_actions(uri, 0, [lsp.CodeActionKind.SourceFixAll.value])


@asynccontextmanager
async def editing(command: Sequence[str]) -> AsyncIterator[Editor]:
    """`command` starts the server, which must be this process's only child."""
    editor = Editor()
    await editor.client.start_io(*command)
    (editor.server,) = psutil.Process().children()
    try:
        params = lsp.InitializeParams(lsp.ClientCapabilities(), psutil.Process().pid)
        await editor.client.initialize_async(params)
        editor.client.initialized(lsp.InitializedParams())
        yield editor
    finally:
        editor.client.exit(None)
        await editor.client.stop()  # type: ignore[no-untyped-call]


def _whole(line: int) -> lsp.Range:
    return lsp.Range(lsp.Position(line, 0), lsp.Position(line + 1, 0))
