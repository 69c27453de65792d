"""Typst: markup mode is prose, code mode is not, and each may hold the other."""

import re

from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.limits import limit_nesting
from gec_lsp.prose.lines import next_character
from gec_lsp.prose.source_map import MapBuilder, MappedText

_NAME = r"[^\W\d][\w-]*+"
_SHARED = (
    r"(?P<comment>(?<!:)//.*|/\*(?:[^*/]|\*(?!/)|/(?!\*)|/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/)*+\*/)"
    r"|(?P<listing>(?P<fence>`{3,}+)(?:(?:[^`]++|(?!(?P=fence))`++)*+(?P=fence)|(?:.+\n?)*+))"
    r"|(?P<word>`(?:[^`\n]|\n(?![ \t]*\n))*+`|\$(?:[^$\\\n]|\\.|\\?\n(?!\s*\n\w))*+\$|[`$].*)"
)
_MARKUP = re.compile(
    rf"{_SHARED}|(?P<par>\n[ \t]*+(?=\n))"
    r"|(?P<marker>(?:^|(?<=\[))[ \t]*+(?:=+|[-+/]|\d+\.)[ \t]+)|(?P<newline>\n)|(?P<indent>^[ \t]+)"
    r"|(?P<reference>https?://[^\s\[\]<>]*[\w/]|(?<!\w)@[\w:.-]*\w(?:\[[^\[\]]*\])?|\\u\{\w+\})"
    r"|(?P<markup> ?<[\w:.-]+>|(?<![^\W_])[*_]|[*_](?![^\W_])|-\?)"
    rf"|(?P<escape>\\\S)|(?P<shorthand>~|---?)|(?P<forced>\\)|#(?P<code>{_NAME}|(?=[({{\[\"\d]))|[\[\]]",
    re.MULTILINE,
)
_CODE = re.compile(
    rf"{_SHARED}|\"(?:[^\"\\\n]|\\.)*+\"|[(){{}}\[\];]|\n(?P<flush>(?=[ \t]*\n[^\s)}}\]/]))?"
)
_FIELD = re.compile(rf"\.{_NAME}")
_LITERAL = re.compile(r"\"[^\"\n]*\"?|[\d.]*\d\w*%?")
_LANGUAGE = re.compile(r"#set text\([^()]*\blang: *\"(\w+)\"")
_SHORTHANDS = {"~": " ", "--": "–", "---": "—"}
_STATEMENTS = frozenset(["let", "set", "show", "import", "include", "return"])
_CONTROL = frozenset(["if", "for", "while", "context"])
_STYLES = frozenset(
    ["emph", "strong", "text", "link", "underline", "overline", "highlight", "smallcaps", "box"]
)
_INVISIBLE = frozenset(["footnote", "h", "label", "metadata", "super", "sub", "index"])
_BLOCKS = frozenset(
    """align block figure table grid heading list enum terms pad place rect stack columns page v
    pagebreak parbreak linebreak colbreak line outline bibliography""".split()  # noqa: SIM905
)


def extract(source: MappedText, prose: Prose) -> None:
    _Reader(source, prose).content(0, nested=False)


