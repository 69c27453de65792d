import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!doctype html><title>Home</title><p>One\n\n  line.", ["¬Home", "One line."]),
        ('<P>A <a title="1 > 0">link</a> &amp; <code>x <b>y</b></code>.</P>', ["A link & §."]),
        ("<ul><li><p>one<li>two</ul><p>Full.", ["¬one", "¬two", "Full."]),
        ("<p>Tea<sup>1</sup> is co&shy;ld & old.", ["Tea is cold & old."]),
        ("<script>if (a<b) x = '<p>no</p>'</script><p>Yes.", ["Yes."]),
        ('<p>Say <i lang="fr">bon jour</i>.<div translate="no">A <div>B</div> C</div>', ["Say §."]),
        ("<p>Dear {{ name }},{% if a < b %}hello", ["Dear §,", "¬hello"]),
        ("<a>Back</a> <a>Next</a>", ["¬Back", "¬Next"]),
        (
            '<p>Half <a href="x\n<p>Still <code>read.<p>And <b class="c">this</b>.',
            ["Half §", "Still", "And this."],
        ),
        ("<![ odd\n<p>Still read.", ["Still read."]),
    ],
)
def test_html(blocks, text, expected):
    assert blocks("html", text, fragments=True) == expected
