"""Errors of typing: letters, spaces, apostrophes, capitals, and doubled or swapped words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

from engine.lexicon.entries import Lexicon
from engine.text.alignment import TokenEdit
from engine.text.tokens import is_word
from training.synthetic.inflection import readings
from training.synthetic.misspellings import Misspeller
from training.synthetic.notation import slot
from training.synthetic.opportunities import Computed, Error, Opportunity, Replacement, Sentence

_SHORT_WORD = 4
# Only a name with this many uses is known well enough for a reader to see a typo in it.
_FAMOUS_USES = 250
_SHORTEST_NAME = 6
_COMMON_USES = 3000
_SENTENCE_ENDS = frozenset(".?!")
# Words whose neighbours cannot be swapped with them.
_FIXED_IN_PLACE = slot("THE/of/to")
_PARTS = slot("WORD_PART")


class Typos:
    """`uses` counts the common words in a large corpus."""

    def __init__(self, lexicon: Lexicon, uses: Mapping[str, float], misspeller: Misspeller) -> None:
        self._lexicon, self._uses, self._misspeller = lexicon, uses, misspeller
        self._errors = cache(self._errors_in_word)
        self._between = Computed("spaces-and-order", 0.0045, self._error_between)

    def __call__(self, sentence: Sentence) -> Iterator[Opportunity]:
        words, keys, _ = sentence
        for i, word in enumerate(words):
            for error in self._errors(word, keys[i], i == 0):
                yield error, i
        for i in range(len(words) - 1):
            if words[i + 1].isalpha() and words[i].isalpha() and words[i + 1].islower():
                yield self._between, i
        if words[0].istitle() and keys[-1] in _SENTENCE_ENDS and is_word(keys[0]):
            yield Replacement("opening-capital", 0.008, [keys[:1]]), 0

    def _errors_in_word(self, word: str, key: str, first: bool) -> list[Error]:
        if not is_word(key):
            return []
        entry, uses, errors = self._lexicon.entry(key), self._uses.get(key, 0), list[Error]()
        if rate := self._misspelling_rate(word, key, first):
            errors.append(Computed("misspelling", rate, self._misspelt))
        if "'" in key and not word.isupper() and key not in slot("OTHER_WORD_WITHOUT_APOSTROPHE"):
            plain = key.replace("'", "")
            moved = [(plain[:-2] + "'nt",)] if key.endswith("n't") else []
            errors.append(Replacement("contraction", 0.07, [(plain,)] * 6 + moved))
        if word == key and entry.everyday and (halves := self._halves(key)):
            rate = 0.012 if any(_PARTS.intersection(pair) for pair in halves) else 0.004
            errors.append(Replacement("split-word", rate, halves))
        if word == key and entry.everyday and uses > _COMMON_USES and "JJ" not in readings(key):
            errors.append(Replacement("stray-capital", 0.0002, [(key.capitalize(),)]))
        elif word != key and not first and not word.isupper() and uses > _FAMOUS_USES:
            if self._lexicon.spelling(key) == word and not word.istitle():
                errors.append(Replacement("capitals", 0.1, [(key.capitalize(),)]))
            elif self._lexicon.spelling(key) == word and not entry.everyday:
                errors.append(Replacement("capitals", 0.008, [(key,)]))
        return errors

    def _misspelling_rate(self, word: str, key: str, first: bool) -> float:
        entry, uses = self._lexicon.entry(key), self._uses.get(key, 0)
        if len(key) < 2 or "'" in key or not self._lexicon.knows(key):
            return 0
        if word.isupper():
            return 0.12 * (entry.everyday and len(key) > _SHORT_WORD)
        if "-" in key:
            return 0.05 * (word[1:] == key[1:])
        if word != key and not (entry.everyday and (first or not entry.cased)):
            return 0.025 * (uses > _FAMOUS_USES and len(key) >= _SHORTEST_NAME and word.istitle())
        if len(key) <= _SHORT_WORD:
            return 0.0012 * entry.everyday
        return 0.001 * min(len(key), 12) * (1 if uses > _COMMON_USES else 2)

    def _misspelt(self, sentence: Sentence, i: int, draw: Random) -> Sequence[TokenEdit]:
        parts = sentence.keys[i].split("-")
        (n,) = draw.choices(range(len(parts)), [len(part) ** 2 for part in parts])
        right, wrong = parts[n], self._misspeller.misspell(parts[n], draw)
        if self._lexicon.knows(wrong):
            # Another form or spelling of the word, or another name, may well be correct.
            lemmas = set(readings(right).values())
            related = not lemmas.isdisjoint(readings(wrong).values())
            variant = wrong in self._lexicon.entry(right).variants
            if (
                related
                or variant
                or not lemmas
                or sentence.words[i] != right
                or draw.random() < 0.5
            ):
                return []
        parts[n] = wrong
        return [TokenEdit(i, i + 1, ("-".join(parts),))] if len(right) > 1 else []

    def _halves(self, key: str) -> list[tuple[str, ...]]:
        def stands_alone(half: str) -> bool:
            return half in _PARTS or (len(half) > 3 and self._uses.get(half, 0) > _COMMON_USES)

        if key in slot("ALSO_TWO_WORDS"):
            return []
        cuts = ((key[:n], key[n:]) for n in range(2, len(key) - 1))
        return [pair for pair in cuts if all(map(stands_alone, pair))]

    def _error_between(self, sentence: Sentence, i: int, draw: Random) -> Sequence[TokenEdit]:
        """An error in two neighbouring words."""
        first, second = sentence.keys[i : i + 2]
        if not (self._lexicon.knows(first) and self._lexicon.knows(second)):
            return []
        joined, roll, knows = first + second, draw.random(), self._lexicon.knows
        if roll < 0.25:
            return [] if second in slot("DOUBLES") else [TokenEdit(i + 1, i + 2, (second, second))]
        if roll < 0.28:
            return [TokenEdit(i, i + 1, (first, first))] if first not in slot("DOUBLES") else []
        if sentence.words[i].isupper() or (i and sentence.words[i] != first):
            return []
        if roll < 0.48:
            return [] if knows(joined) else [TokenEdit(i, i + 2, (joined,))]
        if roll < 0.7:
            cut = len(first) + draw.choice((-1, 1))
            halves = joined[:cut], joined[cut:]
            plain = all(halves) and not all(self._lexicon.entry(h).everyday for h in halves)
            return [TokenEdit(i, i + 2, halves)] if plain else []
        if roll < 0.74 and len(second) > _SHORT_WORD:
            cut = draw.randrange(1, len(second))
            return [TokenEdit(i + 1, i + 2, (second[:cut], second[cut:]))]
        fixed = first in _FIXED_IN_PLACE and sentence.tags[i + 1] != "RB"
        return [TokenEdit(i, i + 2, (second, first))] if i and fixed else []
