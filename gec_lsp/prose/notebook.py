"""Jupyter notebooks: Markdown cells, and the comments of code cells.

The cells are read where they stand in the JSON, so a fix changes nothing else in the file.
"""

import json
import re
from collections import defaultdict
from typing import Any

from engine import Span
from gec_lsp.prose.anchors import protect_link_targets
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.comments import code
from gec_lsp.prose.comments.languages import LANGUAGES
from gec_lsp.prose.formats import format_for
from gec_lsp.prose.limits import DocumentError
from gec_lsp.prose.markup import markdown
from gec_lsp.prose.source_map import MappedText
from gec_lsp.prose.strings import unescaped

_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"(\s*+:)?|[\[\]{}]')
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_KEEPS_LANGUAGE = frozenset(["time", "timeit", "capture", "prun", "debug"])


def extract(source: MappedText, prose: Prose) -> None:
    if not source.text.strip():
        return  # Editors create a notebook as an empty file.
    notebook = _parse(source.text)
    kernel, sources, markup = _kernel_language(notebook), _sources(source.text), []
    for number, cell in enumerate(notebook["cells"]):
        text = unescaped(source, sources[number])
        language = "markdown" if cell.get("cell_type") == "markdown" else None
        if cell.get("cell_type") == "code":
            magic = _CELL_MAGIC.match(text.text)
            language = kernel if not magic or magic[1] in _KEEPS_LANGUAGE else magic[1]
            text = text.replacing([(0, magic.end(), "")]) if magic else text
        format = format_for(language, None)
        if format == "markdown":
            markdown.extract(text, prose)
            markup.append(text.text)
        elif format in LANGUAGES:
            code.extract(text, prose, format)
        elif language == kernel and text.text.strip():
            prose.unread.append(text.document_span(Span(0, len(text.text))))
    prose.blocks = protect_link_targets(prose.blocks, "\n".join(markup), "markdown")


def _parse(text: str) -> Any:
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DocumentError(f"the notebook is not valid JSON: {error}") from error
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise DocumentError("the notebook has no list of cells; only nbformat 4 is read")
    return notebook


def _kernel_language(notebook: Any) -> str:
    for table, key in ("kernelspec", "language"), ("language_info", "name"):
        try:
            # Some kernels add their version, as in C++17.
            return re.sub(r"[\d. ]+$", "", notebook["metadata"][table][key][:40])
        except (KeyError, TypeError):
            continue
    return "python"


def _sources(text: str) -> dict[int, list[tuple[int, int]]]:
    """For each cell's number, the insides of the strings of its source. `text` is valid JSON."""
    sources: dict[int, list[tuple[int, int]]] = defaultdict(list)
    # The latest key in each open object, and the empty string for each open array.
    keys: list[str] = []
    number = -1
    for token in _TOKEN.finditer(text):
        if token[2]:
            keys[-1] = token[1]
        elif token[1] is not None:
            if keys[:3] == ["cells", "", "source"]:
                sources[number].append(token.span(1))
        elif token[0] in "[{":
            number += keys == ["cells", ""]
            keys.append("")
        else:
            keys.pop()
    return sources
