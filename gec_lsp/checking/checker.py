"""Checks documents, sentence by sentence. The server and the command line share it."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine import Passage, Suggestion
from gec_lsp.checking.failures import log_failure
from gec_lsp.checking.findings import Finding, Sentence, apply_fixes, place
from gec_lsp.checking.house_style import with_house_style
from gec_lsp.checking.options import CheckOptions
from gec_lsp.checking.reading import Obstacle, Reader, Unread
from gec_lsp.project.dictionary import words_in
from gec_lsp.prose.limits import DocumentError

if TYPE_CHECKING:
    from engine import Corrector

__all__ = ["CheckOptions", "Checker", "DocumentError", "Finding", "Sentence", "apply_fixes"]

log = logging.getLogger(__name__)

# Sentences that a thread takes at a time, and that go to the engine together.
_CPU_BATCH = 32
_GPU_BATCH = 512

_Failed = Literal[Obstacle.FAILED]


class Review(NamedTuple):
    """Both lists are in the document's order. `checked` counts the sentences that were read."""

    findings: list[Finding]
    unread: list[Unread]
    checked: int


class Checker:
    """Remembers the results for the last `cache_size` sentences, wherever they move to.

    `cached` may be called while another thread is in `findings`.
    """

    def __init__(self, corrector: "Corrector", cache_size: int = 100_000) -> None:
        self._corrector = corrector
        self._cache_size = cache_size
        self._cache: OrderedDict[Hashable, list[Suggestion] | _Failed] = OrderedDict()
        self._lock = Lock()
        self.reader = Reader(corrector, cache_size // 4)

    def check(self, text: str, format: str, options: CheckOptions) -> list[Finding]:
        """Every finding, in the document's order. Raises DocumentError past a limit."""
        return self.review(self.sentences(text, format, options), options).findings

    def sentences(self, text: str, format: str, options: CheckOptions) -> list[Sentence]:
        """The English sentences to check, found without decoding. Raises as `check` does.

        `reader.read` also tells which sentences were left out.
        """
        reading = self.reader.read(text, format, options)
        for span, obstacle in reading.unread:
            if obstacle is Obstacle.TOO_LONG:
                log.warning("Skipped a sentence at offset %d: it is %s.", span.start, obstacle)
        return reading.sentences

    def review(
        self,
        sentences: Sequence[Sentence],
        options: CheckOptions,
        threads: int = 1,
        on_checked: Callable[[int], object] = lambda _: None,
    ) -> Review:
        """Any number of threads gives the same result. `on_checked` hears the count so far."""
        size = _CPU_BATCH if self._corrector.device == "cpu" else _GPU_BATCH
        batches = [sentences[start : start + size] for start in range(0, len(sentences), size)]
        findings, failed = [], []
        with closing(_map(partial(self._outcomes, options=options), batches, threads)) as done:
            outcomes = zip(sentences, chain.from_iterable(done), strict=True)
            for number, (sentence, outcome) in enumerate(outcomes, 1):
                if outcome is Obstacle.FAILED:
                    failed.append(Unread(sentence.span, outcome))
                else:
                    findings += outcome
                on_checked(number)
        findings.sort(key=lambda finding: finding.span)
        return Review(findings, failed, len(sentences) - len(failed))

    def cached(self, sentence: Sentence, options: CheckOptions) -> list[Finding] | None:
        """What `findings` would return, or None if that takes decoding."""
        if (suggestions := self._recall(_key(sentence, options))) is None:
            return None
        outcome = self._report(sentence, suggestions, options)
        return [] if outcome is Obstacle.FAILED else outcome

    def findings(self, sentence: Sentence, options: CheckOptions) -> list[Finding]:
        """Never raises: a sentence that fails is logged, and has no findings."""
        outcome = self._outcome(sentence, options)
        return [] if outcome is Obstacle.FAILED else outcome

    def _outcomes(
        self, sentences: Sequence[Sentence], options: CheckOptions
    ) -> list[list[Finding] | _Failed]:
        self._suggest_together(sentences, options)
        return [self._outcome(sentence, options) for sentence in sentences]

    def _outcome(self, sentence: Sentence, options: CheckOptions) -> list[Finding] | _Failed:
        if (suggestions := self._recall(key := _key(sentence, options))) is None:
            self._remember(key, suggestions := self._suggest(sentence, options))
        return self._report(sentence, suggestions, options)

    def _recall(self, key: Hashable) -> list[Suggestion] | _Failed | None:
        with self._lock:
            if (found := self._cache.get(key)) is not None:
                self._cache.move_to_end(key)
            return found

    def _remember(self, key: Hashable, found: list[Suggestion] | _Failed) -> None:
        with self._lock:
            self._cache[key] = found
            if len(self._cache) > self._cache_size:
                self._cache.popitem(last=False)

    def _suggest_together(self, sentences: Sequence[Sentence], options: CheckOptions) -> None:
        """Fills the cache, in one call, so that the sentences share the networks' batches."""
        keyed = {_key(each, options): each for each in sentences}
        wanted = {key: each for key, each in keyed.items() if self._recall(key) is None}
        # After a failure each sentence is tried alone, and the one at fault is logged.
        with suppress(Exception):
            for key, found in zip(wanted, self._ask(wanted.values(), options), strict=True):
                self._remember(key, found)

    def _suggest(self, sentence: Sentence, options: CheckOptions) -> list[Suggestion] | _Failed:
        try:
            return self._ask([sentence], options)[0]
        except Exception as error:
            return _failure(sentence, error)

    def _ask(self, sentences: Iterable[Sentence], options: CheckOptions) -> list[list[Suggestion]]:
        passages = [
            Passage(
                each.text,
                each.register,
                options.dictionary | words if words else options.dictionary,
            )
            for each in sentences
            for words in [_own_words(each)]
        ]
        return self._corrector.check_passages(
            passages, sensitivity=options.sensitivity, dialect=options.dialect
        )

    def _report(
        self, sentence: Sentence, suggestions: list[Suggestion] | _Failed, options: CheckOptions
    ) -> list[Finding] | _Failed:
        if suggestions is Obstacle.FAILED:
            return suggestions
        try:
            styled = with_house_style(sentence, suggestions, options, self.reader.knows)
            return place(sentence, styled)
        except Exception as error:
            return _failure(sentence, error)


def _map(
    check: Callable[[Sequence[Sentence]], list[list[Finding] | _Failed]],
    batches: Sequence[Sequence[Sentence]],
    threads: int,
) -> Generator[list[list[Finding] | _Failed], None, None]:
    """Threads share one model, and the tagger, which takes most of the time, releases the GIL."""
    if threads < 2:
        yield from map(check, batches)
        return
    from concurrent.futures import ThreadPoolExecutor  # Short documents never need it.

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(check, batches)


def _own_words(sentence: Sentence) -> frozenset[str]:
    """Those that are left alone in this sentence, besides the user's dictionary."""
    return sentence.ignores.words | sentence.jargon


def _key(sentence: Sentence, options: CheckOptions) -> Hashable:
    """All that the engine's answer depends on."""
    settings = options.sensitivity, options.dialect, words_in(sentence.text, options.dictionary)
    return sentence.text, sentence.register, _own_words(sentence), *settings


def _failure(sentence: Sentence, error: Exception) -> _Failed:
    log_failure(f"Checking a sentence of {len(sentence.text)} characters", error)
    return Obstacle.FAILED
