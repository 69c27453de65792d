"""The formats, how one is chosen for a document, and the way into each one's extractor."""

import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple

from engine import PLACEHOLDER
from gec_lsp.prose.anchors import protect_link_targets
from gec_lsp.prose.blocks import Prose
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
    "restructuredtext": _Format("markup.rst:extract", "rst", ".rst .rest"),
    "typst": _Format("markup.typst:extract", "", ".typ"),
    "asciidoc": _Format("markup.asciidoc:extract", "adoc", ".adoc .asciidoc"),
    "html": _Format("markup.html:extract", "xhtml htmldjango", ".html .htm .xhtml"),
    "gitcommit": _Format(
        "comments.commit:extract",
        "git-commit scminput",
        "commit_editmsg merge_msg squash_msg tag_editmsg",
    ),
    "python": _Format("comments.code:extract:python", "", ".py .pyi .pyw"),
    "javascript": _Format(
        "comments.code:extract:javascript", "javascriptreact", ".js .jsx .mjs .cjs"
    ),
    "typescript": _Format("comments.code:extract:typescript", "", ".ts .mts .cts"),
    "typescriptreact": _Format("comments.code:extract:tsx", "tsx", ".tsx"),
    "rust": _Format("comments.code:extract:rust", "", ".rs"),
    "go": _Format("comments.code:extract:go", "", ".go"),
    "c": _Format("comments.code:extract:c", "", ".c"),
    "cpp": _Format(
        "comments.code:extract:cpp", "cuda cuda-cpp", ".cc .cpp .cxx .cu .h .hh .hpp .hxx"
    ),
    "java": _Format("comments.code:extract:java", "", ".java"),
    "lua": _Format("comments.code:extract:lua", "", ".lua"),
    "shellscript": _Format(
        "comments.code:extract:bash", "sh bash zsh", ".sh .bash .zsh .bashrc .zshrc"
    ),
}
FORMATS = tuple(_FORMATS)

_BY_ID = {key: name for name, row in _FORMATS.items() for key in (name, *row.language_ids.split())}
_BY_FILE = {key: name for name, row in _FORMATS.items() for key in row.files.split()}
_REFINEMENTS = {
    "markdown": ("mdx", "quarto"),
    "typescript": ("typescriptreact",),
    "plaintext": FORMATS,
}
# These hold settings or code, whatever their extension says.
_NOT_PROSE = re.compile(
    r"cmakelists\.txt|robots\.txt|(?:.*[-_])?(?:requirements|constraints).*\.txt"
)
# Parsers see one kind of line break, and none of the characters that they cannot be handed.
_IRREGULAR = re.compile("\\A\ufeff|\r\n?|[\0\ud800-\udfff]")


def format_for(language_id: str | None, filename: str | None) -> str | None:
    """The format for an editor's language id, else for a file's name; None if neither has one."""
    path = PurePath((filename or "").lower())
    by_id = _BY_ID.get((language_id or "").lower())
    by_file = _BY_FILE.get(path.name) or _BY_FILE.get(path.suffix)
    if _NOT_PROSE.fullmatch(path.name):
        by_file = None
    return by_file if not by_id or by_file in _REFINEMENTS.get(by_id, ()) else by_id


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
    if not prose.in_code:
        prose.blocks = protect_link_targets(prose.blocks, source.text)
    return prose


def _regular(match: re.Match[str]) -> str:
    return {"\ufeff": "", "\r": "\n"}.get(match[0][0], PLACEHOLDER)
