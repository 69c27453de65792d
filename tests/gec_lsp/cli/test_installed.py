"""The program as it is installed, in a folder whose packages must not be imported."""

import json
import subprocess

import pytest

from gec_lsp.cli.correct import SPREAD_FROM_BYTES
from gec_lsp.cli.jobs import BYTES_PER_WORKER

pytestmark = [pytest.mark.installed, pytest.mark.usefixtures("among_namesakes")]

WRONG, RIGHT = "You will recieve a letter.", "You will receive a letter."
COMMENTS = {"py sh": "# {}", "js ts tsx rs go c cpp java": "// {}", "lua": "-- {}"}
PROSE = {"txt md mdx tex rst typ adoc html": "{}"}


def run(*command, stdin=""):
    result = subprocess.run(command, input=stdin.encode(), capture_output=True)
    return result.returncode, result.stdout.decode(), result.stderr.decode()


def test_every_formats_parser_is_installed_and_workers_find_them(gec_lsp, write):
    names = [
        write(f"é.{suffix}", layout.format(WRONG) + "\n").name
        for suffixes, layout in (COMMENTS | PROSE).items()
        for suffix in suffixes.split()
    ]
    write("padding.txt", "\n" * 2 * BYTES_PER_WORKER)
    status, out, err = run(gec_lsp, "check", "--jobs", "2", "--format", "json")
    assert (status, err) == (1, "")
    assert [finding["path"] for finding in json.loads(out)] == sorted(names)


def test_the_text_report_needs_no_utf_8_locale(gec_lsp, write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write(".gitignore", "*.py")
    write("a.md", f"😀 {WRONG}")
    status, out, _ = run(gec_lsp, "check")
    assert status == 1 and "“receive”" in out and "😀" in out


def test_checking_leaves_nothing_in_the_users_home(gec_lsp, tmp_path, monkeypatch):
    """A library with telemetry gives itself away by the id that it stores there."""
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in "XDG_CACHE_HOME", "XDG_DATA_HOME", "ORT_DISABLE_TELEMETRY":
        monkeypatch.delenv(name, raising=False)
    assert run(gec_lsp, "check", "--fix", "-", stdin=WRONG)[:2] == (0, RIGHT)
    assert list(home.rglob("*")) == []


def test_workers_correct_a_corpus_when_python_ignores_the_environment(gec_lsp):
    """pipx starts programs with -E."""
    count = 2 * SPREAD_FROM_BYTES // len(WRONG)
    python = gec_lsp.resolve().with_name("python")
    result = run(python, "-E", gec_lsp, "correct", "--jobs", "2", stdin=f"{WRONG}\n" * count)
    assert result == (0, f"{RIGHT}\n" * count, "")
