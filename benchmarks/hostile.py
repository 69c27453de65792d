"""Searches for documents that take an extractor more than linear time.

python benchmarks/hostile.py [--tries N] [--seed N] [--length N] [FORMAT...]

Each try repeats a few random pieces of markup. If four times the length takes over nine times as
long, the pieces are printed, and the exit code is 1.
"""

import argparse
import random
import sys
import time
from contextlib import suppress

from gec_lsp.prose import FORMATS, DocumentError
from gec_lsp.prose.comments.languages import LANGUAGES
from gec_lsp.prose.formats import extract

NOTICEABLE_S = 0.1
COMMON = [*"\\{}[]()<>$`*_#%&|\"'=:-/@~^+!.,; \t\n", " ", "\n", "\n\n", "a", "a ", "Word ", "1"]
# Pieces that mean something in a family of formats. The first ones may open the document.
MARKDOWN = (
    "---\ntitle: ¦```¦:::¦```{note}\n¦:::{code}\n¦:::{x}\n¦<div>¦<pre>¦<!--¦{{¦{%¦$$¦> ¦- ¦]("
)
MARKDOWN += '¦[^¦!!! a "¦<code>\n¦\\begin{a}¦{% code %}¦---\n¦a: b\n¦&a;¦<A ¦import '
COMMENT = '# ¦"""¦/*¦*/¦# a¦# @param ¦Args:\n¦# Example:\n¦# ```\n¦# .. ¦def a(¦f"¦<c>¦# - ¦a = '
PIECES = {
    "markdown": MARKDOWN,
    "mdx": MARKDOWN,
    "quarto": MARKDOWN,
    "latex": "\\begin{document}¦\\begin{a}¦\\end{a}¦\\begin{verbatim}¦\\begin{align}¦\\a¦\\emph{"
    "¦\\[¦\\(¦\\title"
    "¦\\verb¦\\iffalse ¦\\def\\a¦\\newenvironment{a}¦\\selectlanguage{a}¦\\\\¦\\mint[",
    "bibtex": '@a{k,title={¦@a{¦title=¦@a{k,title="¦@string{',
    "restructuredtext": ".. note:: ¦.. a::\n¦+---+\n¦| a |\n¦== ==\n¦::\n¦  ¦:a:¦``¦- ¦.. ¦===\n",
    "typst": '#let a = ¦#a¦#if ¦#context ¦#text(¦#set text(¦/*¦```¦#[¦else ¦= ¦\\"',
    "asciidoc": '[cols="1,m"]\n|===\n¦|===\n¦----\n¦[a]\n¦--\n¦a::¦<<¦link:¦footnote:[¦++¦((¦* ',
    "org": "* ¦#+begin_a\n¦#+end_a\n¦:a:\n¦[[¦[fn::¦src_a¦- ¦ =a¦ *a¦@@a:¦\\(¦ :a:¦<<",
    "html": '<p>¦<a ¦<b>¦</b>¦<li>¦<!--¦{{¦{%¦{#¦<?¦<script>¦```\n¦&a;¦<a b="¦<p lang=fr>',
    "plaintext": "> ¦```¦- ¦Key: ¦http://¦a(",
    "gitcommit": "a: ¦# ¦Key: ¦- ¦a(",
}


def seconds(format: str, opening: str, unit: str, length: int) -> float:
    """A lexer's time is not counted. It has a process and a limit of its own."""
    text = opening + unit * (length // len(unit))
    start = time.process_time()
    with suppress(DocumentError):
        extract(text, format)
    return time.process_time() - start


def search(format: str, tries: int, length: int, rng: random.Random) -> int:
    own = PIECES.get(format, COMMENT).split("¦")
    found = 0
    for _ in range(tries):
        opening = rng.choice(["", "a", own[0], rng.choice(own)])
        unit = "".join(rng.choice(rng.choice([COMMON, own])) for _ in range(rng.randint(1, 3)))
        if (long := seconds(format, opening, unit, length)) < NOTICEABLE_S:
            continue
        short = seconds(format, opening, unit, length // 4)
        if long > 9 * short and seconds(format, opening, unit, length) > 9 * short:
            print(f"{format}: {opening!r} + {unit!r} * n: {short:.2f} s, then {long:.2f} s")
            found += 1
    return found


def main() -> int:
    own_parsers = [f for f in FORMATS if f == "python" or f not in (*LANGUAGES, "jupyter")]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("formats", nargs="*", metavar="FORMAT", default=own_parsers)
    parser.add_argument("--tries", type=int, default=300, help="for each format")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", type=int, default=30_000, help="in characters")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    found = sum(
        search(format, arguments.tries, arguments.length, rng) for format in arguments.formats
    )
    print(f"{found} of {arguments.tries * len(arguments.formats)} tries were slower than linear.")
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main())
