"""The server's copies of the open documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from pygls.uris import to_fs_path

from gec_lsp.server.positions import LineIndex
from gec_lsp.server.text_changes import Change, apply_changes


def path_of(uri: str) -> Path | None:
    """None for what is not a file: an untitled buffer, a notebook cell or a bare `file://`."""
    try:
        if uri.startswith("vscode-scm:"):
            # VS Code's box for a commit message follows the settings of its repository.
            (root,) = parse_qs(unquote(urlsplit(uri).query)).get("rootUri", [])
            uri = f"file://{urlsplit(root).path}/COMMIT_EDITMSG"
        path = Path(to_fs_path(uri) or "")
    except ValueError:
        return None
    return path if path.is_absolute() else None


@dataclass(frozen=True)
class Document:
    """One version of a document. A cell has the `path` of its notebook, whose URI is `notebook`."""

    uri: str
    path: Path | None
    language_id: str
    version: int
    lines: LineIndex
    notebook: str | None = None

    def changed(self, version: int, changes: Sequence[Change]) -> "Document":
        text = apply_changes(self.lines.text, changes, self.lines.encoding)
        return replace(self, version=version, lines=LineIndex(text, self.lines.encoding))
