"""Imports run one way: gec_lsp -> engine <- training."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imported_by(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("engine", ("gec_lsp", "training", "pygls", "lsprotocol")),
        ("training", ("gec_lsp",)),
        # The product sees the engine's public names only.
        ("gec_lsp", ("training", "engine.")),
    ],
)
def test_direction(package, forbidden):
    assert [name for name in imported_by(package) if name.startswith(forbidden)] == []


def test_checking_needs_no_training_library(tiny_model):
    code = (
        "import sys, engine; engine.Corrector(sys.argv[1]).check('She have a aple.');"
        "print(sys.modules.keys() & {'torch', 'lemminflect', 'sacrebleu', 'tqdm'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tiny_model], text=True) == "set()\n"
