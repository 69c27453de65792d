"""The sentences of one version of a document, in the order that shows the user the most, soonest.

Nothing is carried over from earlier text: a finding that stays is found again in the sentence
cache, so whatever is published is what a fresh check would say.
"""

import time
from collections import Counter, deque

from engine import Corrector
from gec_lsp.checking.checker import Checker, CheckOptions, Finding, Sentence

SLICE_S = 0.02
SHORT_DOCUMENT = 100
"""With no more sentences than this, a document is published only when it is all checked."""
FIRST_SENTENCES = 25
"""In a longer one, this many new sentences are checked before the first publication."""


class History:
    """What a document's next check knows of the earlier ones. It goes when the document closes."""

    def __init__(self) -> None:
        self.seen: set[str] = set()
        self.flagged: set[str] = set()
        self._checker: Checker | None = None
        self._capacity = 0

    def checker(self, corrector: Corrector, text: str) -> Checker:
        """Its cache is sized to the text: a book fits, and a note edited all day stays small."""
        needed = 250 + len(text) // 40
        if self._checker is None or needed > self._capacity:
            self._capacity = 2 * needed
            self._checker = Checker(corrector, self._capacity)
        return self._checker


class SentenceQueue:
    """Making one parses the text, and may raise DocumentError. Use it from one thread at a time."""

    def __init__(
        self, history: History, corrector: Corrector, text: str, format: str, options: CheckOptions
    ) -> None:
        self._history, self._options = history, options
        self._checker = history.checker(corrector, text)
        self._sentences, unread = self._checker.reader.read(text, format, options)
        self.unread = Counter(each.obstacle for each in unread)
        self.findings: list[Finding] = []
        self._flagged: set[str] = set()
        flagged: list[Sentence] = []
        new: list[Sentence] = []
        others: list[Sentence] = []
        for sentence in self._sentences:
            if (cached := self._checker.cached(sentence, options)) is not None:
                self._keep(sentence, cached)
            elif sentence.text in history.flagged:
                flagged.append(sentence)  # Publishing without it would make its findings flicker.
            else:
                (others if sentence.text in history.seen else new).append(sentence)
        self._queue = deque([*flagged, *new, *others])
        short = len(self._sentences) <= SHORT_DOCUMENT
        self._deferrable = 0 if short else len(new[FIRST_SENTENCES:]) + len(others)

    @property
    def is_ready_to_publish(self) -> bool:
        return len(self._queue) <= self._deferrable

    @property
    def is_empty(self) -> bool:
        return not self._sentences

    @property
    def is_finished(self) -> bool:
        return not self._queue

    def check_some(self) -> None:
        """Checks for one slice of time, or until the findings are ready to publish."""
        deadline = time.monotonic() + SLICE_S
        while self._queue:
            sentence = self._queue.popleft()
            self._keep(sentence, self._checker.findings(sentence, self._options))
            if len(self._queue) == self._deferrable or time.monotonic() > deadline:
                break

    def note_published(self) -> None:
        self._history.seen = {sentence.text for sentence in self._sentences}
        self._history.flagged = set(self._flagged)

    def _keep(self, sentence: Sentence, findings: list[Finding]) -> None:
        self.findings += findings
        if findings:
            self._flagged.add(sentence.text)
