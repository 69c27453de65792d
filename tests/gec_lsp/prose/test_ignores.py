import pytest

SCRIPT = {"wun": "one", "tooh": "two", "thre": "three", "a owl": "an owl"}
COMMENTS = {
    "markdown": "<!-- {} -->",
    "mdx": "{{/* {} */}}",
    "quarto": "[//]: # ({})",
    "html": "<!-- {} -->",
    "latex": "% {}",
    "restructuredtext": ".. {}",
    "typst": "// {}",
    "asciidoc": "// {}",
    "gitcommit": "# {}",
    "plaintext": "{}",
}


@pytest.fixture
def reported(findings):
    return lambda format, text: [finding.text for finding in findings(format, text, SCRIPT)]


@pytest.mark.parametrize(("format", "comment"), COMMENTS.items())
def test_each_format_has_regions_and_lines(reported, format, comment):
    off, on, skip = (comment.format(f"gec-lsp: {x}") for x in ("off", "on", "ignore-next-line"))
    assert reported(format, f"Is wun.\n\n{off}\n\nIs tooh.\n\n{on}\n\nIs thre.") == ["wun", "thre"]
    assert reported(format, f"{skip}\r\nIs wun.\r\nIs tooh.") == ["tooh"]


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("gec-lsp: ignore-file", []),
        ("gec-lsp: ignore-file spelling", ["a owl"]),
        ("gec-lsp: off article, agreement -- a quotation", ["wun", "tooh"]),
        ("gec-lsp: offer", ["wun", "tooh", "a owl"]),
        ("ltex: enabled=false", ["wun"]),
        ("LTeX: language=de-DE", ["wun"]),
        ("LTeX: language=en-GB dictionary+=tooh", ["wun", "a owl"]),
        ("LTeX: rules-=EN_A_VS_AN", ["wun", "tooh"]),
        ("vale off", ["wun"]),
        ("vale Vale.Spelling = NO", ["wun", "a owl"]),
        ("vale House.Passive = NO", ["wun", "tooh", "a owl"]),
        ('vale Vale.Spelling["tooh"] = NO', ["wun", "a owl"]),
        ("cSpell:words tooh", ["wun", "a owl"]),
    ],
)
def test_directives(reported, comment, expected):
    assert reported("markdown", f"Is wun.\n\n<!-- {comment} -->\n\nIs tooh a owl?") == expected


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "<!-- harper:ignore --> Is wun.\n\nIs tooh."),
        ("markdown", "```\n<!-- gec-lsp: off -->\n```\nIs `<!-- vale off -->` tooh."),
        (
            "markdown",
            '[comment]: <> "LTeX: enabled=false"\n\nIs wun.\n<!-- LTeX: enabled=true -->\nIs tooh.',
        ),
        ("asciidoc", "pass:[<!-- vale off -->]\nIs wun.\npass:[<!-- vale on -->]\nIs tooh."),
        ("latex", "\\selectlanguage{french}Is wun. \\selectlanguage{british}Is tooh."),
        ("restructuredtext", ".. gec-lsp: ignore-next-line\n\nIs wun.\nIs tooh."),
        ("python", "# Is wun.\n# spellchecker: ignore\n\n# Is tooh."),
        ("python", "# gec-lsp: ignore-next-line\n# Is wun.\n# Is tooh."),
        ("c", "/* gec-lsp: off */\n// Is wun.\n// gec-lsp: on\n// Is tooh."),
    ],
)
def test_the_reach_of_a_directive(reported, format, text):
    assert reported(format, text) == ["tooh"]


def test_front_matter_declares_the_language(reported):
    assert reported("markdown", "---\nlang: nl\n---\nIs wun.") == []
    assert reported("markdown", "---\nlang: en-AU\n---\nIs wun.") == ["wun"]
