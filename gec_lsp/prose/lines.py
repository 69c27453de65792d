"""Lines with their offsets, for the formats whose structure is in their layout."""

from typing import NamedTuple


class Line(NamedTuple):
    """`text` has no white space at its ends. It begins at `start`, `indent` characters in."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        """The rest of the line after a prefix, with the prefix counted as indentation."""
        rest = self.text[length:].lstrip()
        skipped = len(self.text) - len(rest)
        return Line(rest, self.start + skipped, self.indent + skipped)


def split_lines(text: str, start: int = 0, end: int | None = None) -> list[Line]:
    lines = []
    for raw in text[start:end].split("\n"):
        indent = len(raw) - len(raw.lstrip())
        lines.append(Line(raw.strip(), start + indent, indent))
        start += len(raw) + 1
    return lines
