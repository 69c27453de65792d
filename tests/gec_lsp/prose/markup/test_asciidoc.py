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
        (
            '[cols="1m,2"]\n|===\n|Key |Use\n\n|no\nno |Yes\nd|And |so\n|===',
            ["¬Key", "¬Use", "¬Yes", "¬And", "¬so"],
        ),
        (
            '[cols="2*,^l"]\n.Top\n|===\n.2+|aa |bb |no\n|cc |no\n2+|dd |no\n|===',
            ["¬Top", "¬aa", "¬bb", "¬cc", "¬dd"],
        ),
        ("|===\nl|no\n\nno no\n|yes\n|===", ["¬yes"]),
        ("[format=csv]\n|===\nno,no\n\nno\n|===\nAfter.", ["After."]),
        (" - name: no no\n\n # no no\n\n .no no\n\n * A real item", ["¬A real item"]),
        ('["source","c"]\n--\nno\n\nNo no no.\n--', []),
        (
            "[own]\n--\nno no no\n\nThis reads as prose.\n--\nand this",
            ["This reads as prose.", "and this"],
        ),
        ("image::a.png[Alt]\ninclude::b.adoc[]", []),
        ("Text.\n\n----\nx y\n\nStill read.", ["Text.", "Still read."]),
    ],
)
def test_asciidoc(blocks, text, expected):
    assert blocks("asciidoc", text, fragments=True) == expected
