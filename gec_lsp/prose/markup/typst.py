"""Typst: markup mode is prose, code mode is not, and each may hold the other."""

import re

from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.limits import limit_nesting
from gec_lsp.prose.lines import next_character
from gec_lsp.prose.source_map import MapBuilder, MappedText

_NAME = r"[^\W\d][\w-]*+"
_STRING = r"\"(?:[^\"\\]++|\\(?s:.))*+\""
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
    rf"{_SHARED}|{_STRING}|\\.|(?P<language>\bset text\()|[(){{}}\[\];]"
    r"|\n(?P<flush>(?=[ \t]*\n[^\sa-z\"()}\[\]/.]))?"
)
_FIELD = re.compile(rf"\.{_NAME}")
_LITERAL = re.compile(rf"{_STRING}|\".*|[\d.]*\d\w*%?")
_OPERAND = re.compile(rf"[ \t]*+({_NAME}|(?=[({{\[]))")
_ELSE = re.compile(r"\s*+else\b")
_LANGUAGE = re.compile(r"(?:[^()\[\]]|\([^()]*+\)){0,500}?\blang: *\"(\w+)\"")
_SHORTHANDS = {"~": " ", "--": "–", "---": "—"}
_STATEMENTS = frozenset(["let", "set", "show", "import", "include", "return"])
_CONTROL = frozenset(["if", "for", "while"])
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
        self._switches: list[tuple[int, bool | None]] = []
        """Where each `set` rule in force declares a language, and whether that is English."""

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
        brackets, outer, end = 0, len(self._switches), len(self._text)
        while token := _MARKUP.search(self._text, at):
            self._builder.copy(at, token.start())
            if token[0] == "]" and nested and not brackets:
                end = token.end()
                break
            brackets = max(0, brackets + (token[0] == "[") - (token[0] == "]"))
            at = self._token(token)
        else:
            self._builder.copy(at, end)
        self._end_scope(outer, end)
        self._depth -= 1
        return end

    def _end_scope(self, outer: int, end: int) -> None:
        """A `set` rule lasts to the end of its block. The first `outer` ones stay in force."""
        for start, english in self._switches[outer:]:
            self._prose.language(self._source, start, end, english)
        del self._switches[outer:]

    def _language_at(self, at: int) -> bool | None:
        """Whether the arguments of `text` that start here declare English."""
        language = _LANGUAGE.match(self._text, at)
        return is_english(language[1]) if language else None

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
        while name == "context" and (operand := _OPERAND.match(self._text, at)):
            name, at = operand[1], operand.end()
        if name in _STATEMENTS:
            return self._code(at - len(name), "\n")
        if name in _CONTROL:
            at = self._control(at)
            if self._builder.last_character not in ".!?":
                self._builder.placeholder(start, at)
            return at
        if not name and (literal := _LITERAL.match(self._text, at)):
            at = literal.end()
        alone = not self._text[max(0, start - 80) : start].rpartition("\n")[2].strip()
        if name in _BLOCKS:
            self._end_block()
        english = self._language_at(at + 1) if name == "text" else None
        first = at
        printed = name in _BLOCKS or name in _INVISIBLE
        while True:
            opener = self._text[at : at + 1]
            if field := _FIELD.match(self._text, at):
                at = field.end()
            elif opener == "(" or (opener == "{" and not name and at == first):
                at = self._group(at)
            elif opener == "[" and (name in _STYLES or not name):
                at, printed = self._markup(at + 1, nested=True), True
            elif opener == "[":
                at = self.content(at + 1)
            else:
                break
        self._prose.language(self._source, start, at, english)
        alone = alone and self._text[at : at + 1] in "\n" and self._builder.last_character in ".!?:"
        if alone and not printed:
            self._end_block()
            self._prose.interrupt()
        elif not printed:
            self._builder.placeholder(start, at)
        return at + self._text.startswith(";", at)

    def _control(self, at: int) -> int:
        """A condition or loop ends with its body, and the line may go on as prose."""
        while (token := _CODE.search(self._text, at)) and token[0] not in "\n];":
            at = token.end()
            if token[0] in "({":
                at = self._group(token.start())
            elif token[0] == "[":
                at = self.content(at)
            if token[0] in "[{":
                if not (otherwise := _ELSE.match(self._text, at)):
                    return at
                at = otherwise.end()
        return token.start() if token else len(self._text)

    def _group(self, at: int) -> int:
        """Passes over the code in the parentheses or braces that open at `at`."""
        outer = len(self._switches)
        end = self._code(at + 1, ")" if self._text[at] == "(" else "}")
        self._end_scope(outer, end)
        return end

    def _code(self, at: int, closer: str) -> int:
        """Passes over code, reading its content blocks. A line break as `closer` ends a statement.

        Unclosed code ends where a new paragraph begins at the margin.
        """
        scopes: list[int] = []
        while token := _CODE.search(self._text, at):
            at, mark = token.end(), token[0]
            if token["comment"]:
                self._comment(token)
            elif mark == "[":
                at = self.content(at)
            elif token["flush"] is not None or (not scopes and closer == "\n" and mark in "\n]"):
                return token.start()
            elif not scopes and (mark == closer or (mark, closer) == (";", "\n")):
                return at
            elif token["language"] or mark in "({":
                # After a colon it belongs to a `show` rule, and is about certain elements only.
                if token["language"] and not self._text.endswith(": ", 0, token.start()):
                    self._switches.append((token.start(), self._language_at(at)))
                scopes.append(len(self._switches))
            elif scopes and mark in ")}":
                self._end_scope(scopes.pop(), at)
        return len(self._text)

    def _comment(self, token: re.Match[str]) -> None:
        self._prose.comment(self._source, *token.span(), token[0].strip("/*"))

    def _end_block(self, *, fragment: bool = False) -> None:
        self._prose.add(self._builder.build(), fragment=fragment or bool(self._marker))
        self._marker = ""
