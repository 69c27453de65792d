"""Seeded random documents in every format, whole and broken.

For a longer run, set GEC_LSP_FUZZ to how many times as many documents to try.
"""

import json
import os
import random
import re

import pytest

from engine import Edit, Span, apply_edits
from gec_lsp.prose import FORMATS, DocumentError
from gec_lsp.prose.comments.languages import CLOSERS, LANGUAGES
from gec_lsp.prose.formats import extract
from gec_lsp.prose.safe_edits import document_edits

FACTOR = int(os.environ.get("GEC_LSP_FUZZ", "1"))
WORDS = ["amber", "brook", "cedar", "dune", "élan", "fjord", "grove", "heath", "isle", "𝔧ade"]
# Each format's blocks and inline markup. @ stands for some words, and ¶ for a line wrap.
MARKDOWN = (
    ["@", "# @", "- @", "> @", "|@|\n|-|\n|@|", "```\nx\n```", "<p>@</p>"],
    ["*@*", "**@**", "[@](u)", "`x`", "$x$", "&amp;", "<b>@</b>"],
)
COMMENT_MARKUP = ["`x`", "*@*", "[@](u)"]
SLASHES = (["// @¶// @", "/* @¶ * @ */", "f(); // @", '/** @ */ f("// x");'], COMMENT_MARKUP)
GRAMMARS = {
    "plaintext": (["@¶@", "- @", "> @¶> @"], ["`x`", "*@*"]),
    "markdown": ([*MARKDOWN[0], "> @¶> @"], MARKDOWN[1]),
    "quarto": (["@¶@", "::: x\n@\n:::"], ["[@]{.c}", "[-]", *MARKDOWN[1]]),
    "mdx": (["@¶@", "<A b={1}>\n    @¶    @\n</A>"], ["{x}", "<B>@</B>", "*@*"]),
    "latex": (
        ["@¶@", "\\section{@}", "@ % x¶@", "\\begin{itemize}\\item @\\end{itemize}"],
        ["\\emph{@}", "$x$", "\\cite{x}", "caf\\'e", "{\\em @}", "see~\\ref{x}"],
    ),
    "restructuredtext": (
        ["@¶@", "- @¶  @", ".. note:: @", "@::\n\n  x"],
        ["*@*", "``x``", "`@ <u>`_"],
    ),
    "typst": (["@¶@", "= @", "- @", "#block[@]"], ["*@*", "$x$", "#emph[@]", "#f(1)"]),
    "asciidoc": (["@¶@", "== @", "* @", "----\nx\n----"], ["*@*", "`x`", "link:u[@]", "{x}"]),
    "html": (["<p>@¶@</p>", "<li>@</li>", "<pre>x</pre>"], ["<b>@</b>", "<code>x</code>", "&lt;"]),
    "org": (
        ["@¶@", "* @", "- @¶  @", "| @ | @ |", "#+begin_quote\n@\n#+end_quote", "#+title: @"],
        ["*@*", "/@/", "=x=", "[[u][@]]", "$x$"],
    ),
    "bibtex": (["§a{k, title = {@¶@}}", '§a{k,\n year = 1,\n abstract = "@"}'], ["{@}", "$x$"]),
    "jupyter": MARKDOWN,
    "c": SLASHES,
    "javascript": ([*SLASHES[0], "f(<a b={1}>it's {/* @ */}</a>);"], COMMENT_MARKUP),
    "gitcommit": (["@¶@", "- @", "# x"], COMMENT_MARKUP),
    "python": (["# @¶# @", 'def f():\n    """@¶    @"""', "x = 1  # @"], COMMENT_MARKUP),
    "lua": (["-- @¶-- @", "--[[ @¶@ ]]", "x = 1 -- @"], COMMENT_MARKUP),
    "shellscript": (["# @¶# @", "echo '#' # @"], COMMENT_MARKUP),
}
DEBRIS = [*"\\{}[]()<>$`*_#%&|\"'=:-/@~^ \t\n\r\0\ud800\ufeff\u2028🙂", "\n\n", "```", "<!--", "/*"]
DEBRIS += [":::", "\n---\n", "\\begin{x}", "\\end{x}", '"""', "\n.. ", "\n|===\n", "</", "<<A\n"]


