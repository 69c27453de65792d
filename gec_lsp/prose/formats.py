"""The formats, how one is chosen for a document, and the way into each one's extractor."""

import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple

from engine import PLACEHOLDER
from gec_lsp.prose.anchors import protect_link_targets
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.comments.languages import LANGUAGES
from gec_lsp.prose.data_files import SETTINGS_AS_TEXT, holds_data
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE, DocumentError
from gec_lsp.prose.source_map import MappedText


class _Format(NamedTuple):
    extractor: str
    """`module:function` or `module:function:argument`, imported on first use with its parser."""
    language_ids: str
    """The names that editors use, besides the format's own."""
    files: str
    """Extensions and whole file names, in lower case."""


_FORMATS = {
    "plaintext": _Format("markup.plain:extract", "text txt plain mail", ".txt .text readme"),
    "markdown": _Format("markup.markdown:extract", "md pandoc", ".md .markdown .mdown .mkd"),
    "mdx": _Format("markup.markdown:extract_mdx", "markdown.mdx", ".mdx"),
    "quarto": _Format("markup.markdown:extract", "rmd", ".qmd .rmd"),
    "latex": _Format("markup.latex:extract", "tex plaintex rsweave rnoweb", ".tex .ltx .rnw"),
    "bibtex": _Format("markup.bibtex:extract", "bib", ".bib"),
    "restructuredtext": _Format("markup.rst:extract", "rst", ".rst .rest"),
    "typst": _Format("markup.typst:extract", "", ".typ"),
    "asciidoc": _Format("markup.asciidoc:extract", "adoc", ".adoc .asciidoc"),
    "org": _Format("markup.org:extract", "orgmode", ".org"),
    "html": _Format("markup.html:extract_page", "xhtml htmldjango", ".html .htm .xhtml"),
    "jupyter": _Format("notebook:extract", "ipynb", ".ipynb"),
    "gitcommit": _Format(
        "comments.commit:extract",
        "git-commit scminput",
        "commit_editmsg merge_msg squash_msg tag_editmsg",
    ),
    **{
        name: _Format(f"comments.code:extract:{name}", language.language_ids, language.files)
        for name, language in LANGUAGES.items()
    },
}
FORMATS = tuple(_FORMATS)

_BY_ID = {key: name for name, row in _FORMATS.items() for key in (name, *row.language_ids.split())}
_BY_FILE = {key: name for name, row in _FORMATS.items() for key in row.files.split()}
_REFINEMENTS = {"markdown": ("mdx", "quarto"), "typescript": ("typescriptreact",)}
# Parsers see one kind of line break, and none of the characters that they cannot be handed.
_IRREGULAR = re.compile("\\A\ufeff|\r\n?|[\0\ud800-\udfff]")


def format_for(language_id: str | None, filename: str | None) -> str | None:
    """The format for an editor's language id, else for a file's name; None if neither has one."""
    path = PurePath((filename or "").lower())
    language_id = (language_id or "").lower()
    by_id, by_file = _BY_ID.get(language_id), _format_of_file(path)
    if by_file == "jupyter" and language_id not in ("", "json"):
        return None if by_id == "plaintext" else by_id  # This is one cell of the notebook.
    if by_id == "plaintext":
        # Editors send whatever they do not know under this id.
        return by_file or (None if holds_data(path.name) else by_id)
    return by_file if not by_id or by_file in _REFINEMENTS.get(by_id, ()) else by_id


def _format_of_file(path: PurePath) -> str | None:
    if SETTINGS_AS_TEXT.fullmatch(path.name):
        return None
    return _BY_FILE.get(path.name) or _BY_FILE.get(path.suffix)


def extract(
    text: str,
    format: str,
    latex_macros: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> Prose:
    """The prose of `text`. Raises DocumentError if it cannot be read, or is past a limit.

    Git's settings in `folder` say how a commit message marks its comments.
    """
    if format not in _FORMATS:
        raise DocumentError(f"unknown format {format!r}; the formats are {', '.join(FORMATS)}")
    if len(text) > MAX_DOCUMENT_SIZE:
        raise DocumentError(f"the document is longer than {MAX_DOCUMENT_SIZE:,} characters")
    module, function, *arguments = _FORMATS[format].extractor.split(":")
    prose = Prose(latex_macros or {}, folder)
    source = MappedText(text).sub(_IRREGULAR, _regular)
    getattr(import_module(f"{__package__}.{module}"), function)(source, prose, *arguments)
    prose.settle_unknown()
    prose.blocks = protect_link_targets(prose.blocks, source.text, format)
    return prose


def _regular(match: re.Match[str]) -> str:
    return {"\ufeff": "", "\r": "\n"}.get(match[0][0], PLACEHOLDER)
