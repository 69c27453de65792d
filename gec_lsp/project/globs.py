"""File patterns with the syntax of `.gitignore`."""

import re
from collections.abc import Sequence


class Globs:
    def __init__(self, patterns: Sequence[str]) -> None:
        """Every pattern must pass `is_pattern`."""
        self._spec = None
        if patterns:
            from pathspec import GitIgnoreSpec  # Slow to import, and most runs have no patterns.

            self._spec = GitIgnoreSpec.from_lines(patterns)

    def match(self, relative: str) -> bool | None:
        """None if no pattern speaks of the path, False if a `!` pattern has the last word.

        The path has forward slashes, and a folder's ends in one.
        """
        return None if self._spec is None else self._spec.check_file(relative).include


def is_pattern(text: str) -> bool:
    try:
        Globs([text])
    except (ValueError, re.error):
        return False
    return True
