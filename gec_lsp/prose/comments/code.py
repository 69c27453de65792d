"""Comments and docstrings in source code, found with tree-sitter."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.comments.doc_tags import LUA_TAGS, TAGS
from gec_lsp.prose.comments.text import read_comment
from gec_lsp.prose.ignores import skips_comment_run
from gec_lsp.prose.limits import MAX_OPEN_BRACKETS, DocumentError
from gec_lsp.prose.lines import Line, split_lines
from gec_lsp.prose.source_map import MappedText
from gec_lsp.prose.utf8 import code_point_offsets

_QUERIES = {
    "python": "(comment) @comment (expression_statement . (string) @comment .)",
    "c": "[(comment) (preproc_arg)] @comment",
    "cpp": "[(comment) (preproc_arg)] @comment",
    "rust": "[(line_comment) (block_comment)] @comment",
    "java": "[(line_comment) (block_comment)] @comment",
}
# A string in single quotes is not read, since a fix could put an apostrophe in it.
_OPENER = re.compile(
    r"(?P<block>/\*[*!]*<?|--\[=*\[|[rRuU]?(?:\"\"\"|'''|\"))|//[/!]*<?|#+[:']?|--+"
)
_CLOSER = re.compile(r"(?<!\*)\*+/\Z|(?:--)?\]=*\]\Z|\"{1,3}\Z|'{1,3}\Z")
_ESCAPE = re.compile(r"\\(?:N\{[^{}]*\}|[xuU][\da-fA-F]+|(?s:.))")
_MACRO_BODY = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)+'|[^"/]|/(?!/))*+(?=//)""")
_TOO_DEEP = re.compile(rf"(?<![(\[{{])(?:[(\[{{]\s*+){{{MAX_OPEN_BRACKETS + 1}}}")
_GO_DECLARATION = re.compile(r"\s*(?:func (?:\([^()]*\) )?|type |var |const |package )?(\w+)")


class _Comment(NamedTuple):
    start: int
    end: int
    opener: str
    is_block: bool
    column: int | None
    """None if code stands before it on its line."""


def extract(source: MappedText, prose: Prose, language: str) -> None:
    if _TOO_DEEP.search(source.text):
        raise DocumentError(f"more than {MAX_OPEN_BRACKETS:,} brackets are opened in a row")
    prose.in_code = True
    grammar, query = _grammar(language)
    data = source.text.encode()
    root = Parser(grammar).parse(data).root_node
    prose.is_identifier = cache(partial(_is_identifier, root, data))
    nodes = QueryCursor(query).captures(root).get("comment", [])
    runs = list(_runs(source.text, _comments(source.text, nodes, code_point_offsets(data))))
    if language == "go":
        source = source.replacing(_documented_names(source.text, runs))
    for run in runs:
        if skips_comment_run(source.text[run[0].start : run[-1].end]):
            continue
        if run[0].opener[-1] in "\"'" and not run[0].opener.startswith("#"):
            _read_docstring(source, run[0], prose)
            continue
        lines = _block_lines(source.text, run[0]) if run[0].is_block else _lines(source.text, run)
        read_comment(source, lines, prose, LUA_TAGS if language == "lua" else TAGS)


@cache
def _grammar(language: str) -> tuple[Language, Query]:
    if language in ("typescript", "tsx"):
        pointer = getattr(import_module("tree_sitter_typescript"), f"language_{language}")()
    else:
        pointer = import_module(f"tree_sitter_{language}").language()
    grammar = Language(pointer)
    return grammar, Query(grammar, _QUERIES.get(language, "(comment) @comment"))


def _is_identifier(root: Node, data: bytes, word: str) -> bool:
    for match in re.finditer(re.escape(word.encode()), data):
        node = root.descendant_for_byte_range(*match.span())
        if node and node.byte_range == match.span():
            command = node.parent is not None and node.parent.type == "command_name"
            if command or node.type.endswith(("identifier", "variable_name")):
                return True
    return False


