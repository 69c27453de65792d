import pytest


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
