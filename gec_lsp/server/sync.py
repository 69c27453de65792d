"""Handlers that follow the editor's documents and notebooks."""

from collections.abc import Sequence

from lsprotocol import types as lsp

from gec_lsp.server.client import Client
from gec_lsp.server.documents import Document, path_of
from gec_lsp.server.keystrokes import cursor_after_typing
from gec_lsp.server.positions import LineIndex
from gec_lsp.server.scheduler import Scheduler
from gec_lsp.server.text_changes import Change

MID_WORD_DEBOUNCE_S = 0.35
"""More letters will follow, so checking now would seldom be of use."""


def register_sync(client: Client, scheduler: Scheduler) -> None:
    def open_item(item: lsp.TextDocumentItem, notebook: str | None = None) -> None:
        clash = item.uri == "file://" and scheduler.document(item.uri)
        scheduler.close(item.uri)
        # Neovim gives all unnamed buffers this URI. The edits of two cannot be told apart.
        if not clash:
            lines = LineIndex(item.text, client.workspace.position_encoding or "utf-16")
            path = path_of(notebook or item.uri)
            scheduler.open(
                Document(item.uri, path, item.language_id, item.version, lines, notebook)
            )

    def change(target: lsp.VersionedTextDocumentIdentifier, changes: Sequence[Change]) -> None:
        if document := scheduler.document(target.uri):
            changed = document.changed(target.version, changes)
            cursor = cursor_after_typing(document.lines.text, changed.lines.text)
            delay = MID_WORD_DEBOUNCE_S if cursor and cursor.is_mid_word else 0
            scheduler.schedule(changed, delay, cursor)

    @client.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: lsp.DidOpenTextDocumentParams) -> None:
        open_item(params.text_document)

    @client.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: lsp.DidChangeTextDocumentParams) -> None:
        change(params.text_document, params.content_changes)

    @client.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: lsp.DidCloseTextDocumentParams) -> None:
        scheduler.close(params.text_document.uri)

    @client.feature(lsp.NOTEBOOK_DOCUMENT_DID_OPEN)
    def did_open_notebook(params: lsp.DidOpenNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            open_item(cell, params.notebook_document.uri)

    @client.feature(lsp.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def did_change_notebook(params: lsp.DidChangeNotebookDocumentParams) -> None:
        if (cells := params.change.cells) is None:
            return
        if structure := cells.structure:
            for closed in structure.did_close or ():
                scheduler.close(closed.uri)
            for cell in structure.did_open or ():
                open_item(cell, params.notebook_document.uri)
        for content in cells.text_content or ():
            change(content.document, content.changes)

    @client.feature(lsp.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def did_close_notebook(params: lsp.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            scheduler.close(cell.uri)
