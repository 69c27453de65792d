"""Rewrites what site generators, Pandoc, Quarto and MDX add to Markdown as plain CommonMark."""

import re
from collections.abc import Iterator

from engine import PLACEHOLDER
from gec_lsp.prose.markup.html import BOUNDARIES, CODE_ELEMENTS, TEMPLATE_LISTING, TEMPLATE_TAG
from gec_lsp.prose.markup.markdown_fences import FENCE_PREFIX
from gec_lsp.prose.source_map import MappedText

NOTE_TARGET = "^"
"""An inline footnote becomes a link to this."""

_CODE = (
    FENCE_PREFIX + r"(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*"
    r"(?:\n(?![ \t>]*+(?P=fence)[`~ \t]*+$).*)*+(?:\n.*)?"
    r"|(?P<ticks>(?<!`)`++)(?:[^`\n]|\n(?![ \t]*(?:\n|```))"
    r"|(?!(?P=ticks)(?!`))`++){1,2000}+(?P=ticks)"
)
_IN_PARAGRAPH = r"(?:[^\\\n]|\n(?![ \t]*\n)|\\[^()\[\]])*+"
# A group's name is its key in _REWRITES. Code comes first, so that nothing in it is rewritten.
_EXTENSIONS = re.compile(
    r"(?=[`~\\$\[\]{^:!?=+|<]|^)(?:"
    + "|".join(
        [
            rf"(?P<kept>{_CODE}|\\[\\`${{])",
            r"^\[(?:comment|//)\]:[ \t]*(?:<>|#)[ \t]*[\"'(](?P<comment>.*)[\"')][ \t]*$",
            rf"(?P<display>{TEMPLATE_LISTING})",
            r"(?P<listing><(?P<element>pre|script|style|textarea|code(?=[^<>]*+>[ \t]*+\n))\b"
            r"(?:(?!<(?P=element)\b)(?s:.))*?</(?P=element)>)",
            # Pandoc and slide decks allow settings anywhere. Without a capital it is no heading.
            r"(?<=\n\n)(?P<settings>---\n(?:[a-z][\w-]*+:(?:[ \t].*+)?\n(?:(?:[ \t]|- ).*+\n)*+)++"
            r"(?:---|\.\.\.))$",
            rf"^[ \t]*+(?P<line>(?:{TEMPLATE_TAG})|\{{[:.#].*\}}|\([\w.-]+\)="
            r"|\[\[?_?TOC_?\]\]?"
            r"|\*\[.+\]:.*|\+[-=+:]{3,}|--8<--.*|import .+ from [\"'].+[\"'];?)[ \t]*$",
            r"^[ \t]*+(?P<titled>(?:!!!|\?\?\?\+?) ++[\w -]*+\")(?P<title>.+)\"[ \t]*+$",
            r"^[ \t]*+(?P<admonition>(?:!!!|\?\?\?\+?|===) +[\w\"].*)",
            r"(?<=> )(?P<callout>\[!\w+\][+-]? ++)(?=\S)",
            r"(?P<word>\$\$(?:[^$`\n]|\$(?!\$)|\n(?![ \t]*\n[A-Z][a-z]+ [a-z]+ )){1,5000}+\$\$"
            rf"|\\\({_IN_PARAGRAPH}\\\)"
            rf"|\\\[{_IN_PARAGRAPH}\\\]|{TEMPLATE_TAG}"
            r"|\[[^\[\]\n@]{0,40}(?<!\w)@\w[^\[\]]*\](?![(\[])"
            r"|\\begin\{(?P<environment>[\w*]+)\}"
            r"(?:(?!\\begin\{(?P=environment)\})(?s:.)){0,5000}?\\end\{(?P=environment)\}"
            r"|\\[A-Za-z]+(?:\{[^{}\n]*\})+)",
            r"(?<=\])(?P<target>\[[^\[\]\n^][^\[\]\n]*\]|\{[.#:][^{}\n]*\})",
            r"\^\[(?P<note>[^\[\]]+)\]",
            r"(?P<markup>(?<=\S)\[\^[^\[\]\s]+\]|\[\^[^\[\]\s]+\](?!:)|(?<=> )\[!\w+\][+-]?"
            r"|\{[\w:-]+\}(?=`)|\{(?:[.#:]|[\w-]+=)[^{}\n]*\})",
        ]
    )
    + ")",
    re.MULTILINE,
)
_REWRITES = {
    "display": PLACEHOLDER,
    "listing": "<pre></pre>",
    "settings": "***",
    "callout": "# ",
    "line": "",
    # Its body is indented as a list item's is.
    "admonition": "-   ***",
    "word": PLACEHOLDER,
    "target": "()",
    "markup": "",
}
_JSX = re.compile(
    rf"(?P<kept>{_CODE}|\\.|\$\$[^$`]+\$\$|\$[^$`\n]+\$)"
    r"|\{\s*/\*(?P<comment>(?:[^*]|\*(?!/))*+)\*/\s*\}"
    r"|^(?P<module>import|export) (?=.*(?:[={\"']|default\b|function\b))"
    r"|(?P<tag></?(?:[A-Za-z][\w.-]*+(?=[\s/>])|(?=>)))|\{",
    re.MULTILINE,
)
_SCRIPT = re.compile(
    r"""\\.|(?<!\w)(?:"[^"\n]*"|'[^'\n]*')|`[^`]*`|[{}()\[\]>]"""
    r"|\n(?=[ \t]*\n(?P<flush>[^\s})\]<])?)"
)
_CODE_COMPONENT = re.compile(r"\w*CodeBlock|\w*Highlighter|Mermaid|BlockMath")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")


