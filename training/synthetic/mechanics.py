"""Errors of typing, word order, capitals, punctuation and word boundaries."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.lexicon.entries import NUMBER, Lexicon
from engine.tagger.tags import Words
from engine.text.tokens import is_word
from training.synthetic.grammar import parts_of_speech
from training.synthetic.sites import Site, common_words

# Stands for a misspelling, which is made only if the site is chosen.
MISSPELT: Words = ("",)
_PARTICLES = frozenset({"up", "out", "in", "on", "off", "back", "down", "over"})
_SHORT_WORD = 4


class Mechanics:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._common = lexicon, common_words(lexicon)
        self._anywhere = cache(self._errors_in_word)

    def __call__(self, words: Sequence[str], keys: Words) -> Iterator[Site]:
        for i, (word, key) in enumerate(zip(words, keys, strict=True)):
            after = keys[i + 1] if i + 1 < len(keys) else ""
            if key == ",":
                # The comma after an opening phrase is the one most often left out.
                yield 0.05 if i < 3 else 0.008, i, i + 1, [()]
            elif key == ";":
                yield 0.06, i, i + 1, [(",",)]
            elif word == key and is_word(key):
                for rate, wrong in self._anywhere(key):
                    yield rate, i, i + 1, wrong
                if is_word(after) and words[i + 1] == after:
                    yield from self._between(key, after, i)
            elif is_word(key):
                yield from self._capitalised(word, key, i, keys[-1] in ".?!")
            if after == "'s" and is_word(key):
                yield 0.12, i, i + 2, [(key + "s",), (key + "s",), (key,)]

    def _errors_in_word(self, key: str) -> list[tuple[float, Sequence[Words]]]:
        entry, short = self._lexicon.entry(key), len(key) <= _SHORT_WORD
        errors: list[tuple[float, Sequence[Words]]] = [(0.001 if short else 0.0002, [(key, key)])]
        if entry.known and len(key) > 1:
            errors.append((0.0015 if short else 0.0013 * min(len(key), 10), [MISSPELT]))
        if entry.everyday:
            errors += [(0.0002, [(key.capitalize(),)]), (0.0002, [()])]
        if "'" in key:
            errors.append((0.04, [(key.replace("'", ""),)]))
        elif "-" in key:
            errors.append((0.05, [tuple(key.split("-"))]))
        elif halves := [(key[:n], key[n:]) for n in range(2, len(key)) if self._splits(key, n)]:
            errors.append((0.012, [*halves, *halves, ("-".join(halves[0]),)]))
        if key.endswith("s") and (key[:-1], NUMBER) in entry.inflections:
            errors.append((0.002, [(key[:-1], "'s")]))
        return errors

    def _splits(self, key: str, cut: int) -> bool:
        halves = key[:cut], key[cut:]
        return self._common.issuperset(halves) and all(
            half in _PARTICLES or (len(half) > 2 and self._lexicon.entry(half).everyday)
            for half in halves
        )

    def _between(self, key: str, after: str, i: int) -> Iterator[Site]:
        movable = "ADV" in parts_of_speech(key) or "ADV" in parts_of_speech(after)
        yield 0.003 if movable else 0.0006, i, i + 2, [(after, key)]
        yield 0.0012, i + 1, i + 1, [(",",)]
        # "set up" and "setup", "every day" and "everyday".
        if key + after in self._common and len(key) > 1:
            yield 0.04, i, i + 2, [(key + after,)] * 3 + [(f"{key}-{after}",)]
        else:
            yield 0.0003, i, i + 2, [(key + after,)] * 2 + [(f"{key}-{after}",)]

    def _capitalised(self, word: str, key: str, i: int, finished: bool) -> Iterator[Site]:
        entry = self._lexicon.entry(key)
        if i == 0 and finished and word.istitle():
            yield 0.006, i, i + 1, [(key,)]
        elif self._lexicon.spelling(key) == word:
            wrong = [(key,)] if word.istitle() else [(key,), (key.capitalize(),)]
            yield 0.012, i, i + 1, wrong
        if i == 0 and entry.everyday and len(key) > _SHORT_WORD:
            yield 0.008, i, i + 1, [MISSPELT]
