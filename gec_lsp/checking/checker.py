"""Checks documents, sentence by sentence. The server and the command line share it."""

import logging
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from engine import (
    Category,
    Corrector,
    Dialect,
    Passage,
    Sensitivity,
    Span,
    Suggestion,
    split_sentences,
)
from gec_lsp.checking.failures import log_failure
from gec_lsp.checking.findings import Finding, Sentence, apply_fixes, place
from gec_lsp.project.dictionary import words_in
from gec_lsp.prose.formats import extract
from gec_lsp.prose.ignores import Ignores
from gec_lsp.prose.language import Evidence, total, weigh
from gec_lsp.prose.limits import MAX_SENTENCE_LENGTH, DocumentError

__all__ = ["CheckOptions", "Checker", "DocumentError", "Finding", "Sentence", "apply_fixes"]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class CheckOptions:
    """`latex_macros` pairs a macro, such as `\\todo{}`, with one of `LATEX_MACRO_ROLES`.

    Git's settings in `folder` say how a commit message marks its comments.
    """

    sensitivity: Sensitivity = Sensitivity.BALANCED
    dialect: Dialect | None = None
    dictionary: frozenset[str] = frozenset()
    disabled: frozenset[Category] = frozenset()
    latex_macros: tuple[tuple[str, str], ...] = ()
    folder: Path | None = field(default=None, compare=False)


class _Part(NamedTuple):
    """What a sentence's text alone says about it."""

    span: Span
    evidence: Evidence
    unfamiliar: Sequence[str]


class Checker:
    """Remembers the results for the last `cache_size` sentences, wherever they move to.

    `cached` may be called while another thread is in `findings`.
    """

    def __init__(self, corrector: Corrector, cache_size: int = 100_000) -> None:
        self._corrector = corrector
        self._cache_size = cache_size
        self._cache: OrderedDict[Hashable, list[Suggestion]] = OrderedDict()
        self._lock = Lock()
        self._split = lru_cache(maxsize=cache_size // 4)(self._split_and_weigh)
        self._knows = lru_cache(maxsize=50_000)(corrector.knows)

    def check(self, text: str, format: str, options: CheckOptions) -> list[Finding]:
        """Every finding, in the document's order. Raises DocumentError past a limit."""
        sentences = self.sentences(text, format, options)
        if self._corrector.device != "cpu":
            self._suggest_together(sentences, options)
        found = (finding for sentence in sentences for finding in self.findings(sentence, options))
        return sorted(found, key=lambda finding: finding.span)

    def sentences(self, text: str, format: str, options: CheckOptions) -> list[Sentence]:
        """The English sentences to check, found without decoding. Raises as `check` does."""
        prose = extract(text, format, dict(options.latex_macros), options.folder)
        ignores = Ignores(text, prose)
        blocks = [(block, self._split(block.content.text)) for block in prose.blocks]
        foreign_document = total([overall for _, (overall, _) in blocks]).is_foreign
        sentences: list[tuple[Sentence, Sequence[str]]] = []
        for block, (overall, parts) in blocks:
            # Among foreign text, a sentence is too short a sample to get the benefit of the doubt.
            doubted = foreign_document or overall.is_foreign
            for span, evidence, unfamiliar in parts:
                if evidence.is_foreign or (doubted and not evidence.is_clearly_english):
                    continue
                sentence = Sentence(span.of(block.content.text), span.start, block, ignores)
                if not ((prose.comments or prose.languages) and ignores.covers(sentence.span)):
                    sentences.append((sentence, unfamiliar))
        return _with_jargon(sentences)

    def cached(self, sentence: Sentence, options: CheckOptions) -> list[Finding] | None:
        """What `findings` would return, or None if that takes decoding."""
        key = _key(sentence, options)
        with self._lock:
            if (suggestions := self._cache.get(key)) is None:
                return None
            self._cache.move_to_end(key)
        return _report(sentence, suggestions, options)

    def findings(self, sentence: Sentence, options: CheckOptions) -> list[Finding]:
        """Never raises: a sentence that fails is logged, and has no findings."""
        if (findings := self.cached(sentence, options)) is not None:
            return findings
        suggestions = self._suggest(sentence, options)
        self._remember(sentence, options, suggestions)
        return _report(sentence, suggestions, options)

    def _remember(self, sentence: Sentence, options: CheckOptions, found: list[Suggestion]) -> None:
        with self._lock:
            self._cache[_key(sentence, options)] = found
            if len(self._cache) > self._cache_size:
                self._cache.popitem(last=False)

    def _suggest_together(self, sentences: Sequence[Sentence], options: CheckOptions) -> None:
        """Fills the cache, in one call, so that the sentences share the networks' batches."""
        wanted = {
            _key(each, options): each
            for each in sentences
            if len(each.text) <= MAX_SENTENCE_LENGTH and self.cached(each, options) is None
        }.values()
        # After a failure each sentence is tried alone, and the one at fault is logged.
        with suppress(Exception):
            for sentence, found in zip(wanted, self._ask(wanted, options), strict=True):
                self._remember(sentence, options, found)

    def _split_and_weigh(self, text: str) -> tuple[Evidence, list[_Part]]:
        parts = []
        for span in split_sentences(text):
            sentence = span.of(text)
            unfamiliar = tuple(self._corrector.unfamiliar_words(sentence))
            parts.append(_Part(span, weigh(sentence, self._knows), unfamiliar))
        return total([part.evidence for part in parts]), parts

    def _suggest(self, sentence: Sentence, options: CheckOptions) -> list[Suggestion]:
        if len(sentence.text) > MAX_SENTENCE_LENGTH:
            log.warning(
                "Skipped a sentence of %d characters at offset %d: the limit is %d.",
                len(sentence.text),
                sentence.span.start,
                MAX_SENTENCE_LENGTH,
            )
            return []
        try:
            return self._ask([sentence], options)[0]
        except Exception as error:
            _log_failure(sentence, error)
            return []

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


def _own_words(sentence: Sentence) -> frozenset[str]:
    """Those that are left alone in this sentence, besides the user's dictionary."""
    return sentence.ignores.words | sentence.jargon


def _with_jargon(sentences: Sequence[tuple[Sentence, Sequence[str]]]) -> list[Sentence]:
    """Each gets only its own words, so a word that starts to recur costs no other sentence."""
    uses = Counter(word for _, unfamiliar in sentences for word in unfamiliar)
    return [
        replace(sentence, jargon=frozenset(jargon))
        if (jargon := [word for word in unfamiliar if uses[word] > 1])
        else sentence
        for sentence, unfamiliar in sentences
    ]


def _key(sentence: Sentence, options: CheckOptions) -> Hashable:
    """All that the engine's answer depends on."""
    settings = options.sensitivity, options.dialect, words_in(sentence.text, options.dictionary)
    return sentence.text, sentence.register, _own_words(sentence), *settings


def _report(
    sentence: Sentence, suggestions: list[Suggestion], options: CheckOptions
) -> list[Finding]:
    try:
        return place(sentence, (s for s in suggestions if s.category not in options.disabled))
    except Exception as error:
        _log_failure(sentence, error)
        return []


def _log_failure(sentence: Sentence, error: Exception) -> None:
    log_failure(f"Checking a sentence of {len(sentence.text)} characters", error)
