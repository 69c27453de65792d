"""The server's copies of the open documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from gec_lsp.server.positions import LineIndex
from gec_lsp.server.text_changes import Change, apply_changes


def path_of(uri: str) -> Path | None:
    """None for what is not a file: an untitled buffer, a notebook cell or a bare `file://`."""
    try:
        path = Path(to_fs_path(uri) or "")
    except ValueError:
        return None
    return path if path.is_absolute() else None


@dataclass(frozen=True)
class Document:
    """One version of a document. A notebook's cell has the notebook's `path`."""

    uri: str
    path: Path | None
    language_id: str
    version: int
    lines: LineIndex

    def changed(self, version: int, changes: Sequence[Change]) -> "Document":
        text = apply_changes(self.lines.text, changes, self.lines.encoding)
        return replace(self, version=version, lines=LineIndex(text, self.lines.encoding))


def is_mid_word(changes: Sequence[Change]) -> bool:
    """Whether the change is one letter typed or one character deleted, so that more will follow."""
    if len(changes) != 1 or not isinstance(
        change := changes[0], lsp.TextDocumentContentChangePartial
    ):
        return False
    start, end = change.range.start, change.range.end
    if change.text:
        return start == end and len(change.text) == 1 and change.text.isalpha()
    return (start.line, start.character + 1) == (end.line, end.character)
