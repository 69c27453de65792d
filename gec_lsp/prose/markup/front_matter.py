"""Front matter in YAML, TOML or JSON. Its fields are settings, but a few of them hold prose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from engine import Edit, apply_edits
from gec_lsp.prose.blocks import Prose, is_english
from gec_lsp.prose.inline import DOUBLE_TICKS, EMPHASIS, ENTITY, URL, any_of, strip_markup
from gec_lsp.prose.lines import join_lines, split_lines
from gec_lsp.prose.source_map import MappedText
from gec_lsp.prose.strings import unescaped

_FRONT_MATTER = re.compile(
    r"\s*+(?:(?P<fence>---|\+\+\+|;;;)"
    r"(?:(?P<syntax>[a-z]+)[ \t]*+\n|[ \t]*+\n"
    r"(?=(?:\s*+#.*+\n)*+\s*+(?:[\w\"'$\[][^\n:=]{0,40}[:=\]]|\{)))"
    r"(?:(?:.*+\n)*?(?:(?P=fence)|\.\.\.)[ \t]*$|(?:.++\n)*+)"
    r"|\{[ \t]*+\n\s*+\"(?:.*+\n)*?\}[ \t]*$"
    # Pelican and MultiMarkdown need no fence.
    r"|(?=(?:\w++:.*+\n)*?(?i:slug|tags|category):)(?P<bare>(?:\w++:.*+\n){2,}+))",
    re.MULTILINE,
)
_PROSE_KEY = re.compile(
    r"(?i)(?:(?:sub|link|short|seo|meta|nav)[-_]?)?(?:title|description)"
    r"|summary|abstract|excerpt|caption|tagline|headline|lead|sidebar_label"
)
_DOUBLE = r'"(?P<double>(?:[^"\\]++|\\(?s:.))*+)"'
# Every string is matched, so that no line inside one is taken for a field.
_YAML_FIELD = re.compile(
    r"^[\"']?(?P<key>[\w-]++)[\"']?[ \t]*+:(?:[ \t]++|(?=\n))(?:\n[ \t]++)?"
    rf"(?:{_DOUBLE}|'(?P<single>(?:[^']++|'')*+)'"
    r"|[|>][-+\d]*+(?:[ \t].*+)?(?P<block>(?:\n[ \t].*+|\n(?=\n))*+)"
    r"|(?P<plain>[^\s\[{&*!#|>\"'%@`-](?:[^\n#]++|(?<=\S)#|\n++[ \t]++(?!#))*+))",
    re.MULTILINE,
)
_TOML_FIELD = re.compile(
    r"^[ \t]*+(?:(?P<table>\[)|[\"']?(?P<key>[\w.-]++)[\"']?[ \t]*+[=:][ \t]*+"
    r'(?:"""(?P<long_double>(?:[^"\\]++|\\(?s:.)|"(?!""))*+)"""'
    rf"|'''(?P<long_literal>(?:[^']++|'(?!''))*+)'''|{_DOUBLE}|'(?P<literal>[^'\n]*+)'))",
    re.MULTILINE,
)
_QUOTE_MARK = re.compile("''")
_ENDS_PLAIN = re.compile(r":(?:\s|\Z)|\s#")
_NOT_A_STRING = re.compile(r"(?i)true|false|yes|no|on|off|null|[\d\W]*")
_INLINE = any_of(
    DOUBLE_TICKS,
    r"`[^`]+`|\$[^$\s][^$]*(?<!\s)\$|\\[A-Za-z]+|\{\{[^{}]*\}\}",
    r"\[(?P<text>[^\[\]]+)\]\([^()]*\)",
    URL,
    EMPHASIS,
    rf"(?P<entity>{ENTITY})",
)


def without_front_matter(source: MappedText, prose: Prose) -> MappedText:
    """Reads the prose fields and the language, and returns the rest of the document."""
    if not (match := _FRONT_MATTER.match(source.text)):
        return source
    is_yaml = match["bare"] or (match["fence"] == "---" and match["syntax"] in (None, "yaml"))
    for field in (_YAML_FIELD if is_yaml else _TOML_FIELD).finditer(source.text, 0, match.end()):
        if not field["key"]:
            break  # The keys of a TOML table mean other things.
        if field["key"] in ("lang", "language"):
            prose.language(source, 0, len(source.text), is_english(field[field.lastgroup or 0]))
        elif _PROSE_KEY.fullmatch(field["key"]):
            for paragraph in _paragraphs(source, field):
                prose.add(strip_markup(paragraph, _INLINE), fragment=True)
    return source.replacing([(0, match.end(), "")])


def _paragraphs(source: MappedText, field: re.Match[str]) -> Iterator[MappedText]:
    style = (field.lastgroup or "").removeprefix("long_")
    span = field.span(field.lastgroup or 0)
    value = unescaped(source, [span]) if style == "double" else source.lines([span])
    if style == "plain" and _ENDS_PLAIN.search(value.text):
        return  # A nested table.
    if style in _ESCAPES:
        value = replace(value, escape=_ESCAPES[style])
    if style == "single":
        value = value.sub(_QUOTE_MARK, lambda _: "'")
    # One word without a capital is a name, such as a command's.
    if len(value.text.split()) > 1 or value.text.strip().istitle():
        for _, lines in groupby(split_lines(value.text), key=lambda line: bool(line.text)):
            yield join_lines(value, list(lines))


def _unquoted(text: str, edit: Edit) -> str | None:
    """Without quotes, a colon or a mark at the start would change what YAML reads."""
    new = apply_edits(text, [edit])
    starts_well = new[:1].isalnum() or new[:1] == text[0]
    harmed = _ENDS_PLAIN.search(new) or _NOT_A_STRING.fullmatch(new.strip())
    return edit.text if starts_well and not harmed else None


def _in_single_quotes(_: str, edit: Edit) -> str:
    return edit.text.replace("'", "''")


def _in_literal_string(_: str, edit: Edit) -> str | None:
    """TOML has no way to put an apostrophe in one."""
    return None if "'" in edit.text else edit.text


_ESCAPES = {"plain": _unquoted, "single": _in_single_quotes, "literal": _in_literal_string}
