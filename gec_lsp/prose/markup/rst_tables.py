"""Divides reStructuredText's grid tables and simple tables into cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from unicodedata import combining, east_asian_width

from gec_lsp.prose.lines import Line, end_of_paragraph

_GRID_BORDER = re.compile(r"\+[-=+]{3,}")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_BAR = re.compile(r"[|+]")
_CORNER = re.compile(r"(?<=[-=])\+|\+(?=[-=])")


def starts_table(line: Line) -> bool:
    return bool(_GRID_BORDER.match(line.text) or _SIMPLE_BORDER.fullmatch(line.text))


def read_table(lines: Sequence[Line], index: int) -> tuple[list[list[Line]], int]:
    """The lines of each cell of the table that starts at `index`, and the index after it."""
    end = end_of_paragraph(lines, index)
    if lines[index].text[0] == "+":
        return sorted(_grid_cells(lines[index:end]), key=lambda cell: cell[0].start), end
    end = _end_of_simple_table(lines, index, end)
    return list(_simple_cells(lines[index:end])), end


def _grid_cells(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A cell grows for as long as lines have text between the same two edges."""
    borders = (line.text for line in lines if "+-" in line.text or "+=" in line.text)
    edges = {corner.start() for border in borders for corner in _CORNER.finditer(border)}
    cells: dict[tuple[int, int], list[Line]] = {}
    for line in lines:
        columns = _columns(line.text)
        bars = [bar.start() for bar in _BAR.finditer(line.text) if columns[bar.start()] in edges]
        above, cells = cells, {}
        for left, right in pairwise(bars):
            if line.text[left + 1 : right].strip("-=:"):
                place = columns[left], columns[right]
                cells[place] = above.pop(place, [])
                cells[place].append(_part(line, left + 1, right))
        yield from above.values()
    yield from cells.values()


def _simple_cells(lines: Sequence[Line]) -> Iterator[list[Line]]:
    top = lines[0]
    starts = [border.start() for border in re.finditer("=+", top.text)]
    cells: dict[int, list[Line]] = {}
    for line in lines[1:]:
        is_border = bool(line.text) and not line.text.strip("-= ")
        if is_border or (line.text and line.indent <= top.indent):
            yield from cells.values()
            cells = {}
        if is_border:
            continue
        margin = max(0, line.indent - top.indent) if line.text else 0
        line = Line(" " * margin + line.text, line.start - margin, 0)
        # Text that runs across a gap makes one cell of the columns on both sides.
        edges = [at for at in starts if at < len(line.text) and not line.text[at - 1 : at].strip()]
        for start, end in pairwise([*edges, len(line.text)]):
            cells.setdefault(start, []).append(_part(line, start, end))
        for cell in () if line.text else cells.values():
            cell.append(line)
    yield from cells.values()


def _columns(text: str) -> Sequence[int]:
    """The column of each character. A wide one takes two, and a combining accent takes none."""
    if text.isascii():
        return range(len(text))
    return [0, *accumulate(1 + (east_asian_width(c) in "WF") - bool(combining(c)) for c in text)]


def _part(line: Line, start: int, end: int) -> Line:
    return Line(line.text[start:end].rstrip(), line.start + start, 0).after(0)


def _end_of_simple_table(lines: Sequence[Line], index: int, end: int) -> int:
    """It may hold blank lines. It ends at a border that a blank line follows."""
    first_end = end
    while not _SIMPLE_BORDER.fullmatch(lines[end - 1].text) or end == index + 1:
        if end + 1 >= len(lines) or end - index > 2000:
            return first_end
        end = end_of_paragraph(lines, end + 1)
    return end
