"""Inline markup, for the formats in which one regular expression can describe it."""

import html
import re

from gec_lsp.prose.source_map import MapBuilder, MappedText

ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});"
URL = r"\b(?:https?|ftp|file)://[^\s<>\[\]`]*[^\s<>\[\]`.,;:!?)'\"]"
EMPHASIS = (
    r"(?<![\w*])\*\*?(?P<text98>[^\s*][^*]*+)(?<!\s)\*\*?(?![\w*])"
    r"|(?<!\w)_(?P<text99>[^\W_][^_]*+)(?<!\s)_(?!\w)"
)
DOUBLE_TICKS = r"``(?:[^`]|`(?!`))++``+"
_MAX_DEPTH = 8


def any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    """Where several match at one place, the first wins."""
    return re.compile("|".join(patterns), flags)


def strip_markup(source: MappedText, markup: re.Pattern[str]) -> MappedText:
    """Reads each match of `markup` by the name of its last group, less any digits.

    - `text`: the group is prose, and the rest of the match is markup.
    - `label`: the same, but the words also name a target, so they must stay as they are.
    - `drop`: all of the match is markup.
    - `entity`: the match is a character reference.
    - no group: the match is a word to the model, such as code.
    """
    builder = MapBuilder(source)
    _write(builder, markup, 0, len(source.text), 0)
    return builder.build()


def split_notes(
    source: MappedText, note: re.Pattern[str], markup: re.Pattern[str]
) -> list[MappedText]:
    """The text without its inline footnotes, then each of those, all without markup."""
    notes = (source.lines([match.span(1)]) for match in note.finditer(source.text))
    return [strip_markup(each, markup) for each in (source.sub(note, lambda _: ""), *notes)]


def character_of(entity: str) -> str:
    """What a reference shows. A soft hyphen shows nothing, and any kind of space is a space."""
    character = html.unescape(entity).replace("\xad", "")
    return " " if character.isspace() else character


def _write(builder: MapBuilder, markup: re.Pattern[str], start: int, end: int, depth: int) -> None:
    for match in markup.finditer(builder.source.text, start, end):
        builder.copy(start, match.start())
        start, group = match.end(), match.lastgroup or ""
        role = group.rstrip("0123456789")
        if role == "text" and depth < _MAX_DEPTH:
            _write(builder, markup, *match.span(group), depth + 1)
        elif role == "label":
            builder.substitute(*match.span(), match[group])
        elif role == "entity":
            builder.substitute(*match.span(), character_of(match[0]))
        elif role != "drop":
            builder.placeholder(*match.span())
    builder.copy(start, end)
