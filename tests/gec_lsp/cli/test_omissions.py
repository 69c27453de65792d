from pathlib import Path

import pytest

from engine import Corrector
from gec_lsp.cli import jobs

GERMAN = "Der Hund und die Katze schlafen auf dem Sofa.\n"


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_every_report_ends_with_the_files_that_were_not_read(cli, write, format):
    write("a.xyz")
    status, _, err = cli("check", "--format", format)
    assert (status, err.splitlines()[-1]) == (0, "1 file not read: .xyz (unknown format).")


def test_each_reason_has_its_line(cli, write):
    write(".gec-lsp.toml", 'exclude = ["old/"]')
    write(".gitignore", "build/\n")
    for name in [
        "a.xyz",
        "b.XYZ",
        "LOGO",
        "old/a.md",
        "old/b.xyz",
        "build/a.md",
        ".notes.md",
        ".env",
    ]:
        write(name)
    Path("link.md").symlink_to("old/a.md")
    write("de.md", GERMAN)
    write("latin.md", b"\xff")
    write("mixed.md", f"All is well.\n\n{GERMAN}\n{'It is very ' * 500}long.\n")
    write("off.md", "<!-- gec-lsp: ignore-file -->\n\nAll is well.\n")
    status, _, err = cli("check")
    assert status == 2
    assert err.splitlines()[1:] == [
        "Checked 3 files: 0 findings.",
        "The settings left out 2 files: 1 .md, 1 .xyz.",
        "1 file not read: .md (hidden).",
        "3 files not read: 2 .xyz, 1 LOGO (unknown format).",
        "1 file not read: .md (links are not followed).",
        "1 file not read: .md (not English).",
        "1 file not read: .md (see the errors above).",
        "1 file not read: .md (switched off by a comment or a language tag).",
        "1 folder not read: build (ignored by git).",
        "1 sentence not read: mixed.md:3 (not English).",
        "1 sentence not read: mixed.md:5 (longer than 5,000 characters).",
    ]


def test_a_sentence_that_fails_is_an_error_and_is_tried_again_next_time(cli, write, monkeypatch):
    write("a.md", "All is well here.\n")
    jobs.load_checker.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(Corrector, "check_passages", None)
        status, _, err = cli("check")
        assert cli("correct", stdin="Nothing fails.\n")[:2] == (2, "Nothing fails.\n")
    assert (status, err.splitlines()[-1]) == (2, "1 file not read: .md (a bug in gec-lsp).")
    jobs.load_checker.cache_clear()
    assert cli("check").status == 0
