"""Options from the phrase table."""

from collections.abc import Iterator

from engine.candidates.options import Option
from engine.candidates.phrase_table import MAX_PHRASE_LENGTH, PHRASE_SCORES, PhraseTable
from engine.candidates.prefilter import Prefilter
from engine.text.alignment import KEEP, TokenEdit, edits_of
from engine.text.sentences import Sentence

_INSERTION_PRIOR = -5.5


class Phrases:
    name = "phrases"
    score_names = PHRASE_SCORES

    def __init__(self, table: PhraseTable) -> None:
        self._table = table

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        keys = sentence.keys
        for start in range(len(keys)):
            for end in range(start + 1, min(start + MAX_PHRASE_LENGTH, len(keys)) + 1):
                for target, alignment, scores in self._table.entries(keys[start:end]):
                    if alignment == KEEP:
                        yield Option(start, end, target, (), scores)
                    elif prefilter.admits(start, end, target, scores["phrase_direct"]):
                        yield Option(start, end, target, edits_of(alignment, target, start), scores)


class Insertions:
    """Puts a commonly missing word before any word, also one that the pairs never had it with."""

    name = "insertions"
    score_names = ("missing_word", "missing_word_prior")

    def __init__(self, table: PhraseTable) -> None:
        self._words = [
            (entry.target, {"missing_word": 1, "missing_word_prior": entry.scores["phrase_direct"]})
            for entry in table.entries(())
            if len(entry.target) == 1
        ]

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, key in enumerate(sentence.keys):
            for word, scores in self._words:
                if prefilter.admits(i, i, word, _INSERTION_PRIOR):
                    yield Option(i, i + 1, (*word, key), (TokenEdit(i, i, word),), scores)
