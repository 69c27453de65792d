"""The program that `lexing.py` starts. It imports nothing of ours, so that it starts quickly.

Each line of input is a request in JSON, and gets a line of JSON in reply. The program ends when
its input does, or when a request runs past its time.
"""

import faulthandler
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pygments.lexer import Lexer, bygroups, include, inherit
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Name, Operator, Other, Punctuation, String, Text

_Rules = dict[str, list[Any]]

_DIRECTIVES = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)

_QUOTED = r""""(?:[^"\\\n]|\\[\s\S])*+"?|'(?:[^'\\\n]|\\[\s\S])*+'?"""
_BLOCK_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
_RAW_STRING = r'(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|\Z)'
_C: _Rules = {
    # Without the search for functions, which is slow and here of no use.
    "root": [
        (_RAW_STRING, String),
        include("whitespace"),
        include("statements"),
        (r"[{};]", Punctuation),
    ],
    "macro": [
        (_RAW_STRING, String),
        (r""""(?:[^"\\\n]|\\[\s\S])*+"|'(?:[^'\\\n]|\\.)'|<[\w./]++>""", String),
        (r"[A-Za-z_]\w*+", Name),
        (_BLOCK_COMMENT, Comment),
        (r"//.*", Comment),
        (r"\\\n|[^\n]", Text),
        (r"\n", Text, "#pop"),
    ],
}
_EXPRESSION = ("braces", "slashstartsregex")
_JAVASCRIPT: _Rules = {
    # After an operand, an exclamation mark is TypeScript's, and no regular expression can follow.
    "root": [(_QUOTED, String), (r"(?<=[\w)\]])!(?!=)", Operator), inherit],
    "interp-inside": [(r"\{", Punctuation, _EXPRESSION), inherit],
    "braces": [(r"\{", Punctuation, _EXPRESSION), (r"\}", Punctuation, "#pop"), include("root")],
}
_JSX: _Rules = {
    **_JAVASCRIPT,
    # An element can start wherever a regular expression can. Type parameters look much like one.
    "slashstartsregex": [
        (
            r"<(?![A-Z]\w*+>\()(?=>|[A-Za-z_][\w.:-]*+(?:\s*+/?>|<|\s++(?!extends\b)[\w{/]))",
            Punctuation,
            ("#pop", "children", "tag"),
        ),
        inherit,
    ],
    "tag": [
        (rf"//[^\n]*|{_BLOCK_COMMENT}", Comment),
        (r""""[^"]*+"|'[^']*+'|<[^<>]*+>""", String),
        (r"\{", Punctuation, _EXPRESSION),
        (r"/>", Punctuation, "#pop:2"),
        (r">", Punctuation, "#pop"),
        (r"\w+", Name),
        (r"[\s\S]", Text),
    ],
    "children": [
        (r"[^<{]+", Other),
        (r"\{", Punctuation, _EXPRESSION),
        (r"</[^<>]*+>", Punctuation, "#pop"),
        (r"<", Punctuation, ("children", "tag")),
    ],
}
_BASH: _Rules = {
    "basic": [
        (r"<<<", Operator),
        # Only a line that holds nothing else ends a here-document. Of several, the last counts.
        (
            r"((?:<<(?:(?!<<).)*+)*?<<-?[ \t]*+['\"\\]?)((?<=['\"])[^'\"\n]++|[^\W\d][\w.-]*+)"
            r"(?!.*<<)((?:[^\n#]|(?<!\s)#)*+)(.*+)((?:\n(?!\t*+\2[)`]?$).*+)*+(?:\n\t*+\2)?)",
            bygroups(Operator, String, Text, Comment, String),
        ),
        (r"<<|(?<=[^\s;&|(])#", Operator),
        (r"(?<=\n)[ \t]*+(?!\d)[\w-]++(?=[ \t\n])", Name),
        inherit,
    ],
    # Within arithmetic, << is a shift.
    "root": [(r"\(\((?:[^()\n]|\([^()\n]*+\))*+\)\)", Text), inherit],
}
_TRIPLE_QUOTED = r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""'
_INTERPOLATED = r'"(?!"")(?:\\.|\$\{(?:[^{}"\n]|"[^"\n]*+"|\{[^{}\n]*+\})*+\}|[^"\\\n])*+"'
_NESTED_COMMENT = r"/\*(?:/\*[\s\S]*?\*/|[^*]|\*(?!/))*+(?:\*/)?"


def _first(pattern: str, kind: object) -> _Rules:
    """One rule, ahead of the lexer's own."""
    return {"root": [(pattern, kind), inherit]}


