"""Cuts a document into the sentences that can be checked, and keeps account of the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine import Category, Span, split_sentences
from gec_lsp.checking.findings import Remark, Sentence
from gec_lsp.checking.mixed_dialects import Spelling, inconsistency, outnumbered, spellings_in
from gec_lsp.checking.options import TERM, CheckOptions
from gec_lsp.project.dictionary import words_in
from gec_lsp.prose.formats import extract
from gec_lsp.prose.ignores import Ignores
from gec_lsp.prose.language import Evidence, total, weigh
from gec_lsp.prose.limits import MAX_SENTENCE_LENGTH

if TYPE_CHECKING:
    from engine import Corrector

_NO_WORDS: frozenset[str] = frozenset()


class Obstacle(StrEnum):
    """Why a sentence was not checked, in words for the user."""

    FOREIGN = "not English"
    SWITCHED_OFF = "switched off by a comment or a language tag"
    TOO_LONG = f"longer than {MAX_SENTENCE_LENGTH:,} characters"
    UNKNOWN_CODE = "a notebook cell in an unknown language"
    FAILED = "a bug in gec-lsp"


class Unread(NamedTuple):
    span: Span
    obstacle: Obstacle


class Reading(NamedTuple):
    sentences: list[Sentence]
    unread: list[Unread]


class _Part(NamedTuple):
    """What a sentence's text alone says about it."""

    span: Span
    evidence: Evidence
    unfamiliar: tuple[str, ...]
    spellings: tuple[Spelling, ...]


class Reader:
    """Needs the model's lexicon, but decodes nothing. It remembers the last `cache_size` blocks."""

    def __init__(self, corrector: "Corrector", cache_size: int) -> None:
        self._corrector = corrector
        self._split = lru_cache(maxsize=cache_size)(self._split_and_weigh)
        self.knows = lru_cache(maxsize=50_000)(corrector.knows)
        self._variants = lru_cache(maxsize=50_000)(corrector.dialect_variants)

    def read(self, text: str, format: str, options: CheckOptions) -> Reading:
        """Raises DocumentError past a limit."""
        prose = extract(text, format, dict(options.latex_macros), options.folder)
        ignores = Ignores(text, prose, [TERM, *(rule.name for rule in options.rules)])
        blocks = [
            (block, self._parts(block.content.text, options.dictionary)) for block in prose.blocks
        ]
        foreign_document = total([overall for _, (overall, _) in blocks]).is_foreign
        kept: list[tuple[Sentence, _Part]] = []
        unread = [Unread(span, Obstacle.UNKNOWN_CODE) for span in prose.unread]
        for block, (overall, parts) in blocks:
            # Among foreign text, a sentence is too short a sample to get the benefit of the doubt.
            doubted = foreign_document or overall.is_foreign
            for part in parts:
                span, evidence = part.span, part.evidence
                words = span.of(block.content.text)
                sentence = Sentence(words, span.start, block, ignores, part.unfamiliar)
                if (prose.comments or prose.languages) and ignores.covers(sentence.span):
                    unread.append(Unread(sentence.span, Obstacle.SWITCHED_OFF))
                elif evidence.is_foreign or (doubted and not evidence.is_clearly_english):
                    unread.append(Unread(sentence.span, Obstacle.FOREIGN))
                elif len(words) > MAX_SENTENCE_LENGTH:
                    unread.append(Unread(sentence.span, Obstacle.TOO_LONG))
                else:
                    kept.append((sentence, part))
        return Reading(_in_their_document(kept, options), unread)

    def is_frequent_misspelling(self, word: str) -> bool:
        unfamiliar = not word.isascii() or self._corrector.unfamiliar_words(word)
        return not (unfamiliar or self.knows(word))

    def _parts(self, text: str, dictionary: frozenset[str]) -> tuple[Evidence, list[_Part]]:
        """The project's own words are no sign of another language."""
        overall, parts = self._split(text, _NO_WORDS)
        if dictionary and any(part.evidence.is_foreign for part in parts):
            return self._split(text, words_in(text, dictionary))
        return overall, parts

    def _split_and_weigh(self, text: str, own: frozenset[str]) -> tuple[Evidence, list[_Part]]:
        knows = (lambda word: word in own or self.knows(word)) if own else self.knows
        parts = []
        for span in split_sentences(text):
            sentence = span.of(text)
            unfamiliar = tuple(self._corrector.unfamiliar_words(sentence))
            spellings = tuple(spellings_in(sentence, self._variants))
            parts.append(_Part(span, weigh(sentence, knows), unfamiliar, spellings))
        return total([part.evidence for part in parts]), parts


def _in_their_document(
    sentences: Sequence[tuple[Sentence, _Part]], options: CheckOptions
) -> list[Sentence]:
    """Adds what only the whole document shows: its jargon, and its mixed spellings.

    Each sentence gets only its own jargon, so a word that starts to recur costs no other sentence.
    """
    uses = Counter(word for _, part in sentences for word in part.unfamiliar)
    mixed = {} if options.dialect else _mixed_spellings(sentences, options)
    completed = []
    for number, (sentence, part) in enumerate(sentences):
        jargon = frozenset(word for word in part.unfamiliar if uses[word] > 1)
        if jargon or number in mixed:
            sentence = replace(sentence, jargon=jargon, mixed_spellings=mixed.get(number, ()))
        completed.append(sentence)
    return completed


def _mixed_spellings(
    sentences: Sequence[tuple[Sentence, _Part]], options: CheckOptions
) -> dict[int, tuple[Remark]]:
    """By the number of its sentence, a remark at the first spelling that is the rarer of two."""
    spellings = [
        (number, spelling)
        for number, each in enumerate(sentences)
        for spelling in _binding(*each, options)
    ]
    rarer = outnumbered(spelling for _, spelling in spellings)
    if not (places := [each for each in spellings if each[1].stems in rarer]):
        return {}
    number, first = places[0]
    return {number: (inconsistency(sentences[number][0].text, first, len(places) - 1),)}


def _binding(sentence: Sentence, part: _Part, options: CheckOptions) -> list[Spelling]:
    """The spellings that show a dialect: not accepted or ignored ones, or names in the code."""
    return [
        spelling
        for spelling in part.spellings
        if (word := spelling.span.of(sentence.text).lower()) not in options.dictionary
        and word not in sentence.ignores.words
        and not sentence.ignores.is_identifier(word)
        and Category.DIALECT not in sentence.ignores.at(sentence.span.start)
    ]
