"""Where a document's lines end: at LF, CRLF or CR, as in editors and unlike in `splitlines`."""

import re

LINE_BREAK = re.compile(r"\r\n?|\n")


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_BREAK.finditer(text))]
