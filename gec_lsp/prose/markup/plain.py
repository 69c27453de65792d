"""Plain text: paragraphs with hard wraps, and the lists, quotations and titles that people type."""

import re
from collections.abc import Iterator

from engine import PLACEHOLDER
from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.code_lines import is_code
from gec_lsp.prose.ignores import is_directive
from gec_lsp.prose.inline import DOUBLE_TICKS, EMPHASIS, URL, any_of, strip_markup
from gec_lsp.prose.lines import BULLET, COLUMNS, RULE, Line, join_lines, split_lines
from gec_lsp.prose.markup.front_matter import without_front_matter
from gec_lsp.prose.source_map import MappedText

_FENCE = re.compile(r"^ *```[^`\n]*\n(?:(?! *```).*\n)*+ *```+", re.MULTILINE)
_INLINE = any_of(DOUBLE_TICKS, r"`[^`'\s]+'(?!\w)", r"`[^`]+`", URL, EMPHASIS)
_QUOTE = re.compile(r"(?:> ?)*")
_HEADING = re.compile(r"#{1,6} ")
_FIELD = re.compile(r"[A-Z][\w-]*(?: \w+)?: ")
_CELL = re.compile(r"[^\s|]+(?: {1,2}[^\s|]+)*")
_UNCOMMENTED = re.compile(r"^[ \t]*+([^\s#][^\n#]*+)", re.MULTILINE)
_REQUIREMENT = re.compile(
    r"(?P<option>(?:-[rcefi] |--[a-z-]++[ =]|[a-z]++\+\w++://)\S.*)"
    r"|[A-Za-z\d][\w.-]*+(?<!\.)(?:\[[\w, -]++\])?\s*+"
    r"(?P<constraint>(?:[<>]|[=~!<>]=) ?\d.*|; \w+_.*|@ .*)?"
)
_WRAP_WIDTH = 55
"""A shorter line was probably ended on purpose."""


def extract(source: MappedText, prose: Prose) -> None:
    if _lists_packages(source.text):
        return
    source = without_front_matter(source, prose).sub(_FENCE, lambda _: f"\n{PLACEHOLDER};\n")
    for lines, fragment in _paragraphs(source, prose):
        prose.add(strip_markup(join_lines(source, lines), _INLINE), fragment=fragment)


def _lists_packages(text: str) -> bool:
    """Whether it is a file for pip, under a name that does not say so."""
    packages = 0
    for line in _UNCOMMENTED.finditer(text):
        if not (package := _REQUIREMENT.fullmatch(line[1].strip())):
            return False
        packages += 2 if package["constraint"] or package["option"] else line[1][0].islower()
    return packages > 1


def _paragraphs(source: MappedText, prose: Prose) -> Iterator[tuple[list[Line], bool]]:
    """Each block's lines, and whether it is a fragment."""
    lines: list[Line] = []
    item, depth = False, 0
    for line in split_lines(source.text):
        quote = _QUOTE.findall(line.text[:40])[0]
        line = line.after(len(quote))
        marker = _HEADING.match(line.text) or BULLET.match(line.text)
        if marker and lines and not item and _wrapped(lines[-1]):
            marker = None
        line = line.after(marker.end()) if marker else line
        if directive := is_directive(line.text):
            prose.comment(source, line.start, line.end, line.text)
        row, code, rule = COLUMNS.search(line.text), is_code(line.text), RULE.fullmatch(line.text)
        cut = bool(lines and line.text and (rule or code or _ends_title(lines[-1], line)))
        skipped = not line.text or directive or row or code or rule
        if skipped or cut or marker or quote.count(">") != depth:
            yield lines, item or cut
            lines, item, depth = [], bool(marker or _FIELD.match(line.text)), quote.count(">")
        if code:
            prose.interrupt()
        elif row:
            for cell in _CELL.finditer(line.text):
                yield [Line(cell[0], line.start + cell.start(), 0)], True
        elif marker and marker.re is _HEADING and not skipped:
            yield [line], True
            item = False
        elif not skipped:
            lines.append(line)
    yield lines, item


def _wrapped(line: Line) -> bool:
    """After such a line, a dash or a number is more likely part of the sentence than a bullet."""
    return len(line.text) > _WRAP_WIDTH and line.text[-1].isalnum()


def _ends_title(previous: Line, line: Line) -> bool:
    """Whether the break between the lines was meant, as after a title or a header's field."""
    if _FIELD.match(previous.text) and _FIELD.match(line.text):
        return True
    short = len(previous.text) < _WRAP_WIDTH and previous.text[-1].isalnum()
    return short and line.text[0].isupper() and previous.text.rsplit(None, 1)[-1][0].isupper()
