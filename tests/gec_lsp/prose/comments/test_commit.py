import subprocess

import pytest

from gec_lsp.prose.formats import extract


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "feat(ui)!: add tabs\n\nTabs group\n# note\nthe panes.",
            ["¬add tabs", "Tabs group the panes."],
        ),
        (
            "[net] tcp: retry once\n\nIt said:\n\n    no route here\n\n- so wait",
            ["¬retry once", "¬It said:", "¬so wait"],
        ),
        ("Tidy up\n\nReviewed-by: Jo\nTicket: some thing\n", ["¬Tidy up"]),
        ("Merge branch 'a' into b\n\nThis reverts commit 1a2b3c.", []),
        ("Tidy up\n; Please enter the commit message\n; On branch x y\n", ["¬Tidy up"]),
        ("Tidy up\n\ndiff --git a/x b/x\n some context", ["¬Tidy up"]),
        ("# only comments\n", []),
    ],
)
def test_commit_messages(blocks, text, expected):
    assert blocks("gitcommit", text, fragments=True) == expected


@pytest.mark.parametrize(
    ("key", "mark", "message", "expected"),
    [
        ("commentChar", ";", "Tidy up\n\n#1 is done\n; not this\n", ["Tidy up", "#1 is done"]),
        ("commentString", "//", "Tidy up\n\n// not this\n", ["Tidy up"]),
        ("commentChar", "auto", "#1 is done\n\n; Bitte nicht\n;\n", ["#1 is done"]),
        ("commentChar", "auto", "Tidy up\n\n# Bitte nicht\n", ["Tidy up"]),
        ("commentChar", "auto", "#1 is done\n", ["#1 is done"]),
    ],
)
def test_gits_settings_say_what_a_comment_is(tmp_path, key, mark, message, expected):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(["git", "config", f"core.{key}", mark], cwd=tmp_path, check=True)
    prose = extract(message, "gitcommit", folder=tmp_path / ".git")
    assert [block.content.text for block in prose.blocks] == expected
