"""Follows the cells of an AsciiDoc table, to know which of them are styled as code."""

import re

CELL = re.compile(
    r"(?:(?<!\S)(?:(?P<width>\d{1,3})?(?:\.(?P<height>\d{1,3}))?(?P<kind>[+*]))?"
    r"(?:\.?[<^>]){0,2}(?P<style>[adehlmsv])?)?(?<!\\)\|"
)
_COLUMNS = re.compile(r"\bcols=(?:\"([^\"]*)\"|'([^']*)'|([^\s,\]]*))")
_COLUMN = re.compile(r"\s*(?:(\d{1,2})\*)?.*?([a-z]?)\s*")


class Table:
    """`attributes` are those above it. Column styles do not apply to a header."""

    def __init__(self, attributes: str, *, has_header: bool) -> None:
        self._styles: list[str] = []
        if columns := _COLUMNS.search(attributes):
            for column in re.split("[,;]", columns[columns.lastindex or 0])[:200]:
                if match := _COLUMN.fullmatch(column[:40]):
                    self._styles += [match[2]] * int(match[1] or 1)
        self._header = len(self._styles) * has_header
        self._place = 0
        """The next cell's, counted along the rows."""
        self._covered_until = [0] * len(self._styles)
        """For each column, the first row that no cell above reaches into."""
        self.in_code = False

    def start_cell(self, specifier: re.Match[str] | None) -> None:
        style = specifier and specifier["style"]
        if count := len(self._styles):
            while self._covered_until[self._place % count] > self._place // count:
                self._place += 1
            row, first = divmod(self._place, count)
            style = style or (self._styles[first] if self._place >= self._header else "")
            width, height = (int((specifier and specifier[n]) or 1) for n in ("width", "height"))
            for column in range(first, min(first + width, count)):
                self._covered_until[column] = row + min(height, 50)
            self._place += width
        self.in_code = style in ("l", "m")