def _comments(text: str, nodes: list[Node], offset: Callable[[int], int]) -> Iterator[_Comment]:
    for node in sorted(nodes, key=lambda node: node.start_byte):
        start, end = map(offset, node.byte_range)
        if node.type == "preproc_arg":
            # These grammars read a macro's body as one token, with any line comment after it.
            if not (body := _MACRO_BODY.match(text, start, end)):
                continue
            start = body.end()
        end -= text[end - 1 : end] == "\n"
        if opener := _OPENER.match(text, start, end):
            before = text[max(0, start - 200) : start].rpartition("\n")[2]
            column = None if before.strip() else len(before)
            yield _Comment(start, end, opener[0], bool(opener["block"]), column)


def _runs(text: str, comments: Iterable[_Comment]) -> Iterator[list[_Comment]]:
    """Line comments of one kind that follow each other in one column; any other comment alone."""
    run: list[_Comment] = []
    for comment in comments:
        if run:
            last = run[-1]
            alike = (last.opener, last.column) == (comment.opener, comment.column)
            gap = text[last.end : comment.start]
            adjacent = gap.count("\n") == 1 and comment.column is not None
            if comment.is_block or not (alike and adjacent):
                yield run
                run = []
        run.append(comment)
    if run:
        yield run


def _lines(text: str, run: list[_Comment]) -> list[Line]:
    lines = (split_lines(text, comment.start + len(comment.opener), comment.end) for comment in run)
    return _dedented([_without_border(first) for first, *_ in lines])


def _block_lines(text: str, comment: _Comment) -> list[Line]:
    start = comment.start + len(comment.opener)
    closer = _CLOSER.search(text, max(start, comment.end - 100), comment.end)
    first, *rest = split_lines(text, start, closer.start() if closer else comment.end)
    if comment.opener[0] == "/" and sum(line.text[:1] in "*" for line in rest) * 2 > len(rest):
        rest = [_without_star(text, line) for line in rest]
    return [_without_border(line) for line in (first._replace(indent=0), *_dedented(rest))]


def _without_border(line: Line) -> Line:
    """A comment drawn as a box has a right edge."""
    inside = line.text.rstrip("*#")
    return line._replace(text=inside.rstrip()) if inside[-1:] in " \t" else line


def _without_star(text: str, line: Line) -> Line:
    stars = len(line.text[:2]) - len(line.text[:2].lstrip("*"))
    stars = 1 if stars == 2 and line.text[2:3].isalnum() else stars
    return split_lines(text, line.start + stars, line.end)[0]


def _dedented(lines: list[Line]) -> list[Line]:
    worded = (line for line in lines if any(map(str.isalnum, line.text)))
    margin = min((line.indent for line in worded), default=0)
    return [line._replace(indent=max(0, line.indent - margin)) for line in lines]


def _read_docstring(source: MappedText, docstring: _Comment, prose: Prose) -> None:
    string = source.lines([(docstring.start, docstring.end)])
    if docstring.opener[0] not in "rR":
        string = string.sub(_ESCAPE, _unescaped)
    whole = docstring._replace(start=0, end=len(string.text))
    read_comment(string, _block_lines(string.text, whole), prose)


def _unescaped(escape: re.Match[str]) -> str:
    return {"\\\n": "\n", "\\'": "'", '\\"': '"', "\\\\": "\\"}.get(escape[0], PLACEHOLDER)


def _documented_names(text: str, runs: list[list[_Comment]]) -> Iterator[tuple[int, int, str]]:
    """A Go comment opens with the name that it documents, which need not be a word."""
    for run in runs:
        if declared := _GO_DECLARATION.match(text, run[-1].end):
            for opening in ("// ", "// A ", "// An ", "// Package "):
                if text.startswith(f"{opening}{declared[1]} ", run[0].start):
                    start = run[0].start + len(opening)
                    # Of the same length, so that the comments' offsets still hold.
                    yield start, start + len(declared[1]), PLACEHOLDER * len(declared[1])
