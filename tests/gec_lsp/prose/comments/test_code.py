import pytest

from gec_lsp.prose.formats import extract


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        (
            "python",
            "# One\n# line.\nx = '# no'  # It trails\n# Next.",
            ["One line.", "It trails", "Next."],
        ),
        ("python", 'def f():\n    r"""Is \\d."""\n    x = """Not this."""', ["Is \\d."]),
        ("python", '"""Ends in \\n, it\\\'s so."""\nf"""No {x}."""', ["Ends in §, it's so."]),
        (
            "python",
            "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\nx  # noqa: E1\n# type: ignore",
            [],
        ),
        ("python", "'It cant hold an apostrophe.'", []),
        ("python", "def f(:\n    # Still read.\n", ["Still read."]),
        ("javascript", "const a = <p>// it's text</p>; /* Real one. */", ["Real one."]),
        ("typescript", "let a = <T>b; // Cast it.\n// @ts-ignore why not", ["Cast it."]),
        ("typescriptreact", "const a = <p>{/* In JSX. */}</p>;", ["In JSX."]),
        ("rust", '//! Crate.\n/// Item [`A`].\nfn f<\'a>() { r#"// no"#; }', ["Crate.", "Item §."]),
        (
            "rust",
            "/// # Panics\n/// If full.\n/// ```\n/// a b\n/// ```\nfn f() {}",
            ["Panics", "If full."],
        ),
        ("go", "// parse reads it:\n//\n//\tsome code\nfunc parse() {}", ["§ reads it:"]),
        ("c", "/*********\n * In a  *\n * box.  *\n *********/", ["In a box."]),
        (
            "c",
            "#define N 4 /* The size. */\n#define M 5 // The rest.\n",
            ["The size.", "The rest."],
        ),
        ("cpp", 'auto s = R"(// no)"; ///< A member.', ["A member."]),
        ("java", "/** Gets a {@link\n * B}. <p>\n * <pre>\n * a b\n * </pre> */", ["Gets a §."]),
        (
            "lua",
            "--- Adds.\n---@param n integer? How many.\n---@class Foo bar\nx = 1",
            ["Adds.", "How many."],
        ),
        ("shellscript", "echo a#b ${c#d} # Real one.", ["Real one."]),
    ],
)
def test_comments_are_found(blocks, format, text, expected):
    assert blocks(format, text) == expected


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("Args:\n    n (int): How\n        many.\n    *rest: Others.", ["How many.", "Others."]),
        ("Returns:\n    list[int]: The sizes.", ["The sizes."]),
        (
            "Parameters\n----------\nn : int, optional\n    How many.\nm\n    More.",
            ["How many.", "More."],
        ),
        ("Examples\n--------\nsome code\n\nNotes\n-----\nSlow.", ["Slow."]),
        (":param int n: How many.\n:rtype: list of str", ["How many."]),
        ("Use it so::\n\n    some code\n\n.. note:: Or not.", ["Use it so:", "Or not."]),
        (">>> f()\nsome output\n\nText.", ["Text."]),
        (
            "@param {{a: B}} [n=1] - How many.\n@example\nsome code\n@throws Oops if full",
            ["How many.", "if full"],
        ),
        ("\\brief Fills \\p buf.\n@author Jo Doe\n@code\na b\n@endcode", ["Fills §."]),
        ("TODO(jo): sort it", ["sort it"]),
        ("It is *not* set if a == b or *p is 'x y'.", ["It is not set if § or § is §."]),
        ("Open the file\nClose the file", ["Open the file", "Close the file"]),
    ],
)
def test_conventions_inside_comments(blocks, comment, expected):
    text = "".join(f"# {line}\n" for line in comment.split("\n"))
    assert blocks("python", text) == expected


@pytest.mark.parametrize(
    "code",
    [
        "total = total + one",
        "unsigned int count;",
        "print(first, second)",
        "if (ready) {",
        "for key in table:",
        "import os",
        "from a import b",
        "});",
        "return items[0]",
        "tar -x archive",
    ],
)
def test_commented_out_code_is_not_prose(blocks, code):
    assert blocks("c", f"// Before.\n// {code}\n// After.\n") == ["Before.", "After."]


@pytest.mark.parametrize(
    "prose", ["return the first one", "if it fails, try again", "We wait for the lock; then we go;"]
)
def test_prose_that_resembles_code_is_read(blocks, prose):
    assert blocks("c", f"// {prose}\n") == [prose]


def test_only_a_written_out_paragraph_is_held_to_full_sentences(blocks):
    text = "# Short one.\n\n# This one goes on\n# for two lines.\n"
    expected = ["¬Short one.", "This one goes on for two lines."]
    assert blocks("python", text, fragments=True) == expected


def test_a_name_in_the_code_is_not_a_misspelling(findings):
    text = "# The bufr is a strng.\nbufr = 'strng'\n"
    script = {"bufr": "buffer", "strng": "string"}
    assert [finding.text for finding in findings("python", text, script)] == ["strng"]


def test_only_blocks_of_source_code_are_marked_as_comments():
    code = extract('# One remark.\ndef f():\n    """Another remark."""\n', "python")
    assert [block.comment for block in code.blocks] == [True, True]
    for format in ("markdown", "gitcommit"):
        assert [block.comment for block in extract("Some words.\n", format).blocks] == [False]
