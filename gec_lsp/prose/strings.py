"""The text of quoted strings in JSON, TOML and YAML, mapped so that a fix keeps them valid."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace

from engine import PLACEHOLDER, Edit
from gec_lsp.prose.source_map import MapBuilder, MappedText

_ESCAPE = re.compile(
    r"\\(?:r(?:\\n)?|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|U\w{8}|x\w\w|\n\s*|.)"
)
_UNREADABLE = re.compile("[\0\r\ud800-\udfff]")


def unescaped(source: MappedText, spans: Iterable[tuple[int, int]]) -> MappedText:
    """What the insides of strings with backslash escapes stand for, one after the other."""
    builder = MapBuilder(source)
    for start, end in spans:
        for escape in _ESCAPE.finditer(source.text, start, end):
            builder.copy(start, escape.start())
            builder.substitute(*escape.span(), _character(escape[0]))
            start = escape.end()
        builder.copy(start, end)
    return replace(builder.build(), escape=_escaped)


def _character(escape: str) -> str:
    if escape[1] in "r\n":
        return "\n" if escape[1] == "r" else ""
    try:
        return _UNREADABLE.sub(PLACEHOLDER, json.loads(f'"{escape}"'))
    except ValueError:
        return PLACEHOLDER


def _escaped(_: str, edit: Edit) -> str:
    return json.dumps(edit.text, ensure_ascii=False)[1:-1]
