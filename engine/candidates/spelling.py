"""Options for words that the lexicon lacks: likely misspellings, listed corrections and splits."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from rapidfuzz.distance import OSA

from engine.candidates.options import Option
from engine.candidates.prefilter import Prefilter
from engine.lexicon.entries import NUMBER, Lexicon
from engine.lexicon.error_model import ErrorModel
from engine.lexicon.neighbours import Neighbours
from engine.lexicon.word_parts import as_tokens, is_coinage, splits, with_apostrophe
from engine.text.alignment import align, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import Token, is_word, key_of

# By the keys that are proposed, with spaces between them: the scores.
Candidates = Mapping[str, Mapping[str, float]]

_SHORTEST_WORD = 3
_SHORTEST_WITH_TWO_EDITS = 6
_MOST_CANDIDATES = 10
_MOST_FOR_A_PART = 4
_MOST_EDITS = 4
# The error model ranks this many neighbours, chosen at a flat cost in nats for each edit.
_SHORTLIST = 25
_EDIT_COST = 4
_FREQUENCY_WEIGHT = 0.7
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
        # A typo in a long word leaves less doubt about what was meant.
        "spelling_distance": 8 * distance / len(word),
        "spelling_typical": typical,
        "spelling_initial": word[0] != candidate[0],
    }


def _as_written(candidate: str) -> str:
    return candidate.replace(" 's", "'s")


def _is_abbreviation(sentence: Sentence, position: int) -> bool:
    """The sentence would have ended at the full stop after any other word."""
    after = sentence.keys[position + 1 : position + 3]
    return len(after) == 2 and after[0] == "." and after[1][0].isalnum()


def _cuts_ending(word: str, candidate: str) -> bool:
    return "'" not in candidate and word.startswith(candidate.split()[0])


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

    def respellings(self, word: str) -> Candidates:
        """What the writer may have meant, as keys, each with its scores.

        The word may be a known one, like "form" for "from", and is never its own candidate. A
        listed correction comes first, then near spellings, the likeliest leading. A split has a
        space, and so has a possessive. The result is shared: do not change it.
        """
        key = key_of(word)
        return self._candidates(key) if is_word(key) else {}

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, token in enumerate(sentence.tokens):
            if token.protected or _is_abbreviation(sentence, i):
                continue
            for candidate, scores in self._offered(token).items():
                target = tuple(candidate.split())
                edits = edits_of(align([token.key], target), target, i)
                yield Option(i, i + 1, target, edits, scores)

    def _offered(self, token: Token) -> Candidates:
        """A word that is known only as a name may be a misspelling when it is in lower case."""
        key, entry = token.key, self._lexicon.entry(token.key)
        only_a_name = entry.cased and not entry.everyday and token.text.islower()
        if len(key) >= _SHORTEST_WORD and (only_a_name or not self._lexicon.knows(key)):
            return self._candidates(key)
        # "im" is too short to search from, and "cant" is a word, but seldom the one that is meant.
        if "'" in entry.correction and token.text != entry.cased:
            listed = as_tokens(entry.correction)
            return {listed: self._candidates(key)[listed]}
        return {}

    def _find_candidates(self, word: str) -> Candidates:
        found = self._of_whole(word)
        parts = word.split("-")
        for i, part in enumerate(parts if len(parts) > 1 else ()):
            if len(part) >= _SHORTEST_WORD and not self._lexicon.knows(part):
                plain = (each for each in self._candidates(part).items() if " " not in each[0])
                for other, scores in islice(plain, _MOST_FOR_A_PART):
                    found["-".join([*parts[:i], other, *parts[i + 1 :]])] = scores
        return found

    def _of_whole(self, word: str) -> dict[str, Mapping[str, float]]:
        lexicon, model = self._lexicon, self._lexicon.error_model
        entry, apostrophes = lexicon.entry(word), with_apostrophe(word, lexicon)
        near = self._nearest(word) if model is None else self._likeliest(word, model)
        # Older lexicons have possessives as single words.
        listed = as_tokens(entry.correction)
        near = [*filter(None, [listed]), *map(as_tokens, near), *apostrophes]
        found = {other: _scores(word, _as_written(other)) for other in near}
        for split in splits(word, lexicon):
            found[split] = {"spelling": 1, "spelling_split": 1}
        if listed:
            found[listed] = _scores(word, _as_written(listed)) | {"spelling_listed": 1}
        if self._needs_its_ending(word, listed, apostrophes):
            found = {other: found[other] for other in found if not _cuts_ending(word, other)}
        if model is not None:
            for other, scores in found.items():
                scores["spelling_channel"] = model.log_probability(_as_written(other), word)
        if listed or entry.known:
            return dict(found)
        doubts = {
            "spelling_coinage": is_coinage(word, lexicon),
            "spelling_jargon": lexicon.unknown_log_uses(word),
        }
        return {other: scores | doubts for other, scores in found.items()}

    def _needs_its_ending(self, word: str, listed: str, apostrophes: Sequence[str]) -> bool:
        """As "isnt" and "companys" do. "its" may be meant as "it", and "datas" as "data"."""
        if "'" in listed or (listed, NUMBER) in self._lexicon.entry(word[:-1]).inflections:
            return True
        is_contraction = any(" " not in spelling for spelling in apostrophes)
        return is_contraction and not listed and not self._lexicon.knows(word)

    def _likeliest(self, word: str, model: ErrorModel) -> list[str]:
        reach = min((len(word) + 2) // 3, _MOST_EDITS)
        shortlist = heapq.nsmallest(
            _SHORTLIST,
            self._neighbours.within(word, reach),
            key=lambda near: _EDIT_COST * near.distance - near.log_uses,
        )
        odds = {
            other: model.log_probability(other, word) + _FREQUENCY_WEIGHT * log_uses
            for other, _, log_uses in shortlist
        }
        return heapq.nlargest(_MOST_CANDIDATES, odds, key=odds.__getitem__)

    def _nearest(self, word: str) -> list[str]:
        """For a bundle with no error model, whose weights were tuned on these candidates."""
        reach = 2 if len(word) >= _SHORTEST_WITH_TWO_EDITS else 1
        near = sorted(
            (distance, _skeleton(word) != _skeleton(other), other)
            for other, distance, _ in self._neighbours.within(word, reach)
        )
        return [other for *_, other in near[:_MOST_CANDIDATES]]
