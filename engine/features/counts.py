"""Option features that count words and edits, or pass on what a source knew."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from engine.candidates.options import Chart, Option
from engine.features.protocols import Floats
from engine.lexicon.entries import AGREEMENT, NUMBER, VERB_FORM, Lexicon
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.word_classes import ARTICLES, AUXILIARIES, PREPOSITIONS, PRONOUNS


class _SentenceBySentence(ABC):
    def score(self, charts: Sequence[Chart]) -> list[Floats]:
        return [self._score(chart.sentence, chart.options) for chart in charts]

    @abstractmethod
    def _score(self, sentence: Sentence, options: Sequence[Option]) -> Floats: ...


class SourceScores(_SentenceBySentence):
    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys(names))
        self._columns = {name: column for column, name in enumerate(self.names)}

    def _score(self, sentence: Sentence, options: Sequence[Option]) -> Floats:
        values = np.zeros((len(options), len(self.names)))
        for row, option in enumerate(options):
            for name, value in option.scores.items():
                values[row, self._columns[name]] = value
        return values


class Penalties(_SentenceBySentence):
    """Koehn's counts: words and phrases written, words dropped outright, unknown words copied."""

    names = ("word_penalty", "phrase_penalty", "deleted_words", "unknown_words")

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def _score(self, sentence: Sentence, options: Sequence[Option]) -> Floats:
        unknown = {
            token.key
            for token in sentence.tokens
            if not token.protected and token.key[0].isalpha() and not self._lexicon.knows(token.key)
        }
        rows = [
            (
                len(target),
                1,
                0 if target else end - start,
                sum(key in unknown for key in target) if unknown else 0,
            )
            for start, end, target, _, _ in options
        ]
        return np.array(rows, float).reshape(-1, len(self.names))


class EditCounts(_SentenceBySentence):
    """Edits by operation, and by the class of word: writers disagree more about some."""

    names = (
        "insertions",
        "deletions",
        "substitutions",
        "article_edits",
        "preposition_edits",
        "punctuation_edits",
        "capitalised_edits",
        "article_deletions",
        "auxiliary_edits",
        "pronoun_edits",
        "number_edits",
        "verb_edits",
    )

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def _score(self, sentence: Sentence, options: Sequence[Option]) -> Floats:
        likely_names = {
            i
            for i, token in enumerate(sentence.tokens)
            if token.text[0].isupper() and not self._lexicon.knows(token.key)
        }

        @cache
        def counts(edit: TokenEdit) -> tuple[bool, ...]:
            """In the order of `names`."""
            start, end, words = edit
            word, replaces = (
                words[0] if words else sentence.keys[start],
                start < end and bool(words),
            )
            forms = self._lexicon.entry(sentence.keys[start]).inflections if replaces else ()
            kinds = {kind for form, kind in forms if form == word}
            return (
                start == end,
                not words,
                replaces,
                word in ARTICLES,
                word in PREPOSITIONS,
                word in ",;",
                start < end and start in likely_names,
                word in ARTICLES and not words,
                word in AUXILIARIES,
                word in PRONOUNS,
                NUMBER in kinds,
                AGREEMENT in kinds or VERB_FORM in kinds,
            )

        values = np.zeros((len(options), len(self.names)))
        for row, option in zip(values, options, strict=True):
            for edit in option.edits:
                row += counts(edit)
        return values
