import tomllib

import pytest
import yaml

SCRIPT = {"nite": "night", "its so": "it's so", "Note so": "Note: so"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "---\ntitle: One\n  line # no\nslug: no no\nLinkTitle: 'It''s so'\n---",
            ["One line", "It's so"],
        ),
        (
            "---\ndescription: >-\n  One\n  line.\n\n  Two.\ntags: [no no]\n---",
            ["One line.", "Two."],
        ),
        ('---\nsummary: "A \\"b\\" `c`"\nrun: |\n  title: no no\n---', ['A "b" §']),
        ("---\ntitle: kubectl\ndescription:\n  en: no no\nx:\n  title: no no\n---", []),
        ("---\ntitle: [no, no]\nabstract: *no\n---", []),
        (
            '+++\ntitle = "One"\nsummary = """\nTwo\nlines."""\n[a]\ntitle = "no no"\n+++',
            ["One", "Two lines."],
        ),
        ('{\n  "title": "In JSON",\n  "slug": "no no"\n}', ["In JSON"]),
        ("Title: At the top\nSlug: no no\n", ["At the top"]),
        ("---js\nconst no = no\n---", []),
    ],
)
@pytest.mark.parametrize("format", ["markdown", "mdx", "html", "asciidoc"])
def test_only_prose_fields_are_read(blocks, format, text, expected):
    assert blocks(format, f"{text}\nBody.") == [*expected, "Body."]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("title: At nite its so", "At night it's so"),
        ("title: 'At nite its so'", "At night it's so"),
        ('title: "Note so its so"', "Note: so it's so"),
        ("title: |-\n  Note so", "Note: so"),
        ("title: Note so at nite", "Note so at night"),
        ("title = 'At nite its so'", "At night its so"),
        ('title = "At nite its so"', "At night it's so"),
    ],
)
def test_a_fix_keeps_the_field_valid(fixed, field, expected):
    fence, load = ("+++", tomllib.loads) if " = " in field else ("---", yaml.safe_load)
    text = fixed("markdown", f"{fence}\n{field}\n{fence}\n", SCRIPT)
    assert load(text.split(fence)[1]) == {"title": expected}


@pytest.mark.parametrize(
    ("value", "script"), [("The [end", {"The [end": "[end"}), ("Ture", {"Ture": "True"})]
)
def test_an_unquoted_value_stays_a_string(fixed, value, script):
    text = f"---\ntitle: {value}\n---\n"
    assert fixed("markdown", text, script) == text
