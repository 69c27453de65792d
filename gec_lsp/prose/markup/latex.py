"""LaTeX. No macro is expanded: a table says what each one stands for."""

import re
import unicodedata
from bisect import bisect_left

from engine import Span
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.limits import limit_nesting
from gec_lsp.prose.lines import next_character, paragraph_end
from gec_lsp.prose.markup import latex_commands as tex
from gec_lsp.prose.markup.latex_commands import Command, Contents, Role
from gec_lsp.prose.markup.latex_definitions import Definitions, read_definitions
from gec_lsp.prose.markup.latex_structure import (
    ENVIRONMENT,
    find_body,
    pair_braces,
    pair_environments,
)
from gec_lsp.prose.markup.latex_verbatim import tokenisable
from gec_lsp.prose.source_map import MapBuilder, MappedText

_SAME_PARAGRAPH = r"\n(?![ \t]*\n)"
_TOKEN = re.compile(
    r"(?=[\n$\\{}&~`'-])(?:(?P<par>\n[ \t]*+\n\s*)|(?P<newline>\n[ \t]*)"
    rf"|(?P<display>\$\$(?:[^$\\\n]++|\\.|\$(?!\$)|\\?{_SAME_PARAGRAPH})*+\$\$"
    rf"|\\\[(?:[^\\\n]++|\\[^\[\]]|{_SAME_PARAGRAPH})*+\\\])"
    rf"|(?P<maths>\$(?:[^$\\\n]++|\\(?:text|mbox)\{{[^{{}}]*\}}|\\.|\\?{_SAME_PARAGRAPH})++\$"
    rf"|\\\((?:[^\\\n]++|\\[^()]|{_SAME_PARAGRAPH})*+\\\)|(?:\$|\\[(\[]).*)"
    r"|\\(?P<accent>[`'^\"~=.]|[uvHckr](?![A-Za-z])) ?"
    r"(?P<letter>\{\\?[A-Za-z]\}|\\[ij](?:\{\}| |\b)|[A-Za-z])"
    r"|\\(?P<command>[A-Za-z]+(?:@[A-Za-z@]+)?|(?s:.))|(?P<ligature>~|``?|''|---?)|[{}&])"
)
_PERCENT = re.compile(r"(?<!\\)%")
_IN_PREAMBLE = re.compile(
    r"\\(?P<title>title|subtitle|abstract)(?=\s*[{\[])|(?P<abstract>\\begin\{abstract\})|\\.|\{"
)
_OPTIONAL_TITLE = re.compile(
    r"\[(?:([A-Z][a-z]*+ [^\[\]{}=]*+)\]|[^\[\]]{0,200}?\btitle=(?:\{([^{}]*+)\}|([^{},\[\]]*+)))"
)
_END_GROUP = re.compile(r"\\e(?:nd)?group\b")
_TYPEWRITER = re.compile(r"\{\s*\\(?:tt|ttfamily)\b")
_OPTION = re.compile(
    r"\*|\((?:lr?|r)\)|<[\d+][\d,+|-]*>|\[(?:[^\[\]{}]|\{[^{}]*\}|\[[^\[\]]*\]){0,500}+\]"
)
_BEFORE_ARGUMENT = re.compile(r"[ \t]*\n?[ \t]*(?=[{\[])")
_DEFINED_NAME = re.compile(r"\*?\s*(?:\\[A-Za-z@]+|\\.)?(?:#\d|=?\\[A-Za-z@]+)*")
_DIMENSION = re.compile(r" ?=? ?-?[\d.]+ ?(?:pt|em|ex|[cm]m|in)\b|=\S+")
_FINAL_MARK = re.compile(r"([.,;])(?:\s|\\[,;!\\\]]|[$}]|\\(?:end|label)\{[^{}]*\}|\\[a-z]+\b)*\Z")
_SENTENCE_LIKE = re.compile(r"(?:\b[A-Za-z]+,? ){4}[a-z]")


def extract(source: MappedText, prose: Prose) -> None:
    definitions = read_definitions(source.text)
    _Reader(tokenisable(source, prose, definitions), prose, definitions).read_document()


def read_text(source: MappedText, prose: Prose, *, fragment: bool) -> None:
    """Reads LaTeX that stands in another format, where a percent sign starts no comment."""
    source = tokenisable(source.sub(_PERCENT, lambda _: r"\%"), prose, Definitions())
    _Reader(source, prose, Definitions()).read_all(fragment=fragment)


