"""The tagger's labels. Training and decoding name an edit by the same function.

A token has two tags: one for itself, and one for the gap before it, whose names begin with "+".
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from engine.lexicon.entries import Lexicon
from engine.text.alignment import TokenEdit, align, edits_of
from engine.text.tokens import key_of
from engine.text.word_classes import AUXILIARIES

KEEP, OTHER, DELETE, RESPELL, CAPITAL, LOWER, JOIN, HYPHENATE, SPLIT, SWAP = PLAIN_TAGS = (
    "keep", "other", "delete", "respell", "capital", "lower", "join", "hyphenate", "split", "swap",
)  # fmt: skip
APOSTROPHE, MOVE_SPACE = "apostrophe", "move-space"
# In the order of a lexicon entry's `verb_forms`.
VERB_TAGS = ("verb:base", "verb:past", "verb:participle")
# Tags with an argument: "form:ing", "suffix:ce>t", "replace:than", "+the".
FORM, SUFFIX, REPLACE, INSERT = "form:", "suffix:", "replace:", "+"
INSERT_OTHER = "+?"
ENDINGS = ("ing", "ed", "ly", "s", "")
_SHORTEST_STEM = 3
_LONGEST_SUFFIX = 7

Words = tuple[str, ...]


class Step(NamedTuple):
    """A change at a token of a run, and the tags that describe it, the most fitting first."""

    offset: int
    names: Sequence[str]


def ending(word: str) -> str:
    """Tells most forms of a word apart."""
    return "" if word.endswith("ss") else next(filter(word.endswith, ENDINGS))


def suffix_tag(old: str, new: str) -> str | None:
    stem = Prefix.similarity(old, new)
    if stem < _SHORTEST_STEM or max(len(old), len(new)) - stem > _LONGEST_SUFFIX:
        return None
    return f"{SUFFIX}{old[stem:]}>{new[stem:]}"


def _substitution(old: str, new: str, lexicon: Lexicon) -> Iterator[str]:
    if old == new.lower():
        yield LOWER if old == new else CAPITAL
        return
    known, distance = lexicon.knows(old), OSA.distance(old, new)
    entry = lexicon.entry(old)
    if new.replace("'", "") == old:
        yield APOSTROPHE
    yield from (tag for tag, form in zip(VERB_TAGS, entry.verb_forms, strict=False) if form == new)
    if entry.correction == new or (not known and 2 * distance <= max(len(old), len(new))):
        yield RESPELL
    forms = {form for form, _ in entry.inflections if ending(form) == ending(new)}
    if forms == {new} and old not in AUXILIARIES:
        yield FORM + ending(new)
    if suffix := suffix_tag(old, new):
        yield suffix
    yield REPLACE + new
    if new in forms:
        yield FORM + ending(new)
    elif known and distance <= 1 + (len(new) > 6) and len(new) > 3:
        yield RESPELL


def _letters(words: Words) -> str:
    return "".join(words).replace("'", "").replace("-", "")


def steps_in(old: Words, new: Words, lexicon: Lexicon) -> list[Step]:
    """For a run of changed keys. A word of `new` has capitals only if the edit sets its case."""
    if len(old) > len(new) == 1 and old[-1] != "'" and _letters(old) == _letters(new):
        joint = HYPHENATE if new[0] == "-".join(old) else JOIN
        return [Step(offset, (joint,)) for offset in range(len(old) - 1)]
    if len(new) > len(old) == 1 and new[-1] != "'" and _letters(old) == _letters(new):
        return [Step(0, (APOSTROPHE, SPLIT) if new[1] == "'s" else (SPLIT,))]
    if len(old) == 2 and old[::-1] == new != old:
        return [Step(0, (SWAP,))]
    if len(old) == len(new) == 2 and old[0] != new[0] and "".join(old) == "".join(new):
        return [Step(0, (MOVE_SPACE,))]
    if len(old) == len(new) == 1:
        return [Step(0, tuple(_substitution(*old, *new, lexicon)))]
    steps: list[Step] = []
    for start, end, words in edits_of(align(old, [word.lower() for word in new]), new):
        if start < end:
            names = _substitution(old[start], words[0], lexicon) if words else (DELETE,)
            steps.append(Step(start, tuple(names)))
        elif steps and steps[-1].offset == start:
            steps[-1] = Step(start, (f"{steps[-1].names[0]} {words[0]}",))
        else:
            steps.append(Step(start, (INSERT + words[0],)))
    return steps


def with_swaps(words: Sequence[str], runs: Iterable[TokenEdit]) -> list[TokenEdit]:
    """The aligner sees a swap as a deletion and an insertion. This makes one run of the two."""
    found: list[TokenEdit] = []
    for run in runs:
        if found and (run.start - found[-1].end, run.end - found[-1].start) == (1, 2):
            start, before = found[-1].start, found[-1]
            old = tuple(map(key_of, words[start : run.end]))
            if (*before.words, old[before.end - start], *run.words) == old[::-1]:
                found[-1] = TokenEdit(start, run.end, old[::-1])
                continue
        found.append(run)
    return found


class TagSet:
    """Numbers tags: the tokens' first, from KEEP, and then the gaps', from `first_gap`."""

    def __init__(self, names: Sequence[str], lexicon: Lexicon) -> None:
        self.names, self._lexicon = names, lexicon
        self.numbers = {name: number for number, name in enumerate(names)}
        self.first_gap = self.numbers[INSERT]
        self.vague = self.numbers[OTHER], self.numbers[INSERT_OTHER]
        self.of_run = lru_cache(maxsize=1 << 14)(self._of_run)

    def _of_run(self, old: Words, new: Words) -> list[tuple[int, Sequence[int]]]:
        """Each step's offset and the numbers of its tags, of which there is at least one.

        Where a word is replaced by one that has no tag, the run is a rewrite. The aligner pairs its
        words arbitrarily, so "a lot of" for "many" says nothing about deleting "lot".
        """
        steps = steps_in(old, new, self._lexicon)
        known = [[name for name in names if name in self.numbers] for _, names in steps]
        rewritten = not all(known)
        found: list[tuple[int, Sequence[int]]] = []
        for (offset, names), tags in zip(steps, known, strict=True):
            if not tags or (rewritten and tags[0].startswith((DELETE, REPLACE, INSERT))):
                tags = [INSERT_OTHER if names[0].startswith(INSERT) else OTHER]
            found.append((offset, [self.numbers[name] for name in tags]))
        return found