def without_extensions(source: MappedText) -> MappedText:
    return source.replacing(_extensions(source.text))


def without_jsx(source: MappedText) -> MappedText:
    """Removes MDX's imports, exports, tags and expressions, and keeps the text between tags."""
    return source.replacing(_jsx(source.text))


def _extensions(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _EXTENSIONS.finditer(text):
        kind = match.lastgroup or ""
        if kind == "comment":
            yield *match.span(), f"<!-- {match[kind]} -->"
        elif kind == "title":
            yield *match.span("titled"), "-   # "
            yield match.end(kind), match.end(), ""
        elif kind == "note":
            yield match.start(), match.start() + 1, ""
            yield match.end() - 1, match.end(), f"]({NOTE_TARGET})"
        elif kind != "kept":
            yield *match.span(kind), _REWRITES[kind]


def _jsx(text: str) -> Iterator[tuple[int, int, str]]:
    end = 0
    while match := _JSX.search(text, end):
        start, end = match.span()
        if match["comment"] is not None:
            yield start, end, f"<!-- {' '.join(match['comment'].split())} -->"
        elif match["module"]:
            end = _end_of_script(text, end, "\n")
            yield start, end, ""
        elif match["tag"]:
            end = _end_of_script(text, end, ">")
            yield start, end, _tag_stand_in(text, start, end, match["tag"].lstrip("</"))
        elif not match["kept"]:
            end = _end_of_script(text, end, "}")
            yield start, end, "" if text.startswith("{#", start) else PLACEHOLDER


def _tag_stand_in(text: str, start: int, end: int, name: str) -> str:
    before = text[max(0, start - 80) : start].rpartition("\n")[2]
    name = "pre" if _CODE_COMPONENT.fullmatch(name) else name
    empty = text.endswith("/>", start, end)
    if name.lower() == "br" or (name.lower() in CODE_ELEMENTS | {"pre"} and not empty):
        return f"</{name}>" if text.startswith("</", start) else f"<{name}>"
    if not before.strip() and _REST_OF_LINE.match(text, end):
        return ""
    if name in BOUNDARIES:
        # At the start of a line it would open an HTML block, in which Markdown is not read.
        return "<p>" if before.strip() else ""
    return PLACEHOLDER if empty else ""


def _end_of_script(text: str, start: int, closer: str) -> int:
    """Where `closer` stands outside brackets and strings; "\\n" is a paragraph's end.

    Unclosed code ends where a new paragraph begins at the margin.
    """
    depth = 0
    for token in _SCRIPT.finditer(text, start):
        if token["flush"] or (token[0] == "\n" and depth == 0):
            return token.start()
        if token[0] == closer and depth == 0:
            return token.end()
        if token[0] in "{([":
            depth += 1
        elif token[0] in "})]":
            depth = max(0, depth - 1)
    return len(text)
