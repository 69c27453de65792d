import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("= Guide\nJo Doe <jo@a.example>\n:toc:\n\nBody.", ["¬Guide", "Body."]),
        ("Older title\n-----------\nBody.", ["¬Older title", "Body."]),
        ("A *bold* [.x]#plan# for +raw+ and kbd:[F1].", ["A bold plan for § and §."]),
        (
            "See https://a.example[the site^], <<a,this part>> or <<b>>.",
            ["See the site, this part or §."],
        ),
        ("Ice footnote:[Or snow.]melts.", ["Ice melts.", "¬Or snow."]),
        ("One\n// hidden\nsentence.", ["One sentence."]),
        (".Listing\n[source,c]\n----\nx y\n\nz\n----\n<1> A callout", ["¬Listing", "¬A callout"]),
        ("[source]\nx y\n\n literal text\n\n////\nnote\n////\nBody.", ["Body."]),
        ("* one\nitem\n** two\nTerm:: Meaning", ["¬one item", "¬two", "¬Meaning"]),
        ("|===\n|a |b c\n2+|wide m|code\n|===\nAfter.", ["¬a", "¬b c", "¬wide", "After."]),
        ("image::a.png[Alt]\ninclude::b.adoc[]", []),
        ("Text.\n\n----\nx y\n\nStill read.", ["Text.", "Still read."]),
    ],
)
def test_asciidoc(blocks, text, expected):
    assert blocks("asciidoc", text, fragments=True) == expected
