"""Chooses errors for a correct sentence, and writes the sentence with them."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from rapidfuzz.distance import OSA

from engine import Register
from engine.lexicon.entries import Lexicon
from engine.text.alignment import TokenEdit
from engine.text.tokens import is_editable, is_word, key_of
from training.data.cased import Marked
from training.synthetic.clauses import clause_errors
from training.synthetic.misspellings import Misspeller
from training.synthetic.notation import all_rules
from training.synthetic.opportunities import Generator, Opportunity, Sentence
from training.synthetic.parts_of_speech import PartsOfSpeech
from training.synthetic.patterns import Patterns
from training.synthetic.registers import is_telegraphic
from training.synthetic.rules import Rules
from training.synthetic.typos import Typos
from training.synthetic.word_choice import WordChoice

_LONGEST_WORD = 24
_FARTHEST_MISSPELLING = 3
# Every worker counts words and patterns in the pairs, and this many of them are enough.
_COUNTED_PAIRS = 150_000


class Corrupter:
    def __init__(
        self, pairs: Sequence[Marked], misspellings: Sequence[tuple[str, str]], lexicon: Lexicon
    ) -> None:
        self._lexicon, uses = lexicon, _uses(lexicon)
        sample = pairs[:: 1 + len(pairs) // _COUNTED_PAIRS]
        self.tagged = PartsOfSpeech(pair.words for pair in sample).tagged
        seen = [
            (wrong, right) for wrong, right in _substitutions(pairs) if not lexicon.knows(wrong)
        ]
        misspeller = Misspeller(
            (wrong, right)
            for wrong, right in (*misspellings, *seen)
            if (wrong + right).isalpha() and 0 < OSA.distance(wrong, right) <= _FARTHEST_MISSPELLING
        )
        self._generators: list[Generator] = [
            Rules(all_rules()),
            clause_errors,
            WordChoice(uses),
            Typos(lexicon, uses, misspeller),
            Patterns(sample),
        ]

    def opportunities(self, sentence: Sentence) -> list[Opportunity]:
        return [found for generator in self._generators for found in generator(sentence)]

    def corrupt(
        self, sentence: Sentence, register: Register, intensities: Sequence[float], draw: Random
    ) -> Iterator[Marked]:
        """A copy of the correct `sentence` for each intensity."""
        opportunities = self.opportunities(sentence)
        totals = list(accumulate([error.rate for error, _ in opportunities]))
        for intensity in intensities:
            # Errors arrive as in a Poisson process.
            count, waited = 0, draw.expovariate(1)
            while totals and waited < intensity * totals[-1]:
                count, waited = count + 1, waited + draw.expovariate(1)
            errors: list[TokenEdit] = []
            for error, i in (
                draw.choices(opportunities, cum_weights=totals, k=count) if count else ()
            ):
                edits = error.make(sentence, i, draw)
                if all(_fits(edit, sentence, register, errors) for edit in edits):
                    errors += edits
            yield Marked(*self._written(sentence, sorted(errors)), register)

    def _written(
        self, sentence: Sentence, errors: Sequence[TokenEdit]
    ) -> tuple[list[str], list[TokenEdit]]:
        """The wrong words, and the edits that correct them."""
        words, keys, _ = sentence
        source: list[str] = []
        edits, done = [], 0
        for start, end, wrong in errors:
            source += words[done:start]
            recased = tuple(map(key_of, wrong)) == keys[start:end]
            right = tuple(words[start:end]) if recased else keys[start:end]
            edits.append(TokenEdit(len(source), len(source) + len(wrong), right))
            source += wrong if recased else _in_case_of(words[start:end], wrong, start == 0)
            done = end
        source += words[done:]
        if errors and errors[0].start == 0 and words[0][0].isupper():
            self._move_capital(source, errors[0])
        return source, edits

    def _move_capital(self, source: list[str], first: TokenEdit) -> None:
        if first.words and first.end:
            return
        displaced = len(first.words)
        if displaced and source[displaced].istitle():
            key = key_of(source[displaced])
            source[displaced] = key if self._lexicon.is_lower_case(key) else source[displaced]
        if is_word(source[0]):
            source[0] = source[0].capitalize()


def _fits(
    error: TokenEdit, sentence: Sentence, register: Register, others: Sequence[TokenEdit]
) -> bool:
    """Whether a fix can undo the error, and it leaves the words beside the others as they are."""
    start, end, wrong = error
    size = len(sentence.words)
    return (
        start < size
        and (bool(wrong) or end < size)
        and wrong != tuple(sentence.words[start:end])
        and all(is_editable(word.lower()) for word in (*wrong, *sentence.keys[start:end]))
        and all(start > other.end or end < other.start for other in others)
        and (register is Register.PROSE or not is_telegraphic(error, sentence))
    )


def _in_case_of(right: Sequence[str], wrong: Sequence[str], opens: bool) -> list[str]:
    cased = {key_of(word): word for word in right[opens:]}
    words = [cased.get(word, word) for word in wrong]
    words = [word.capitalize() if word.partition("'")[0] == "i" else word for word in words]
    if not (right and wrong and right[0][0].isupper()) or (right[0] == "I" and not opens):
        return words
    if len(right[0]) > 1 and right[0].isupper():
        return [word.upper() for word in wrong]
    if len(right) == len(wrong) == 1 and right[0].count("-") == wrong[0].count("-") > 0:
        parts = zip(right[0].split("-"), wrong[0].split("-"), strict=True)
        return ["-".join(new.capitalize() if old[0].isupper() else new for old, new in parts)]
    return [words[0].capitalize(), *words[1:]] if opens or wrong[0] not in cased else words


def _uses(lexicon: Lexicon) -> dict[str, float]:
    """How often the corpora use each common word."""
    return {
        word: math.exp(log_uses)
        for n in range(_LONGEST_WORD)
        for word, log_uses in zip(lexicon.common_words(n), lexicon.common_log_uses(n), strict=False)
    }


def _substitutions(pairs: Sequence[Marked]) -> Iterator[tuple[str, str]]:
    for pair in pairs:
        for start, end, right in pair.edits:
            if end - start == len(right) == 1:
                yield key_of(pair.words[start]), right[0].lower()
