"""Tells typing from other edits, and which findings would only interrupt someone who is typing."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from engine import Span
from gec_lsp.checking.checker import Finding
from gec_lsp.project.project import CONFIDENT

_WORD = r"[\w'’-]+"
_REST_OF_WORD = re.compile(_WORD)
# Half a word can make the word before it look wrong too, as in “an h”.
_LAST_TWO_WORDS = re.compile(rf"(?:{_WORD}\s+)?{_WORD}\Z")
_LOOK_BACK = 80
_WORD_CHARACTER = re.compile(r"\w")
_SENTENCE_END = re.compile(r"[.!?]\W*\Z")


@dataclass(frozen=True)
class Cursor:
    """Where the user is typing in a text."""

    text: str
    offset: int

    @property
    def is_mid_word(self) -> bool:
        return self.offset > 0 and self.text[self.offset - 1].isalpha()

    def without_premature(
        self, findings: Iterable[Finding], on_screen: Iterable[Finding]
    ) -> list[Finding]:
        """What is on the screen stays, because taking it away would be a flicker too."""
        seen = {(finding.sentence.start, finding.message) for finding in on_screen}
        words = self._words()

        def is_premature(finding: Finding) -> bool:
            if words and finding.span.start <= words.end and words.start <= finding.span.end:
                return True
            return finding.confidence < CONFIDENT and self._is_writing(finding.sentence)

        return [f for f in findings if (f.sentence.start, f.message) in seen or not is_premature(f)]

    def _words(self) -> Span | None:
        before = _LAST_TWO_WORDS.search(self.text, max(0, self.offset - _LOOK_BACK), self.offset)
        after = _REST_OF_WORD.match(self.text, self.offset)
        if not (before or after):
            return None
        return Span(
            before.start() if before else self.offset, after.end() if after else self.offset
        )

    def _is_writing(self, sentence: Span) -> bool:
        """Whether the cursor is in this sentence or just after it, and the sentence is not done."""
        if self.offset < sentence.start or _WORD_CHARACTER.search(
            self.text, sentence.end, self.offset
        ):
            return False
        return self.is_mid_word or not _SENTENCE_END.search(self.text, *sentence)


def cursor_after_typing(old: str, new: str) -> Cursor | None:
    """None unless up to one word was added, or something was deleted or typed over.

    It compares the texts, since editors describe one keystroke in many ways.
    """
    start = _common_prefix(old, new)
    kept = _common_prefix(old[start:][::-1], new[start:][::-1])
    added = new[start : len(new) - kept]
    only_added = start + kept == len(old)
    typed = len(added.split(maxsplit=1)) <= 1 if only_added else len(added) <= 1
    return Cursor(new, len(new) - kept) if typed else None


def _common_prefix(one: str, other: str) -> int:
    lengths = range(1, len(other) + 1)
    return bisect_left(lengths, True, key=lambda length: not one.startswith(other[:length]))
