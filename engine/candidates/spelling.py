"""Options for words that the lexicon lacks: likely misspellings, listed corrections and splits."""

import heapq
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from engine.candidates.options import Option
from engine.candidates.screen import Screen
from engine.lexicon.entries import Lexicon
from engine.lexicon.error_model import ErrorModel
from engine.lexicon.neighbours import Neighbours
from engine.text.alignment import align, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import Token, is_word, key_of

_SHORTEST_WORD = 3
_SHORTEST_WITH_TWO_SLIPS = 6
_MOST_CANDIDATES = 10
_MOST_SLIPS = 4
# The error model ranks this many neighbours, chosen at a flat cost in nats for each slip.
_SHORTLIST = 25
_SLIP_COST = 4
_FREQUENCY_WEIGHT = 0.7
_PREFIXES = ("auto", "de", "mini", "multi", "non", "pre", "re", "sub", "un", "up")
_DERIVING = ("able", "er", "ers", "ity", "less", "ness", "or", "ors")
_INFLECTING = ("ed", "ing", "s")
_VOWELS = str.maketrans("", "", "aeiouy")


def _skeleton(word: str) -> str:
    """Consonants without doubling: what a writer who knows a word by ear gets right."""
    letters = word.translate(_VOWELS).replace("'", "")
    return "".join(c for i, c in enumerate(letters) if letters[i - 1 : i] != c)


def _scores(word: str, candidate: str) -> dict[str, float]:
    distance = OSA.distance(word, candidate)
    typical = _skeleton(word) == _skeleton(candidate) or sorted(word) == sorted(candidate)
    return {
        "spelling": 1,
        # A slip in a long word leaves less doubt about what was meant.
        "spelling_distance": 8 * distance / len(word),
        "spelling_typical": typical,
        "spelling_initial": word[0] != candidate[0],
    }


class Spelling:
    name = "spelling"
    score_names = (
        "spelling",
        "spelling_distance",
        "spelling_typical",
        "spelling_initial",
        "spelling_listed",
        "spelling_split",
        "spelling_coinage",
        "spelling_channel",
        "spelling_jargon",
    )

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._neighbours = Neighbours(lexicon)
        self._candidates = lru_cache(maxsize=1 << 11)(self._find_candidates)

    def respellings(self, word: str) -> Mapping[str, Mapping[str, float]]:
        """What the writer may have meant, as keys, each with its scores. A split has a space.

        The word may be a known one, like "form" for "from", and is never its own candidate. Its
        near spellings come first, the likeliest leading. The result is shared: do not change it.
        """
        key = key_of(word)
        return self._candidates(key) if is_word(key) else {}

    def options(self, sentence: Sentence, screen: Screen) -> Iterator[Option]:
        for i, token in enumerate(sentence.tokens):
            key = token.key
            if token.protected or len(key) < _SHORTEST_WORD or self._is_spelt_right(token):
                continue
            for candidate, scores in self._candidates(key).items():
                target = tuple(candidate.split())
                yield Option(i, i + 1, target, edits_of(align([key], target), target, i), scores)

    def _is_spelt_right(self, token: Token) -> bool:
        """A word that is known only as a name may be a misspelling when it is in lower case."""
        entry = self._lexicon.entry(token.key)
        only_a_name = entry.cased and not entry.everyday and token.text.islower()
        return self._lexicon.knows(token.key) and not only_a_name

    def _find_candidates(self, word: str) -> Mapping[str, Mapping[str, float]]:
        model, listed = self._lexicon.error_model, self._lexicon.entry(word).correction
        near = self._nearest(word) if model is None else self._likeliest(word, model)
        found = {other: _scores(word, other) for other in near}
        for split in self._splits(word):
            found[split] = {"spelling": 1, "spelling_split": 1}
        if listed:
            found[listed] = _scores(word, listed) | {"spelling_listed": 1}
        if model is not None:
            for other, scores in found.items():
                scores["spelling_channel"] = model.log_probability(other, word)
        if listed or self._lexicon.entry(word).known:
            return found
        doubts = {
            "spelling_coinage": self._is_coinage(word),
            "spelling_jargon": self._lexicon.unknown_log_uses(word),
        }
        return {other: scores | doubts for other, scores in found.items()}

    def _likeliest(self, word: str, model: ErrorModel) -> list[str]:
        reach = min((len(word) + 2) // 3, _MOST_SLIPS)
        shortlist = heapq.nsmallest(
            _SHORTLIST,
            self._neighbours.within(word, reach),
            key=lambda near: _SLIP_COST * near.distance - near.log_uses,
        )
        odds = {
            other: model.log_probability(other, word) + _FREQUENCY_WEIGHT * log_uses
            for other, _, log_uses in shortlist
        }
        return heapq.nlargest(_MOST_CANDIDATES, odds, key=odds.__getitem__)

    def _nearest(self, word: str) -> list[str]:
        """For a bundle with no error model, whose weights were tuned on these candidates."""
        reach = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
        near = sorted(
            (distance, _skeleton(word) != _skeleton(other), other)
            for other, distance, _ in self._neighbours.within(word, reach)
        )
        return [other for *_, other in near[:_MOST_CANDIDATES]]

    def _is_coinage(self, word: str) -> bool:
        """Whether the word is regularly formed from a known one, as jargon is."""

        def stems(suffixes: tuple[str, ...]) -> list[str]:
            cut = [word.removesuffix(suffix) for suffix in suffixes if word.endswith(suffix)]
            return [stem + silent for stem in cut if len(stem) > 2 for silent in ("", "e")]

        derived = stems(_DERIVING) + [word[len(p) :] for p in _PREFIXES if word.startswith(p)]
        if any(len(stem) > 3 and self._lexicon.entry(stem).known for stem in derived):
            return True
        # A word whose forms the lexicon lists has no others: "writed" is a mistake.
        inflected = map(self._lexicon.entry, stems(_INFLECTING))
        return any(entry.known and not entry.inflections for entry in inflected)

    def _splits(self, word: str) -> Iterator[str]:
        for cut in range(1, len(word) - 1):
            parts = word[:cut], word[cut:]
            if all(self._lexicon.entry(part).everyday for part in parts):
                yield " ".join(parts)