def rounds(format, usual):
    """Most languages differ only in their lexer, so a few documents do for each."""
    return FACTOR * (usual if format in GRAMMARS else usual // 10)


def grammar(format):
    if format in GRAMMARS:
        return GRAMMARS[format]
    marks = [mark for mark in LANGUAGES[format].marks.split() if mark not in ('"""', "'''")]
    layouts = [f"{m}\n@\n{CLOSERS[m]}" if m in CLOSERS else f"{m} @¶{m} @" for m in marks]
    around = {"php": "<?php\n{}\n?>", "vue": "<script>\n{}\n</script>"}
    around = around.get("vue" if format == "svelte" else format, "{}")
    return [each if "<!" in each else around.format(each) for each in layouts], COMMENT_MARKUP


def document(rng, format):
    layouts, inline = grammar(format)

    def words(_):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 2)))

    def phrase(_):
        parts = [re.sub("@", words, rng.choice(["@", *inline])) for _ in range(rng.randint(1, 3))]
        return " ".join([words(_), *parts, words(_)])

    text = "\n\n".join(re.sub("@", phrase, rng.choice(layouts)) for _ in range(4)) + "\n"
    text = text.replace("¶", "\n").replace("§", "@")
    if format == "jupyter":
        source = rng.choice([text, text.splitlines(keepends=True)])
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": source}]}, indent=1)
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return rng.choice(["", "\ufeff"]) + text


def broken(rng, text):
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(DEBRIS) + text[at + rng.choice([0, 0, 1, 9]) :]
    return text[: rng.choice([None, rng.randrange(len(text))])]


def literal_offset(mapped, offset):
    """Where a character stands in the document, or None if it only stands for something."""
    while mapped.source:
        run = mapped.run_at(offset)
        if not run.literal:
            return None
        mapped, offset = mapped.source, run.source_start + offset - run.start
    return offset


def random_edit(rng, text):
    start, end = rng.choice([word.span() for word in re.finditer(r"\w+", text)])
    return rng.choice(
        [
            Edit(Span(start, end), "knoll"),
            Edit(Span(end, end), "s", "previous"),
            Edit(Span(end, end), ",", "previous"),
            Edit(Span(start, start), "the ", "next"),
            Edit(Span(start, end + (text[end : end + 1] == " ")), ""),
            Edit(Span(start - (text[start - 1 : start] == " "), end), ""),
        ]
    )


def carried(content, edit):
    return document_edits(content, [edit], Span(0, len(content.text)))


@pytest.mark.parametrize("format", FORMATS)
def test_prose_maps_back_to_itself_and_fixes_stay_inside_it(format):
    rng = random.Random(format)
    for _ in range(rounds(format, 60)):
        text = broken(rng, document(rng, format))
        seen = set()
        try:
            blocks = extract(text, format).blocks
        except DocumentError as error:
            assert "notebook" in str(error), text
            continue
        for block in blocks:
            content, prose = block.content, set()
            for offset, character in enumerate(content.text):
                span = content.document_span(Span(offset, offset + 1))
                assert 0 <= span.start < span.end <= len(text), text
                if (at := literal_offset(content, offset)) is not None:
                    assert (span, text[at]) == ((at, at + 1), character), text
                    prose.add(at)
            assert not prose & seen, text
            seen |= prose
            if re.search(r"\w", content.text):
                for edit in carried(content, random_edit(rng, content.text)) or []:
                    assert prose.issuperset(range(*edit.span)), text


@pytest.mark.parametrize("format", FORMATS)
def test_a_fixed_document_reads_as_the_corrected_prose(format):
    """So no fix has made, broken or emptied any markup."""
    rng, made = random.Random(format), 0
    for _ in range(rounds(format, 150)):
        text = document(rng, format)
        contents = [block.content for block in extract(text, format).blocks]
        if not contents:
            continue
        chosen = rng.choice(contents)
        edit = random_edit(rng, chosen.text)
        if edits := carried(chosen, edit):
            made += 1
            expected = [apply_edits(c.text, [edit] * (c is chosen)).split() for c in contents]
            after = extract(apply_edits(text, edits), format).blocks
            assert [block.content.text.split() for block in after] == expected, (text, edits)
    assert made > rounds(format, 150) // 2
