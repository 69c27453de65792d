import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#+TITLE: Top\n#+options: no no\nOne\n# no\nline.", ["¬Top", "One line."]),
        (
            "** TODO [#A] Pay it [1/2] :a:b:\nDEADLINE: <2020-01-01>\n:PROPERTIES:\n:A: no\n:END:",
            ["¬Pay it"],
        ),
        ("* COMMENT no\nNo.\n** No\n* Yes", ["¬Yes"]),
        ("A *bold /plan/* for =no no=, ~a~b~ or a/b/c.", ["A bold plan for §, § or a/b/c."]),
        ("See [[u][this page]], [[No no]] or src_sh{no no}.", ["See this page, § or §."]),
        (
            "Ice[fn:1] melts[fn:: Or not.].\n\n[fn:1] A\nnote.",
            ["Ice melts.", "¬Or not.", "¬A note."],
        ),
        (
            "- [X] one\n  item\n- a term :: its sense\nAfter.",
            ["¬one item", "¬a term", "¬its sense", "After."],
        ),
        ("| a b | c |\n|---+---|\n#+TBLFM: no no", ["¬a b", "¬c"]),
        (
            "#+begin_src sh\nNo no.\n\n#+END_SRC\n: no no\n#+begin_quote\nYes.\n#+end_quote",
            ["Yes."],
        ),
        ("\\begin{align}\nno no\n\\end{align}\nSo \\(x\\) is $y$.", ["So § is §."]),
        ("#+RESULTS:\n| no no |\n|---|\n| no no |\nYes.", ["Yes."]),
        ("#+begin_src\nno no\n\nStill read.", ["Still read."]),
        ("#+begin_x\nno no\n\nThis reads as prose.\n#+end_x", ["This reads as prose."]),
    ],
)
def test_org(blocks, text, expected):
    assert blocks("org", text, fragments=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "* At nite\n[[*At nite][See]]",
        "* TODO At nite :a:\n[[At nite]]",
        "#+begin_x\nIt is dark at nite.\n#+end_x",
    ],
)
def test_linked_headlines_and_unknown_blocks_are_not_fixed_unasked(findings, text):
    [finding] = findings("org", text, {"nite": "night"})
    assert finding.manual_fixes and not finding.fixes
