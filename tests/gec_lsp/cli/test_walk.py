import subprocess
from pathlib import Path

import pytest

from gec_lsp.cli.walk import walk


def found(top="."):
    return [path.as_posix() for path in walk(Path(top), pytest.fail)]


def test_it_ignores_what_git_ignores(write, program):
    subprocess.run([program("git"), "init", "-q"], check=True)
    write(".gitignore", "\ufeff*.txt\r\n!keep.txt\r\n/top.md\r\nbuild/\r\n\\\r\ndocs/gen\r\n")
    write("docs/.gitignore", "!b.txt\n/local.md\n")
    write(".git/info/exclude", "private.md\n")
    names = ("a.txt", "b.txt", "keep.txt", "top.md", "local.md", "private.md")
    for folder in (".", "build", "docs", "docs/gen", "docs/deep"):
        for name in names:
            write(f"{folder}/{name}")
    for top in (".", "docs", "docs/deep"):
        command = ["git", "-c", "core.excludesFile=", "ls-files", "-o", "--exclude-standard", top]
        listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        assert sorted(found(top)) == [name for name in listed if not name.endswith(".gitignore")]


def test_tools_folders_and_links_are_passed_over(write, tmp_path):
    for name in (".tox/a.md", "node_modules/a.md", "env/pyvenv.cfg", ".github/a.md", "a.md"):
        write(name)
    Path("link.md").symlink_to(write(tmp_path / "outside.md"))
    Path("loop").symlink_to(".")
    assert found() == ["a.md", ".github/a.md"]
