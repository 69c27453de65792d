import io
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from gec_lsp.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The working folder: an empty repository, for a user with no settings."""
    (tmp_path / "project" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "project"


@pytest.fixture
def git(program, monkeypatch, tmp_path):
    """Makes the working folder a real repository, and runs git commands in it."""
    monkeypatch.setenv("HOME", str(tmp_path))
    identity = "-c", "user.name=Writer", "-c", "user.email=writer@example.org"

    def run(*arguments):
        subprocess.run([program("git"), *identity, *arguments], check=True, capture_output=True)

    run("init")
    return run


@pytest.fixture
def write():
    def write(name, text="You will recieve a letter.\n"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Path(name)

    return write


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Runs a command in this process, with the shipped model."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *(s.decode(errors="replace") for s in capsysbinary.readouterr()))

    return run
