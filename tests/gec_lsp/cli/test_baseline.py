import json
from pathlib import Path

import pytest

BASELINE = Path(".gec-lsp-baseline.txt")
OLD, NEW = "You will recieve a letter.\n", "I do not beleive the story.\n"


@pytest.fixture
def found(cli):
    def run(*flags):
        findings = json.loads(cli("check", "--format", "json", *flags).out)
        return [(finding["path"], finding["line"]) for finding in findings]

    return run


def recorded():
    return [line.split()[1] for line in BASELINE.read_text().splitlines()[1:]]


def test_old_findings_are_held_back_and_new_ones_are_shown(cli, write, found):
    write("my 100%.md", OLD)
    write("docs/b.md", OLD)
    assert cli("baseline").status == 0
    assert recorded() == ["docs/b.md", "my%20100%25.md"]
    status, out, err = cli("check")
    assert (status, out) == (0, "") and "The baseline held back 2 findings" in err
    write("docs/b.md", f"# Title\n\n{NEW}\n{OLD}\n{OLD}")
    write("docs/c.md", OLD)
    assert found() == [("docs/b.md", 3), ("docs/b.md", 7), ("docs/c.md", 1)]
    assert len(found("--no-baseline")) == 5


def test_it_applies_from_any_folder_and_as_people_save_it(cli, write, found, monkeypatch):
    write("docs/a.md", OLD)
    write("docs/.gec-lsp.toml", "")
    cli("baseline")
    write(BASELINE, f"\ufeff<<<<<<< HEAD\n\n  {BASELINE.read_text()}".replace("\n", "\r\n"))
    monkeypatch.chdir("docs")
    assert found() == found("../docs/a.md") == []


def test_recording_again_drops_what_is_gone_and_keeps_what_it_did_not_look_at(cli, write):
    for name in ["fixed", "deleted", "excluded", "broken", "kept", "other/deleted"]:
        write(f"docs/{name}.md" if "/" not in name else f"{name}.md", OLD)
    cli("baseline")
    write("docs/fixed.md", "All is well.")
    write(".gec-lsp.toml", 'exclude = ["excluded.md"]')
    Path("docs/deleted.md").unlink()
    Path("other/deleted.md").unlink()
    assert cli("baseline", "docs").status == 0
    assert recorded() == ["docs/broken.md", "docs/kept.md", "other/deleted.md"]
    write("docs/broken.md", b"\xff")
    assert cli("baseline").status == 2
    assert recorded() == ["docs/broken.md", "docs/kept.md"]


def test_fix_leaves_what_the_baseline_holds_back(cli, write):
    file = write("a.md", OLD)
    cli("baseline")
    write("a.md", NEW + OLD)
    assert cli("check", "--fix").status == 0
    assert file.read_text() == NEW.replace("beleive", "believe") + OLD


def test_nothing_is_written_under_broken_settings_or_through_a_link(cli, write, tmp_path):
    write("a.md", OLD)
    write(".gec-lsp.toml", "exclude = [")
    assert cli("baseline").status == 2 and not BASELINE.exists()
    write(".gec-lsp.toml", "")
    BASELINE.symlink_to(outside := write(tmp_path / "notes.txt", "Mine."))
    assert cli("baseline").status == 2 and outside.read_text() == "Mine."


def test_a_submodules_findings_are_recorded_in_the_outer_repository(cli, write):
    write("lib/.git", "gitdir: ../.git/modules/lib")
    write("lib/a.md", OLD)
    assert cli("baseline").status == cli("check").status == 0
    assert recorded() == ["lib/a.md"]


def test_another_projects_baseline_is_written_in_that_project(cli, write, tmp_path, monkeypatch):
    write("docs/a.md", OLD)
    monkeypatch.chdir(tmp_path)
    assert cli("baseline", "project/docs").status == 0
    monkeypatch.chdir("project")
    assert recorded() == ["docs/a.md"]