def _only(comments: str, strings: str) -> _Rules:
    """In place of all the lexer's rules."""
    return {"root": [(comments, Comment), (strings, String), (r"[\w-]+", Name), (r"\s|.", Text)]}


_AMENDMENTS: dict[str, _Rules] = {
    "basemake": _first(r"(?<![^\n])define\b[\s\S]*?\nendef\b", String),
    "bash": _BASH,
    "batch": _first(r"(?<![^\n])[ \t]*+::.*", Comment),
    "c": _C,
    "cpp": _C,
    # These serve Less and Sass too.
    "css": _only(rf"//.*|{_BLOCK_COMMENT}", rf"{_QUOTED}|url\([^()\"']*+\)"),
    "docker": _only(r"^[ \t]*+#.*", r"<<-?['\"]?(\w++).*+(?:\n(?!\t*+\1$).*+)*+\n\t*+\1$"),
    "elixir": _first(
        rf"(@(?:module|type)?doc +(?:~[sS])?)({_TRIPLE_QUOTED})", bygroups(Name, String.Doc)
    ),
    "graphql": _only(r"#.*", rf"{_TRIPLE_QUOTED}|{_QUOTED}"),
    "groovy": {"base": [(_INTERPOLATED, String), inherit]},
    # Many programs take what looks like a comment after a value for a part of that value.
    "ini": _only(r"^[ \t]*+[;#].*", _QUOTED),
    "javascript": _JAVASCRIPT,
    "jsx": _JSX,
    "julia": _first(rf'^(?="""\n){_TRIPLE_QUOTED}', String.Doc),
    "kotlin": _only(
        rf"//[^\n]*|{_NESTED_COMMENT}", rf'"""[\s\S]*?"""+|{_INTERPOLATED}|{_QUOTED}|`[^`\n]*+`'
    ),
    "ocaml": _first(r"\{([a-z_]*+)\|[\s\S]*?\|\1\}", String),
    "perl": _first(
        r"^__DATA__$[\s\S]*|^=[a-z][\s\S]*?(?:\n=cut\b|\Z)"
        r"|(?<![$@%])\b(?:(?:s|tr|y)#[^#\n]*+|m|q[qrwx]?)#[^#\n]*+#",
        Other,
    ),
    "powershell": _first(r"(?<=[\w/.-])#", Text),
    "r": _first(r"""[rR](["'])(-*+)[(\[{][\s\S]*?(?:[)\]}]\2\1|\Z)""", String),
    # A function's body is quoted with dollars as a string is, but it has comments. Hints to the
    # optimiser only look like comments.
    "sql": _first(
        r"\b(?:as|do)\s++\$\w*+\$|(\$\w*+\$)(?!\s*+(?:;|language\b))[\s\S]*?\1"
        r"|/\*[+!][\s\S]*?\*/|`[^`\n]*+`|\be'(?:[^'\\]|\\[\s\S])*+'",
        String,
    ),
    "swift": _first(r'(#++)(?:"""[\s\S]*?"""|".*?")\1', String),
    "vim": _first(r"=<<(?: ++(?:trim|eval))*+ *+(\S++).*+(?:\n(?![ \t]*+\1$).*+)*+", String),
}
"""Rules added to Pygments' lexers, where those take other text for a comment or miss one."""


@cache
def _lexer(name: str) -> Lexer:
    rules = _AMENDMENTS.get(name)
    base = find_lexer_class_by_name("javascript" if name == "jsx" else name)
    lexer: Lexer = (type(base.__name__, (base,), {"tokens": rules}) if rules else base)()
    return lexer


def _lex(lexer: Lexer, text: str) -> dict[str, object]:
    comments: list[list[int]] = []
    names = set()
    for start, kind, value in lexer.get_tokens_unprocessed(text + "\n"):
        if kind in Name and kind is not Name.Constant:
            names.add(value.strip().lstrip("$@%"))
        elif kind is String.Doc or (kind in Comment and kind not in _DIRECTIVES):
            end = min(start + len(value), len(text))
            if not text.startswith(value[: end - start], start):
                raise ValueError(f"it lost its place at character {start}")
            if comments and comments[-1][1] <= start and not text[comments[-1][1] : start].strip():
                comments[-1][1] = end
            else:
                comments.append([start, end])
    return {"comments": sorted(comments), "names": list(names)}


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Ends the process, even in the middle of a match. Windows can only count time on the clock."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(2 * seconds, exit=True)
    else:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        if sys.platform == "win32":
            faulthandler.cancel_dump_traceback_later()
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> None:
    for request in sys.stdin.buffer:
        name, text, seconds = json.loads(request)
        try:
            lexer = _lexer(name)
            with _time_limit(seconds):
                reply = _lex(lexer, text)
        except Exception as error:
            reply = {"error": repr(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
