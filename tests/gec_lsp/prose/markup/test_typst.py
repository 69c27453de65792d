import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("= Aims <a>\nA *bold* _plan_ for @b.", ["¬Aims", "A bold plan for §."]),
        ("- one\n  item\n+ two\n\nFull.", ["¬one item", "¬two", "Full."]),
        ("Go to https://a.example/b // why\nor /* a /* b */ c */ stay.", ["Go to § or stay."]),
        ('A #emph[fine] #link("u")[page] by #me.name.', ["A fine page by §."]),
        ('#set text(\n  font: "A ) B",\n)\n#import "x": y\nBody.', ["Body."]),
        ("#let f(x) = {\n  let y = x\n\n  y\n}\nBody.", ["Body."]),
        ('#figure(image("a"), caption: [A [big] map])', ["¬A [big] map"]),
        ("#if x [Yes] else [No]", ["¬Yes", "¬No"]),
        ("```py\nx y\n```\nIt costs \\$5.", ["It costs $5."]),
        ("#table(columns: 2,\n\nStill read.", ["Still read."]),
        ("Open $x +\n\nNext $y$ one.", ["Open §", "Next § one."]),
    ],
)
def test_typst(blocks, text, expected):
    assert blocks("typst", text, fragments=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        '#[#set text(size: f(1), lang: "fr")\nnuit] nite',
        '#{ set text(lang: "fr"); [nuit] } nite',
        '#let f = { set text(lang: "fr"); [nuit] }\nnite',
        '#set text(lang: "fr")\nnuit #[#set text(lang: "en")\nnite] nuit',
        '#text(lang: "fr")[nuit] nite',
        '#show raw: set text(lang: "fr")\nnite',
        "On #context here().page() nite #context [nite] #context { nuit } nite",
        "#if a == (b, [nite]) [nite] else if nuit { nuit } else [nite] nite",
        "#for nuit in b [nite] nite",
        '#let a = "b\n\nnuit ] \\" nuit"\n#"a\nnuit" #raw("a\n\nnuit") nite',
    ],
)
def test_code_and_languages_end_where_typst_ends_them(fixed, text):
    assert fixed("typst", text, {"nite": "night", "nuit": "nut"}) == text.replace("nite", "night")