class _Reader:
    """Methods that read a construct return the offset after it."""

    def __init__(self, source: MappedText, prose: Prose, definitions: Definitions) -> None:
        self._source, self._text, self._prose = source, source.text, prose
        self._builder = MapBuilder(source)
        self._definitions = definitions
        self._commands = tex.with_user_macros(prose.latex_macros)
        self._braces = pair_braces(source.text)
        self._environments = pair_environments(source.text)
        self._depth = 0
        self._fragments_until = 0
        """The end of the outermost list, table or title that is being read."""
        self._scopes: list[int] = []
        """The ends of the groups and environments that have been entered."""
        self._group_ends = [end.start() for end in _END_GROUP.finditer(source.text)]
        self._automatic = True

    def read_document(self) -> None:
        body = find_body(self._text, self._braces, self._environments)
        self._read_preamble(body.start)
        self._read(*body)
        self._end_block(body.end)

    def read_all(self, *, fragment: bool) -> None:
        self._fragments_until = (len(self._text) + 1) * fragment
        self._read(0, len(self._text))
        self._end_block(len(self._text))

    def _read_preamble(self, end: int) -> None:
        """Only the title and the abstract are prose. Groups are passed over, being definitions."""
        at = 0
        while token := _IN_PREAMBLE.search(self._text, at, end):
            at = token.end()
            if token["title"]:
                at = self._known(self._commands[token["title"]], *token.span(), end)
            elif token["abstract"] and (closed := self._environments.get(token.start(), end)) < end:
                self._read(at, closed)
                at = closed
            elif token[0] == "{":
                at = self._braces.get(token.start(), at)

    def _read(self, at: int, end: int) -> None:
        self._depth += 1
        limit_nesting(self._depth)
        while at < end and (token := _TOKEN.search(self._text, at, end)):
            self._builder.copy(at, token.start())
            at = self._token(token, end)
        self._builder.copy(at, end)
        self._depth -= 1

    def _token(self, token: re.Match[str], limit: int) -> int:
        start, end = token.span()
        if token["command"]:
            return self._command(token, limit)
        if token["par"] or token[0] == "&":
            self._end_block(start, fragment=token[0] == "&")
        elif token["newline"]:
            # After a line that held only markup, a second break would read as a new paragraph.
            self._builder.substitute(start, end, " ")
        elif token["display"]:
            self._display(start, end)
        elif token["maths"]:
            self._builder.placeholder(start, end)
        elif token["accent"]:
            letter = token["letter"].strip("{}\\ ") + tex.ACCENTS[token["accent"]]
            self._builder.substitute(start, end, unicodedata.normalize("NFC", letter))
        elif token["ligature"]:
            self._builder.substitute(start, end, tex.LIGATURES[token[0]])
        elif start in self._braces and _TYPEWRITER.match(self._text, start):
            end = min(self._braces[start] + 1, limit)
            self._builder.placeholder(start, end)
        elif start in self._braces:
            self._scopes.append(self._braces[start])
        return end

    def _display(self, start: int, end: int) -> None:
        """Displayed maths is a word, and often holds the punctuation that follows it."""
        self._builder.substitute(start, start + 1, " ")
        self._builder.placeholder(start + 1, end - 1)
        mark = _FINAL_MARK.search(self._text, max(start, end - 100), end)
        self._builder.substitute(end - 1, end, mark[1] if mark else "")
        if not mark and next_character(self._text, end).isupper():
            self._end_block(start)
        self._prose.interrupt()

    def _command(self, token: re.Match[str], limit: int) -> int:
        name, (start, end) = token["command"], token.span()
        if name == "item":
            self._end_block(start)
            self._optional_title(end, limit)
        if command := self._commands.get(name):
            return self._known(command, start, end, limit)
        if name in tex.CHARACTERS:
            if name.isalpha() and tex.CHARACTERS[name].isalpha():
                end += self._text.startswith(" ", end, limit)
            self._builder.substitute(start, end, tex.CHARACTERS[name])
            return end
        if name in ("\\", "newline"):
            end = self._arguments(end, limit, 0)[1]
            if start >= self._fragments_until and next_character(self._text, end).islower():
                self._builder.substitute(start, end, " ")
            else:
                self._end_block(start, fragment=True)
            return end
        if environment := ENVIRONMENT.match(self._text, start, limit):
            return self._environment(environment, limit)
        if tex.DEFINITION.fullmatch(name):
            defined = _DEFINED_NAME.match(self._text, end, limit)
            return self._arguments(defined.end() if defined else end, limit, 9)[1]
        return self._unknown(name, start, end, limit)

    def _known(self, command: Command, start: int, end: int, limit: int) -> int:
        arguments, end = self._arguments(end, limit, command.arguments)
        if command.role is Role.WORD:
            self._builder.placeholder(start, end)
        elif command.role in (Role.BREAK, Role.TITLE):
            self._end_block(start)
        if len(arguments) >= (command.arguments or 1):
            if command.role is Role.TEXT:
                self._read(*arguments[-1])
            elif command.role in (Role.ASIDE, Role.TITLE):
                self._aside(arguments[-1])
        elif command.role in (Role.TEXT, Role.ASIDE, Role.TITLE) and command.arguments == 1:
            # The brace is not closed yet, and what has been typed after it is prose.
            if command.role is Role.ASIDE:
                self._end_block(start)
            return self._text.find("{", start, end) + 1 or end
        return end

    def _unknown(self, name: str, start: int, end: int, limit: int) -> int:
        if dimension := _DIMENSION.match(self._text, end, limit):
            return dimension.end()
        arguments, end = self._arguments(end, limit, None)
        if name == "selectlanguage" and arguments:
            self._language(arguments[0], start, self._end_of_scope(start, limit))
            return end
        if name == "foreignlanguage" and len(arguments) == 2 and self._is_english(arguments[0]):
            self._language(arguments[0], start, end)
            self._read(*arguments[1])
            return end
        alone = self._text[start - 1 : start] in "\n" and self._text[end : end + 1] in "\n"
        after_sentence = self._builder.last_character in ".!?"
        if not (alone and after_sentence) or next_character(self._text, end).islower():
            self._builder.placeholder(start, end)
        holds = self._definitions.commands.get(name, Contents.UNKNOWN)
        if holds in (Contents.PROSE, Contents.UNKNOWN) and not tex.OPAQUE_COMMAND.fullmatch(name):
            self._sentences_among(arguments[-1:], automatic=holds is Contents.PROSE)
        return end

    def _sentences_among(self, arguments: list[Span], *, automatic: bool) -> None:
        outer, self._automatic = self._automatic, self._automatic and automatic
        for start, end in arguments:
            if _SENTENCE_LIKE.search(self._text, start, min(end, start + 200)):
                self._aside(Span(start, end))
        self._automatic = outer

    def _optional_title(self, at: int, limit: int) -> None:
        """That of a theorem, a box or an item, as opposed to settings or a single name."""
        if title := _OPTIONAL_TITLE.match(self._text, at, limit):
            self._aside(Span(*title.span(title.lastindex or 0)))

    def _is_english(self, name: Span) -> bool:
        return bool(tex.ENGLISH.fullmatch(name.of(self._text)))

    def _language(self, name: Span, start: int, end: int) -> None:
        self._prose.language(self._source, start, end, self._is_english(name))

    def _end_of_scope(self, at: int, limit: int) -> int:
        while self._scopes and self._scopes[-1] <= at:
            self._scopes.pop()
        later = bisect_left(self._group_ends, at)
        return min([limit, *self._scopes[-1:], *self._group_ends[later : later + 1]])

    def _environment(self, match: re.Match[str], limit: int) -> int:
        start, name = match.start(), match[2].rstrip("*")
        closed = self._environments.get(start)
        contents = self._definitions.contents_of(name)
        if match[1] == "begin" and contents is Contents.MATHS:
            end = min(closed or paragraph_end(self._text, start), limit)
            self._display(start, end)
            return end
        if name == "subequations":
            return match.end()
        self._end_block(start)
        self._prose.interrupt()
        if match[1] == "end":
            return match.end()
        if contents in (Contents.OPAQUE, Contents.VERBATIM):
            return min(closed or paragraph_end(self._text, start), limit)
        if contents is Contents.UNKNOWN:
            self._prose.unknown(self._source, start, closed or paragraph_end(self._text, start))
        if closed:
            self._scopes.append(closed)
        if tex.LISTS.fullmatch(name) or tex.TABLES.fullmatch(name):
            self._fragments_until = max(self._fragments_until, closed or len(self._text))
        arguments, end = self._arguments(match.end(), limit, tex.environment_arguments(match[2]))
        if name == "otherlanguage" and arguments:
            self._language(arguments[0], start, closed or paragraph_end(self._text, start))
        elif tex.TITLED.fullmatch(name):
            for title in arguments:
                self._aside(title)
        elif not tex.TABLES.fullmatch(name):
            self._optional_title(match.end(), end)
            self._sentences_among(arguments, automatic=True)
        return end

    def _arguments(self, at: int, limit: int, count: int | None) -> tuple[list[Span], int]:
        """The insides of up to `count` groups from `at`, passing over options, and their end."""
        arguments: list[Span] = []
        while True:
            wanted = count is None or len(arguments) < count
            if count and wanted and (gap := _BEFORE_ARGUMENT.match(self._text, at, limit)):
                at = gap.end()
            if (wanted or not count) and (option := _OPTION.match(self._text, at, limit)):
                at = option.end()
            elif not wanted or not self._text.startswith("{", at, limit):
                return arguments, at
            elif (close := self._braces.get(at, limit)) < limit:
                arguments.append(Span(at + 1, close))
                at = close + 1
            else:
                # Half typed. What follows on its line may be a key or an address.
                line_end = self._text.find("\n", at, limit)
                return arguments, limit if line_end < 0 else line_end

    def _aside(self, span: Span) -> None:
        outer, self._builder = self._builder, MapBuilder(self._source)
        until, self._fragments_until = self._fragments_until, len(self._text) + 1
        self._read(*span)
        self._end_block(span.end)
        self._builder, self._fragments_until = outer, until

    def _end_block(self, at: int, *, fragment: bool = False) -> None:
        fragment = fragment or at < self._fragments_until
        self._prose.add(self._builder.build(), fragment=fragment, automatic=self._automatic)
