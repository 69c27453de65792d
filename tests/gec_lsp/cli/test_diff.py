import os
import subprocess
from pathlib import Path

import pytest

WRONG, RIGHT = "You will recieve a letter.", "You will receive a letter."
NAMES = ["my notes.md", 'a"b\\c.md', "tab\tline\n.md", " é😀.md", os.fsdecode(b"\xff.md"), "-x.md"]
TEXTS = [
    f"{WRONG}\r\n\r\nThe end.\r\n",
    f"A page\f ends.\n\n{WRONG}",
    f"\ufeff{WRONG}\r\rIt ends\u2028here. \n",
    f"--- a\n+++ b\n\n{WRONG}\n\n\\ No newline\n",
]


@pytest.fixture(params=[["git", "apply"], ["patch", "-p0"]], ids=["git", "patch"])
def apply(request, program, git):
    def run(diff, folder="."):
        command = [program(request.param[0]), *request.param[1:]]
        subprocess.run(command, input=diff.encode(), cwd=folder, check=True)

    return run


@pytest.mark.parametrize("folders", [["."], ["a b/c"], [".", "docs"]])
def test_it_applies_whatever_the_names_and_texts_hold(cli, write, apply, folders):
    paths = [Path(folder, name) for folder in folders for name in NAMES]
    texts = {path: TEXTS[number % len(TEXTS)] for number, path in enumerate(paths)}
    for path, text in texts.items():
        write(path, text)
    status, out, _ = cli("check", "--diff")
    assert (status, {path: path.read_bytes().decode() for path in paths}) == (1, texts)
    apply(out)
    assert all(p.read_bytes().decode() == text.replace(WRONG, RIGHT) for p, text in texts.items())


@pytest.mark.parametrize("name", ["./deep/a.md", "../docs/deep", "link.md", "{}/docs/deep/a.md"])
def test_it_applies_in_a_folder_below_the_top(cli, write, apply, project, monkeypatch, name):
    write("docs/deep/a.md", WRONG)
    monkeypatch.chdir("docs")
    Path("link.md").symlink_to("deep/a.md")
    apply(cli("check", "--diff", name.format(project)).out)
    assert Path("deep/a.md").read_text() == RIGHT


def test_it_says_where_to_apply_it_if_a_file_is_outside(cli, write, apply, project, monkeypatch):
    write("docs/a.md", WRONG)
    write("src/b.md", WRONG)
    monkeypatch.chdir("docs")
    _, out, err = cli("check", "--diff", "a.md", "../src")
    assert f"Apply the diff in {project}." in err
    apply(out, project)
    assert Path("a.md").read_text() == Path("../src/b.md").read_text() == RIGHT
