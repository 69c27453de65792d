import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "feat(ui)!: add tabs\n\nTabs group\n# note\nthe panes.",
            ["¬add tabs", "Tabs group the panes."],
        ),
        (
            "[net] tcp: retry\n\nIt said:\n\n    no route here\n\n- so wait",
            ["¬retry", "¬It said:", "¬so wait"],
        ),
        ("Tidy\n\nReviewed-by: Jo\nTicket: some thing\n", ["¬Tidy"]),
        ("Merge branch 'a' into b\n\nThis reverts commit 1a2b3c.", []),
        ("Tidy\n; Please enter the commit message\n; On branch x y\n", ["¬Tidy"]),
        ("Tidy\n\ndiff --git a/x b/x\n some context", ["¬Tidy"]),
        ("# only comments\n", []),
    ],
)
def test_commit_messages(blocks, text, expected):
    assert blocks("gitcommit", text, fragments=True) == expected
