"""Finds the comments and docstrings of Python.

Unlike `tokenize`, this goes on after a syntax error, and reads every version of the language
alike. Unlike Pygments' lexer, it tells a docstring from an argument that starts a line.
"""

import re

from engine import Span
from gec_lsp.prose.comments.lexing import Lexed

_FIELD = r"\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"
_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r"|(?P<prefix>\b[rRuUbBfFtT]{1,2})?(?P<string>(?P<triple>\"\"\"|''')"
    r"(?:[^\\\"']++|\\(?s:.)|(?!(?P=triple))[\"'])*+(?P<closed>(?P=triple))?"
    # The fields of an f-string may hold its own kind of quotation mark.
    rf"|(?<=[fF])(?P<outer>[\"'])(?:\\.|\{{\{{|{_FIELD}|(?!(?P=outer))[^\\{{\n])*+(?P=outer)"
    r"|(?P<quote>[\"'])(?:\\(?s:.)|(?!(?P=quote))[^\\\n])*+(?P=quote)?)"
    r"|\b(?:def|class)[ \t]+(?P<defined>\w+)|(?P<name>\w+)|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<statement>(?<!\\)\n)"
)
_END_OF_STATEMENT = re.compile(r"[ \t]*+(?:[\n#]|\Z)")
# Parser generators in the manner of PLY take these functions' docstrings as rules.
_GRAMMAR_FUNCTION = re.compile(r"[dpt]_\w+")
_PRODUCTION = re.compile(r"[\"']++\s*+[a-z_]\w*+\s++:\s")
_SENTENCE = re.compile(r"[\"']++\s*+[A-Z][a-z]*+ [a-z]")


def lex_python(text: str) -> Lexed:
    comments, names = [], set()
    depth, statement, in_rule = 0, 0, False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "name":
            names.add(token[0])
        elif kind == "statement":
            statement = statement if depth else token.end()
        elif kind in ("open", "close"):
            depth = max(0, depth + (1 if kind == "open" else -1))
        elif kind == "comment":
            comments.append(Span(*token.span()))
        elif kind == "defined":
            # No bracket is open here, even if one above is yet to be closed.
            depth, statement = 0, token.start()
            in_rule = bool(_GRAMMAR_FUNCTION.fullmatch(token[kind]))
            names.add(token[kind])
        elif not depth and _is_docstring(token, statement):
            string = token["string"]
            if not (_PRODUCTION.match(string) or (in_rule and not _SENTENCE.match(string))):
                comments.append(Span(*token.span()))
            in_rule = False
    return Lexed(comments, frozenset(names))


def _is_docstring(string: re.Match[str], statement: int) -> bool:
    """Whether it is a whole statement of plain text. The current one starts at `statement`."""
    text = string.string
    if (string["prefix"] or "r") not in "rRuU" or not _END_OF_STATEMENT.match(text, string.end()):
        return False
    if not (string["closed"] or (string["quote"] == '"' and string["string"][1:].endswith('"'))):
        return False
    before = text[statement : string.start()].strip()
    return not before or (before.startswith(("def", "class")) and before.endswith(":"))
