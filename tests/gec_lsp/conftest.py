import os
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def cache_home(tmp_path_factory, monkeypatch):
    """Each test starts with an empty result cache, and the user's own is never touched."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder


@pytest.fixture
def gec_lsp():
    """The installed program, for tests that need a process of its own."""
    return Path(os.environ.get("GEC_LSP_PROGRAM") or Path(sysconfig.get_path("scripts"), "gec-lsp"))


@pytest.fixture
def among_namesakes(tmp_path, monkeypatch):
    """A working folder whose own packages have the names of ours and of the standard library's."""
    folder = tmp_path / "a user’s folder"
    for name in "engine", "gec_lsp", "training", "signal", "multiprocessing":
        (folder / name).mkdir(parents=True)
        (folder / name / "__init__.py").write_text(f"raise SystemExit('{name} was imported')")
    monkeypatch.chdir(folder)
