"""Opens the fences that hold Markdown, so that CommonMark's parser reads what is in them.

These are MyST's directives, Pandoc's divisions, and the admonitions of site generators.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.lines import paragraph_end
from gec_lsp.prose.markup import directives
from gec_lsp.prose.source_map import MappedText

FENCE_PREFIX = r"^[ \t>]*+(?:(?:[-+*]|\d{1,9}[.)])[ \t]++)?"
_FENCE = re.compile(
    rf"(?P<prefix>{FENCE_PREFIX})"
    r"(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+|:{3,}+|/{3,}+(?= [\w-]+ *+(?:\||$)|$))"
    r"[ \t]*+(?P<info>.*)",
    re.MULTILINE,
)
_DIRECTIVE = re.compile(r"\{([A-Za-z][\w:-]*+)\}[ \t]*+")
_ADMONITION = (
    "note|tip|info|warning|danger|caution|important|details|admonition|success|question|hint"
)
_CONTAINER = re.compile(
    r"\{[^{}\n]*?\btitle=\"(?P<quoted>[^\"\n]++)\""
    rf"|(?:{_ADMONITION})"
    r"(?:\[(?P<bracketed>[^\[\]\n]++)\]|[ \t]++(?:\|[ \t]*+)?(?P<bare>[^\s{](?:[^\n{:]|:(?!::))*+))"
)
# A Pandoc division's body is Markdown. A site generator may do anything with one that has a name.
_PROSE_CONTAINER = re.compile(rf"\{{[.#]|(?:{_ADMONITION}|callout|columns?|tabs?)\b", re.IGNORECASE)
_CODE_CONTAINER = re.compile(r"(?:code|math|mermaid|plantuml|graphviz|latex|raw)(?![\w.-])")
_OPTIONS = re.compile(
    r"\n[ \t>]*+---[ \t]*+(?:\n(?![ \t>]*+(?:---|```|:::)).*+)*+\n[ \t>]*+---.*+"
    r"|(?:\n[ \t>]*+:[\w-]++:(?!\S).*+)*+"
)
_BLANK_ABOVE = re.compile(r"\n[ \t>]*+\n\Z")

_Replacement = tuple[int, int, str]


def with_fences_opened(source: MappedText, prose: Prose) -> MappedText:
    return source.replacing(_replacements(source, prose))


def _replacements(source: MappedText, prose: Prose) -> Iterator[_Replacement]:
    text, end = source.text, 0
    opened: dict[str, list[tuple[re.Match[str], bool]]] = defaultdict(list)
    """For each kind of fence, the openers not yet closed, and whether each is an unknown one."""
    while line := _FENCE.search(text, end):
        fence, end = line["fence"], line.end()
        outer = opened[fence[0]]
        directive = _DIRECTIVE.match(text, *line.span("info"))
        name = directive[1].lower() if directive else ""
        known = bool(directive) and _holds_prose(name)
        if not line["info"] and outer and len(fence) >= len(outer[-1][0]["fence"]):
            opener, unknown = outer.pop()
            if unknown:
                prose.unknown(source, opener.start(), end)
            yield line.start("fence"), end, ""
        elif fence[0] in "`~" and not known:
            if (closed := _end_of_code(text, line)) is None:
                return
            end = closed
            # Without a blank line above it, a fence inside HTML would be taken for its text.
            if (at := line.start()) and not _BLANK_ABOVE.search(text, max(0, at - 80), at):
                yield at - 1, at, f"\n{'> ' * line['prefix'].count('>')}\n"
        elif not known and (
            directives.CODE_BODY.fullmatch(name) or _CODE_CONTAINER.match(line["info"])
        ):
            end = _end_of_code(text, line) or paragraph_end(text, end)
            yield line.start("fence"), end, "***"
        else:
            known = known or bool(_PROSE_CONTAINER.match(line["info"]))
            outer += [(line, not known)] * bool(line["info"])
            if directive and (options := _OPTIONS.match(text, end)):
                end = options.end()
            yield from _opener(line, directive, end)


def _holds_prose(name: str) -> bool:
    if name in directives.ADMONITIONS or name in directives.VERSION_NOTES or name == "rubric":
        return True
    return bool(directives.PROSE_BODY.fullmatch(name))


def _opener(
    line: re.Match[str], directive: re.Match[str] | None, end: int
) -> Iterator[_Replacement]:
    """Keeps only the title or the first words of the body. The opener's options run to `end`."""
    start, name = line.start("fence"), directive[1].lower() if directive else ""
    kept, marker = (end, end), "# "
    if directive and directives.TITLED.fullmatch(name):
        kept = directive.end(), line.end()
    elif directive and name in directives.ADMONITIONS:
        kept, marker = (directive.end(), line.end()), f"***\n{line['prefix']}"
    elif directive and name in directives.VERSION_NOTES:
        version = line.string[directive.end() : line.end()].partition(" ")[0]
        kept = directive.end() + len(version), line.end()
    elif title := _CONTAINER.match(line.string, *line.span("info")):
        kept = title.span(title.lastgroup or 0)
    yield start, kept[0], marker
    if kept[1] < end:
        yield kept[1], end, ""


def _end_of_code(text: str, opener: re.Match[str]) -> int | None:
    """None if it is never closed. For colons, the search stops at the next directive."""
    fence = opener["fence"]
    for line in _FENCE.finditer(text, opener.end()):
        if line["fence"].startswith(fence):
            if not line["info"]:
                return line.end()
            if fence[0] not in "`~":
                break
    return None
