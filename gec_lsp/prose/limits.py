"""Bounds on input, far above real use, that keep time and memory in check."""

MAX_DOCUMENT_SIZE = 20_000_000
"""Bytes of a file, or characters of an open document."""

MAX_SENTENCE_LENGTH = 5_000
"""Characters. A longer sentence is skipped, and the rest of its document is checked."""

MAX_NESTING = 100
"""Levels of lists, quotations, groups or content blocks inside one another."""


def lexing_seconds(characters: int) -> float:
    """The CPU time that a lexer may take. Minified code takes about half as long."""
    return 1.2 + characters * 15e-6


class DocumentError(Exception):
    """A document cannot be read or is past a limit. The message is written for the user."""


def limit_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise DocumentError(f"markup is nested more than {MAX_NESTING} levels deep")
