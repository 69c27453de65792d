"""Options from the phrase table."""

from collections.abc import Iterator

from engine.candidates.options import Option
from engine.models.phrase_table import MAX_PHRASE_LENGTH, PHRASE_SCORES, PhraseTable
from engine.text.alignment import edits_of
from engine.text.sentences import Sentence


class Phrases:
    score_names = PHRASE_SCORES

    def __init__(self, table: PhraseTable) -> None:
        self._table = table

    def options(self, sentence: Sentence) -> Iterator[Option]:
        keys = sentence.keys
        for start in range(len(keys)):
            for end in range(start + 1, min(start + MAX_PHRASE_LENGTH, len(keys)) + 1):
                for target, alignment, scores in self._table.entries(keys[start:end]):
                    yield Option(start, end, target, edits_of(alignment, target, start), scores)
