"""Option features that count words and edits, or pass on what a source knew."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from engine.candidates.options import Chart, Option
from engine.features.protocols import Floats
from engine.models.lexicon import Lexicon
from engine.text.sentences import Sentence
from engine.text.word_classes import ARTICLES, PREPOSITIONS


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
    )

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def _score(self, sentence: Sentence, options: Sequence[Option]) -> Floats:
        likely_names = {
            i
            for i, token in enumerate(sentence.tokens)
            if token.text[0].isupper() and not self._lexicon.knows(token.key)
        }
        rows = []
        for option in options:
            row = [0] * len(self.names)
            for start, end, words in option.edits:
                row[0 if start == end else 2 if words else 1] += 1
                word = words[0] if words else sentence.keys[start]
                row[3] += word in ARTICLES
                row[4] += word in PREPOSITIONS
                row[5] += word in ",;"
                row[6] += start < end and start in likely_names
            rows.append(row)
        return np.array(rows, float).reshape(-1, len(self.names))
