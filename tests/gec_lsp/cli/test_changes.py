import json
from pathlib import Path

import pytest

from gec_lsp.checking.checker import Checker

OLD, NEW = "You will recieve a letter.\n\n", "I do not beleive the story.\n\n"


@pytest.fixture
def commit(git):
    def run(folder="."):
        git("-C", folder, "add", ".")
        git("-C", folder, "commit", "-m", "Write")

    return run


@pytest.fixture
def found(cli):
    def run(*flags):
        findings = json.loads(cli("check", "--format", "json", "--changed", *flags).out)
        return [(finding["path"], finding["line"]) for finding in findings]

    return run


def test_only_changed_lines_and_new_files_are_checked(write, git, commit, found, monkeypatch):
    for name in "same.md", "docs/é *.md", "moved.md":
        write(name, f"# {name}\n\n{OLD * 3}")
    commit()
    write("docs/é *.md", f"# Title\n\n{OLD}{NEW}{OLD * 2}")
    git("mv", "moved.md", "renamed.md")
    write("untracked.md", NEW)
    git("config", "diff.interHunkContext", "9")
    git("config", "color.ui", "always")
    asked, review = [], Checker.review

    def spy(self, sentences, *arguments):
        asked.extend(sentence.text for sentence in sentences)
        return review(self, sentences, *arguments)

    monkeypatch.setattr(Checker, "review", spy)
    assert found("HEAD") == [("untracked.md", 1), ("docs/é *.md", 5)]
    assert asked == [NEW.strip(), "Title", NEW.strip()]
    monkeypatch.chdir("docs")
    assert found("HEAD") == [("é *.md", 5)]


def test_a_partial_check_and_a_whole_one_do_not_mislead_each_other(cli, write, commit, found):
    write("a.md", "You will recieve a letter, and\nit is long.\n")
    commit()
    write("a.md", "You will recieve a letter, and\nyou will beleive it.\n")
    assert found("HEAD") == [("a.md", 2)]
    assert "2 findings" in cli("check").err
    assert found("HEAD") == [("a.md", 2)]
    assert cli("check", "--fix", "--changed", "HEAD").status == 0
    assert Path("a.md").read_text() == "You will recieve a letter, and\nyou will believe it.\n"


def test_a_submodule_is_compared_with_its_recorded_commit(write, git, commit, found):
    git("init", "lib")
    write("lib/a.md", OLD)
    commit("lib")
    commit()
    write("lib/a.md", OLD + NEW)
    commit("lib")
    assert found("HEAD") == [("lib/a.md", 3)]


def test_a_revision_that_cannot_be_used_is_an_error(cli, write, commit, tmp_path):
    write("a.md")
    commit()
    for revision in "absent", "--output=a.md":
        status, _, err = cli("check", f"--changed={revision}")
        assert status == 2 and f"knows no commit '{revision}'" in err
    outside = write(tmp_path / "outside.md")
    assert "needs a git repository" in cli("check", "--changed", "HEAD", str(outside)).err
