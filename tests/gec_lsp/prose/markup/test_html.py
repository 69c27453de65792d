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
            ["Half §", "Still §", "And this."],
        ),
        ("<![ odd\n<p>Still read.", ["Still read."]),
    ],
)
def test_html(blocks, text, expected):
    assert blocks("html", text, fragments=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        '<html lang="{{ page.lang | default: "en" }}"><p>nite',
        '<html lang="<?= $lang ?>"><p lang="%LANG%">nite',
        '<html lang="fr"><p>nuit<p lang="en-GB">nite<p>nuit',
        '<ul><li lang="fr">nuit<ul><li>nuit</ul><li>nite</ul>',
        '<ul><li lang="fr">nuit</ul>nite',
        '<p lang="fr">nuit {% a %} nuit<h2>nite</h2>',
        '<h1 lang="fr">nuit</h2><p>nite',
        '<p translate="no">nuit<p>nite',
        '<table><tr lang="fr"><td>nuit<td>nuit<tr><td xml:lang="fr">nuit<td>nite</table>',
        '<dl><dt lang="fr">la nuit<dd>nite</dl>',
        '<select><option lang="fr">nuit<option>nite</select>',
        '<div><span lang="fr">nuit</div>nite',
        "<code><div>nuit</div></code>{# nuit #}nite",
        "{% highlight c %}nuit{% endhighlight %}\n```\nnuit\n\nnuit\n```\nnite",
    ],
)
def test_what_is_left_alone_ends_with_its_element(fixed, text):
    assert fixed("html", text, {"nite": "night", "nuit": "nut"}) == text.replace("nite", "night")
