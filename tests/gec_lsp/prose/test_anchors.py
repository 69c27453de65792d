import pytest

SCRIPT = {"nite": "night"}


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "See [it](#at-nite).\n\n# At nite"),
        ("markdown", "See [it](README.md#1-at-nite-1).\n\n1. x\n\nAt *nite*!\n---"),
        ("markdown", "## 🌙 Café at nite\n\n[it]: #-caf%C3%A9-at-nite"),
        ("markdown", "# Run `a.b` at nite ![x](y.png)\n\n[it](#run-ab-at-nite-)"),
        ("markdown", '<a href="#user-content-at-nite">Go</a>\n\n<h2>At nite</h2>'),
        ("markdown", "# At nite\n\nSee [[#At nite|it]]."),
        ("markdown", "# At nite <sup>new</sup>\n\n[it](#at-nite-new)"),
        ("markdown", "# `Vec<T>` at [nite](u)\n\n[it](#vect-at-nite)"),
        ("quarto", "# At nite\n\nSee [it][At nite]."),
        ("mdx", "# At nite\n\n<Link to='#at-nite'>Go</Link>"),
        ("restructuredtext", "At nite\n=========\n\nSee `at\nnite`_."),
        ("restructuredtext", "nite\n=========\n\nSee nite_."),
        ("restructuredtext", "At nite\n=========\n\nSee `it <At nite_>`_."),
        ("restructuredtext", "At nite\n=========\n\nSee `it <#at-nite>`__."),
        ("restructuredtext", "At nite\n=========\n\nSee :ref:`guide:At nite`."),
        ("asciidoc", "== At nite\n\nSee <<_at_nite,it>>."),
        ("asciidoc", "== At nite\n\nSee <<At nite>>."),
        ("asciidoc", "== At nite\n\nSee xref:_at_nite[it]."),
        ("asciidoc", "== At nite\n\nSee link:#at-nite[it]."),
    ],
)
def test_a_linked_heading_is_only_fixed_by_choice(findings, format, text):
    [finding] = findings(format, text, SCRIPT)
    assert (finding.fixes, [fix.text for fix in finding.manual_fixes]) == ((), ["night"])


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "# At nite\n\nSee [it](#by-day)."),
        ("markdown", "# At nite {#at-nite}\n\nSee [it](#at-nite)."),
        ("html", '<h2 id="at-nite">At nite</h2><a href="#at-nite">Go</a>'),
        ("restructuredtext", "At nite\n=========\n\nSee `by day`_."),
    ],
)
def test_other_headings_are_fixed(fixed, format, text):
    assert fixed(format, text, SCRIPT) == text.replace("At nite", "At night")


@pytest.mark.parametrize("link", ["- [At nite](#at-nite)", "See [At nite] first."])
def test_a_link_keeps_the_words_of_its_heading(fixed, link):
    text = f"{link}\n\n# At nite\n\nIt is "
    assert fixed("markdown", f"{text}nite.", SCRIPT) == f"{text}night."
