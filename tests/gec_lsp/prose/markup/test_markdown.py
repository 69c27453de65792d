from unittest.mock import Mock

import pytest

from gec_lsp.prose import DocumentError
from gec_lsp.prose.markup import markdown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The `seal` of a *tall* [jar](x.md) is\n> tight.", ["The § of a tall jar is", "tight."]),
        ("> One line\n> and the next.", ["One line and the next."]),
        ("Fish &amp; chips \\* two.", ["Fish & chips * two."]),
        ("An $n$-gram costs $5 or $6.", ["An §-gram costs $5 or $6."]),
        ("Sum\n$$\n- x\n\n+ y\n$$\nand \\(z\\) up.", ["Sum § and § up."]),
        (
            "A fee of $$ is due.\n\nWe pay it with $$ too.",
            ["A fee of $$ is due.", "We pay it with $$ too."],
        ),
        ("+++\nslug = 'x y'\n+++\nBody.", ["Body."]),
        ("---\nslug: half typed\n\nBody.", ["Body."]),
        ("---\n\nAfter a rule.\n\n---\n", ["After a rule."]),
        ("Owls hunt.[^a] So do [cats][b].", ["Owls hunt. So do cats."]),
        ("Press <kbd>Page Up</kbd> <b>twice</b>.<!-- why -->", ["Press § twice."]),
        ("Give <name> a ![pie chart](p.png) or ~~two~~.", ["Give § a § or §."]),
        ("<div>\n<p>Raw <i>text</i>.</p>\n</div>", ["Raw text."]),
        ("- a\n\n      code here\n\n```\n{{ x\n```\nEnd }} here.", ["a", "End }} here."]),
        ("Hi {{ user.name }}.\n{% highlight c %}\nint x\n{% endhighlight %}", ["Hi §. §"]),
        ('!!! tip "Hint"\n\n    Oil the chain.', ["Hint", "Oil the chain."]),
        ("See [[Some page]] or [[page|this note]].", ["See § or this note."]),
        ("![A map of the bay](a.png)", ["A map of the bay"]),
        ("Run {py:func}`go` now.", ["Run § now."]),
        (
            "Unclosed `tick and [link](\n\nStill read.",
            ["Unclosed `tick and [link](", "Still read."],
        ),
    ],
)
def test_markdown(blocks, text, expected):
    assert blocks("markdown", text) == expected


def test_fragments(blocks):
    text = (
        "# Top {#id}\n\n- [x] done\n\n|a|b|\n|-|-|\n|c|d|\n\nType\n\n    ls\n\nand wait.\n\nFull."
    )
    expected = ["¬Top", "¬done", "¬a", "¬b", "¬c", "¬d", "Type", "¬and wait.", "Full."]
    assert blocks("markdown", text, fragments=True) == expected


def test_quarto(blocks):
    text = (
        "::: {.callout-note}\nBees dance [@frisch, p. 2] in [rings]{.mark}.^[Or in eights.]\n:::\n"
        "\n```{r}\n#| echo: false\n```\n\n{{< include more.qmd >}}\n"
    )
    assert blocks("quarto", text) == ["Or in eights.", "Bees dance § in rings."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("export const a = {\n  b: 'c d',\n\n  e: 1,\n}\n\nText.", ["Text."]),
        (
            "<Tabs\n  on={() => a > b}>\n  <Tab>\n\n    Deep text.\n\n  </Tab>\n</Tabs>",
            ["Deep text."],
        ),
        ("It is {year + 1} in <B>my</B> <Town />.", ["It is § in my §."]),
        ("Use `{` or `<A>`.\n\n```js\nimport x from 'y'\n```\nDone.", ["Use § or §.", "Done."]),
        ('<CodeBlock language="sh">\nNo no.\n\nNo.\n</CodeBlock>\n\nYes.', ["Yes."]),
        ('Run <Code code="a" /> and wait.', ["Run § and wait."]),
        ("<Half open={\n\nStill read.", ["Still read."]),
    ],
)
def test_mdx(blocks, text, expected):
    assert blocks("mdx", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```{note} One\nline.\n```\nAfter.", ["One line.", "After."]),
        ("````{tip}\n:class: no no\n\n```\nno\n```\nInside.\n````", ["Inside."]),
        ("```{admonition} A title\n---\nname: no no\n---\nInside.\n```", ["A title", "Inside."]),
        ("- a\n\n  :::{figure} no.png\n  :name: no no\n\n  A caption.\n  :::", ["a", "A caption."]),
        ("::::{grid} 1\n:::{code-cell} py\nNo no.\n\nNo.\n:::\nInside.\n::::", ["Inside."]),
        (":::{toctree}\nno\n:::\n```{own}\nThis is not read.\n```\n:::mermaid\nno\n:::", []),
        (":::own\nno no no\n\nThis reads as prose.\n:::", ["This reads as prose."]),
        (":::{own} no\nno no no\n\nThis reads as prose.\n:::", ["This reads as prose."]),
        (
            ":::tip[A title]\nInside.\n:::\n::: warning Another one\n:::",
            ["A title", "Inside.", "Another one"],
        ),
        ('::: {.callout-tip title="A title"}\nInside.\n:::', ["A title", "Inside."]),
        ("/// note | A title\nInside.\n///", ["A title", "Inside."]),
        ('??? tip inline "A title"\n    Inside.', ["A title", "Inside."]),
        ("> [!tip] A title\n> Inside.", ["A title", "Inside."]),
        ("<div>\n~~~\nno\n\nNo no.\n~~~\n</div>\n\nAfter.", ["After."]),
        ("> <div>\n> ```\n>\n> No no.\n> ```\n> </div>", []),
        ("<div><pre>\nno\n\nNo no.\n</pre></div>\n\nSee <pre>no no</pre>.", ["See §."]),
        ("- ```\n  no\n  ```\n\n```{note}\nInside.\n```", ["Inside."]),
        ("One.\n\n---\nlayout: no no\n---\n\nTwo.", ["One.", "Two."]),
    ],
)
def test_fences_and_admonitions(blocks, text, expected):
    assert blocks("markdown", text) == expected


def test_a_panic_in_the_parser_is_an_error_of_the_document(blocks, monkeypatch):
    parser = Mock(**{"events_with_range.side_effect": BaseException("index out of bounds")})
    monkeypatch.setattr(markdown, "_PARSER", parser)
    with pytest.raises(DocumentError, match="parser failed"):
        blocks("markdown", "Text.")
