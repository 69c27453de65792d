import re
import subprocess
import sys
from pathlib import Path

import pytest

from gec_lsp.prose import DocumentError, format_for
from gec_lsp.prose.formats import _FORMATS, extract
from gec_lsp.prose.limits import MAX_DOCUMENT_SIZE, MAX_NESTING


@pytest.mark.parametrize(
    ("language_id", "filename", "expected"),
    [
        ("tex", None, "latex"),
        ("git-commit", None, "gitcommit"),
        ("sh", "run", "shellscript"),
        ("python", "notes.md", "python"),
        ("markdown", "a/page.MDX", "mdx"),
        ("markdown", "paper.qmd", "quarto"),
        ("plaintext", "paper.typ", "typst"),
        ("unheard-of", "lib.rs", "rust"),
        (None, ".git/COMMIT_EDITMSG", "gitcommit"),
        (None, "requirements-dev.txt", None),
        (None, "product-requirements.txt", "plaintext"),
        (None, "CMakeLists.txt", "cmake"),
        ("text", "config.yaml", "yaml"),
        ("plaintext", "Makefile", "makefile"),
        ("plaintext", "data.csv", None),
        ("plaintext", "go.sum", None),
        ("plaintext", ".env", None),
        ("plaintext", "requirements.txt", None),
        ("plaintext", "Untitled-1", "plaintext"),
        ("plaintext", "Chapter 1. The start", "plaintext"),
        ("text", "README.Debian", "plaintext"),
        ("mail", "letter.eml", "plaintext"),
        ("text", None, "plaintext"),
        ("plaintext", "notes.log", "plaintext"),
        ("plaintext", "LICENSE", "plaintext"),
        ("plaintext", "essay.draft", "plaintext"),
        ("plaintext", "essay.txt.old", "plaintext"),
        ("plaintext", "Letter to Dr.Jones", "plaintext"),
        ("plaintext", "data.TSV", None),
        ("plaintext", "events.jsonl", None),
        ("plaintext", "change.patch", None),
        ("plaintext", "config.yaml.example", None),
        ("plaintext", "Dockerfile.dev", None),
        (None, "a.ipynb", "jupyter"),
        ("python", "a.ipynb", "python"),
        ("raw", "a.ipynb", None),
        ("json", "data.json", None),
        (None, None, None),
    ],
)
def test_the_id_decides_and_the_name_refines(language_id, filename, expected):
    assert format_for(language_id, filename) == expected


@pytest.mark.parametrize(
    ("format", "opener", "closer"),
    [
        ("markdown", "> ", ""),
        ("latex", "\\emph{", "}"),
        ("typst", "#box[", "]"),
        ("restructuredtext", "- ", ""),
    ],
)
def test_nesting_is_limited(blocks, format, opener, closer):
    assert blocks(format, f"{opener * 90}deep{closer * 90}") == ["deep"]
    with pytest.raises(DocumentError, match=f"more than {MAX_NESTING} levels"):
        extract(f"{opener * 5000}deep{closer * 5000}", format)


def test_the_manual_lists_every_format_with_its_ids_and_files():
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text(encoding="utf-8")
    rows = [re.findall(r"`(.+?)`", line) for line in manual.splitlines() if line.startswith("| `")]
    for name, format in _FORMATS.items():
        assert [name, *format.language_ids.split(), *format.files.split()] in rows


def test_size_is_limited():
    with pytest.raises(DocumentError, match="longer than 20,000,000 characters"):
        extract("a" * (MAX_DOCUMENT_SIZE + 1), "markdown")


def test_an_unknown_format_is_refused():
    with pytest.raises(DocumentError, match="unknown format 'odt'"):
        extract("", "odt")


def test_parsers_are_imported_on_first_use():
    script = (
        "import sys, gec_lsp.checking.checker;print({'pyromark', 'pygments'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