class _Reader:
    """Methods that read a construct return the offset after it."""

    def __init__(self, source: MappedText, prose: Prose) -> None:
        self._source, self._text, self._prose = source, source.text, prose
        self._builder = MapBuilder(source)
        self._depth = 0
        self._marker = ""
        """What opened the current heading or list item."""

    def content(self, at: int, *, nested: bool = True) -> int:
        """Reads markup as blocks of its own, apart from any sentence that it stands in."""
        outer = self._builder, self._marker
        self._builder, self._marker = MapBuilder(self._source), ""
        at = self._markup(at, nested)
        self._end_block(fragment=nested)
        self._builder, self._marker = outer
        return at

    def _markup(self, at: int, nested: bool) -> int:
        self._depth += 1
        limit_nesting(self._depth)
        brackets = 0
        while token := _MARKUP.search(self._text, at):
            self._builder.copy(at, token.start())
            if token[0] == "]" and nested and not brackets:
                self._depth -= 1
                return token.end()
            brackets = max(0, brackets + (token[0] == "[") - (token[0] == "]"))
            at = self._token(token)
        self._builder.copy(at, len(self._text))
        self._depth -= 1
        return len(self._text)

    def _token(self, token: re.Match[str]) -> int:
        kind, (start, end) = token.lastgroup, token.span()
        if kind == "code":
            return self._embedded(token["code"], start, end)
        if kind == "comment":
            self._comment(token)
        elif kind in ("par", "marker") or (kind == "newline" and self._marker.startswith("=")):
            self._end_block()
            self._marker = token[0].strip()
        elif kind == "forced" and not next_character(self._text, end).islower():
            self._end_block(fragment=True)
        elif kind == "listing" and "\n" in token[0]:
            self._end_block()
            self._prose.interrupt()
        elif kind in ("word", "reference", "listing"):
            self._builder.placeholder(start, end)
            if token[0][:-1].rstrip().endswith(".") and token[0].startswith(("$ ", "$\n")):
                self._end_block()
        elif kind == "escape":
            self._builder.substitute(start, end, token[0][1])
        elif kind in ("newline", "shorthand"):
            self._builder.substitute(start, end, _SHORTHANDS.get(token[0], " "))
        elif kind is None:
            self._builder.copy(start, end)
        return end

    def _embedded(self, name: str, start: int, at: int) -> int:
        """Reads the expression after a hash."""
        if name in _STATEMENTS or name in _CONTROL:
            if language := _LANGUAGE.match(self._text, start):
                self._prose.language(self._source, start, len(self._text), is_english(language[1]))
            at = self._code(at, "\n")
            if name in _CONTROL and self._builder.last_character not in ".!?":
                self._builder.placeholder(start, at)
            return at
        if not name and (literal := _LITERAL.match(self._text, at)):
            at = literal.end()
        alone = not self._text[max(0, start - 80) : start].rpartition("\n")[2].strip()
        if name in _BLOCKS:
            self._end_block()
        printed = name in _BLOCKS or name in _INVISIBLE
        while True:
            opener = self._text[at : at + 1]
            if field := _FIELD.match(self._text, at):
                at = field.end()
            elif opener == "(" or (opener == "{" and at == start + 1):
                at = self._code(at + 1, ")" if opener == "(" else "}")
            elif opener == "[" and (name in _STYLES or not name):
                at, printed = self._markup(at + 1, nested=True), True
            elif opener == "[":
                at = self.content(at + 1)
            else:
                break
        alone = alone and self._text[at : at + 1] in "\n" and self._builder.last_character in ".!?:"
        if alone and not printed:
            self._end_block()
            self._prose.interrupt()
        elif not printed:
            self._builder.placeholder(start, at)
        return at + self._text.startswith(";", at)

    def _code(self, at: int, closer: str) -> int:
        """Passes over code, reading its content blocks. A line break as `closer` ends a statement.

        Unclosed code ends where a new paragraph begins at the margin.
        """
        depth = 0
        while token := _CODE.search(self._text, at):
            at, mark = token.end(), token[0]
            if token["comment"]:
                self._comment(token)
            elif mark == "[":
                at = self.content(at)
            elif token["flush"] is not None or (not depth and closer == "\n" and mark in "\n]"):
                return token.start()
            elif not depth and (mark == closer or (mark, closer) == (";", "\n")):
                return at
            else:
                depth = max(0, depth + (mark in "({") - (mark in ")}"))
        return len(self._text)

    def _comment(self, token: re.Match[str]) -> None:
        self._prose.comment(self._source, *token.span(), token[0].strip("/*"))

    def _end_block(self, *, fragment: bool = False) -> None:
        self._prose.add(self._builder.build(), fragment=fragment or bool(self._marker))
        self._marker = ""
