"""Comments and docstrings in source code, in any language of `languages.py`."""

import re
from collections.abc import Iterator

from engine import PLACEHOLDER, Span
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.comments.delimiters import Comment, adjacent_comments, lines_of, split_comments
from gec_lsp.prose.comments.doc_tags import TAGS, TAGS_BY_LANGUAGE
from gec_lsp.prose.comments.languages import LANGUAGES
from gec_lsp.prose.comments.lexing import lex
from gec_lsp.prose.comments.python import lex_python
from gec_lsp.prose.comments.text import read_comment
from gec_lsp.prose.ignores import skips_comment_run
from gec_lsp.prose.source_map import MappedText

_ESCAPE = re.compile(r"\\(?:N\{[^{}]*\}|[xuU][\da-fA-F]+|(?s:.))")
_GO_DECLARATION = re.compile(r"\s*(?:func (?:\([^()]*\) )?|type |var |const |package )?(\w+)")
_CGO_IMPORT = re.compile(r'[ \t]*\n[ \t]*(?:import )?"C"')
_GO_OUTPUT = re.compile(r"(?:unordered )?output:", re.IGNORECASE)
_MATLAB = re.compile(r"^[ \t]*+(?:%|function\b|classdef\b)", re.MULTILINE)
_OBJECTIVE_C = re.compile(r"^[#@](?:import|include|interface|implementation)\b", re.MULTILINE)


def extract(source: MappedText, prose: Prose, language: str) -> None:
    text = source.text
    if language == "objective-c" and _MATLAB.search(text) and not _OBJECTIVE_C.search(text):
        language = "matlab"  # The two share an extension.
    lexer, marks, *_ = LANGUAGES[language]
    ranges, names = lex_python(text) if lexer == "python" else lex(text, lexer)
    prose.identifiers |= names
    runs = list(adjacent_comments(text, split_comments(text, ranges, marks)))
    if language == "go":
        runs = [run for run in runs if not _CGO_IMPORT.match(text, run[-1].end)]
        source = source.replacing(_documented_names(text, runs))
    prose.in_code = True
    for run in runs:
        if skips_comment_run(text[run[0].start : run[-1].end]):
            continue
        if run[0].is_docstring:
            _read_docstring(source, run[0], prose)
            continue
        lines = lines_of(source.text, run)
        if language == "go":
            # A test compares what an example prints with the rest of the comment.
            output = (index for index, line in enumerate(lines) if _GO_OUTPUT.match(line.text))
            lines = lines[: next(output, None)]
        elif language == "haskell":
            # Haddock marks each line of a listing.
            lines = [line._replace(text="") if line.text[:1] == ">" else line for line in lines]
        read_comment(source, lines, prose, TAGS_BY_LANGUAGE.get(language, TAGS))
    prose.in_code = False


def _read_docstring(source: MappedText, docstring: Comment, prose: Prose) -> None:
    # With its quotation marks, so that a fix can tell when it would touch them.
    string = source.lines([(docstring.start, docstring.end)])
    if docstring.opener[0] not in "rR":
        string = string.sub(_ESCAPE, _unescaped)
    end = len(string.text) - (docstring.end - docstring.inside.end)
    whole = docstring._replace(inside=Span(len(docstring.opener), end))
    read_comment(string, lines_of(string.text, [whole]), prose)


def _unescaped(escape: re.Match[str]) -> str:
    return {"\\\n": "\n", "\\'": "'", '\\"': '"', "\\\\": "\\"}.get(escape[0], PLACEHOLDER)


def _documented_names(text: str, runs: list[list[Comment]]) -> Iterator[tuple[int, int, str]]:
    """A Go comment opens with the name that it documents, which need not be a word."""
    for run in runs:
        if declared := _GO_DECLARATION.match(text, run[-1].end):
            for opening in ("// ", "// A ", "// An ", "// Package "):
                if text.startswith(f"{opening}{declared[1]} ", run[0].start):
                    start = run[0].start + len(opening)
                    # Of the same length, so that the comments' offsets still hold.
                    yield start, start + len(declared[1]), PLACEHOLDER * len(declared[1])
