import random
import subprocess
from pathlib import Path

import pytest

from gec_lsp.cli.walk import Passed, walk

FOLDERS = ("", "a/", "ab/", "docs/", "docs/a/", "docs/a/b/")
FILES = ("a.md", "b.txt", "keep.md", "b c")


def found(top="."):
    return [path.as_posix() for path, passed in walk(Path(top), pytest.fail) if not passed]


@pytest.fixture(params=["with git", "without git"])
def walked(request, monkeypatch):
    def run(top="."):
        with monkeypatch.context() as patch:
            if request.param == "without git":
                patch.setenv("PATH", "")
            return sorted(found(top))

    return run


def random_pattern(rng):
    names = ["*", "**", "a", "b", "a*", "*b*", "?", "docs", "*.md", "keep.md", "[a-b].*", "[!a]*"]
    path = "/".join(rng.choices([*names, "b\\ c", "**.md"], k=rng.choice([1, 1, 2, 3])))
    return rng.choice(["", "", "!"]) + rng.choice(["", "", "/"]) + path + rng.choice(["", "/", " "])


def test_it_agrees_with_git_check_ignore(write, git, walked):
    names = sorted(folder + file for folder in FOLDERS for file in FILES)
    for name in names:
        write(name)
    rng = random.Random(1)
    cases = [(["*", "!*/", "!*.md"], [], []), (["docs/**", "!docs/keep.md"], [], [])]
    cases += [[[random_pattern(rng) for _ in range(n)] for n in (3, 2, 1)] for _ in range(120)]
    for case in cases:
        places = ".gitignore", "docs/.gitignore", ".git/info/exclude"
        for place, patterns in zip(places, case, strict=True):
            write(place, "\ufeff" + "\r\n".join(patterns) + "\r\n")
        asked = subprocess.run(["git", "check-ignore", "docs", *names], capture_output=True)
        ignored = asked.stdout.decode().splitlines()
        kept = [name for name in names if name not in ignored]
        assert walked() == kept, case
        if "docs" not in ignored:
            assert walked("docs") == [name for name in kept if name.startswith("docs/")], case


def test_an_ignored_folder_is_walked_if_it_is_named(write, git, walked):
    write(".gitignore", "build/\n*.txt\n")
    write("build/a.md")
    write("build/a.txt")
    assert (walked(), walked("build")) == ([], ["build/a.md"])


def test_a_repository_inside_has_its_own_patterns(write, git, walked):
    write(".gitignore", "*.txt\n")
    git("init", "lib")
    for name in ("lib/a.txt", "lib/b.md"):
        write(name)
    write("lib/.git/info/exclude", "b.md")
    assert walked() == ["lib/a.txt"]


def test_git_keeps_a_tracked_file_and_reads_the_users_own_patterns(write, git, tmp_path):
    write(".gitignore", "build/\n")
    write(tmp_path / "config/git/ignore", "private.md\n")
    for name in ("build/a.md", "build/b.md", "private.md"):
        write(name)
    git("add", "--force", "build/a.md")
    assert found() == ["build/a.md"]


def test_it_says_why_it_passes_over_tools_folders_and_links(write, tmp_path):
    for name in (".tox/a.md", "node_modules/a.md", "env/pyvenv.cfg", ".github/a.md", "a.md"):
        write(name)
    Path("link.md").symlink_to(write(tmp_path / "outside.md"))
    Path("loop").symlink_to(".")
    assert {path.as_posix(): why for path, why in walk(Path(), pytest.fail)} == {
        ".tox": Passed.HIDDEN,
        "a.md": None,
        "env": Passed.INSTALLED,
        "link.md": Passed.LINK,
        "loop": Passed.LINK,
        "node_modules": Passed.INSTALLED,
        ".github/a.md": None,
    }
