"""Finds misspellings in lists and in pairs, and decides which get a listed correction."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import OSA

from engine.text.alignment import SUBSTITUTE, steps_of
from engine.text.tokens import is_word, key_of, token_texts
from training.data.corpora import Corpus
from training.data.preparation import AlignedPair, read_aligned
from training.data.readers import read_misspellings
from training.phrases.boundaries import moved_boundaries

# The wrong word, and the right words with spaces between them, as keys.
Misspelling = tuple[str, str]

# A word that the text uses more often than this for each time that it was corrected is jargon.
_USES_PER_CORRECTION = 10
# Edited text has a listed misspelling less than once for this many uses of the right word.
_RIGHT_USES_PER_WRONG = 100
# A word this short is near some common word whatever it means, so that ratio says nothing.
_LONGEST_ABBREVIATION = 3
# Nor does it for a word like "trie", which has this many times the uses that make a word known.
_AMPLE_USES = 3
# "well" is far commoner than this beside "we'll", and "wont" far rarer beside "won't".
_CONTRACTIONS_PER_HOMOGRAPH = 20
_CONTRACTION = re.compile(r"[a-z]+(?:n't|'(?:s|re|ve|ll|d|m))")


def respellings(pair: AlignedPair, most_changed: float) -> Iterator[Misspelling]:
    """Words that a pair replaces by similar ones, or splits in two. Half of a split is neither."""
    source, target, alignment = pair
    moved = moved_boundaries(pair)
    for k, (step, i, j) in enumerate(steps_of(alignment)):
        if step != SUBSTITUTE:
            continue
        if target[j + 1 : j + 2] == ("'s",) and source[i] == target[j] + "s":
            yield source[i], f"{target[j]} 's"
            continue
        if moved.isdisjoint((k, k + 1)):
            if OSA.normalized_distance(source[i], target[j]) <= most_changed:
                yield source[i], target[j]
            continue
        for parts in target[max(j - 1, 0) : j + 1], target[j : j + 2]:
            if "".join(parts) == source[i]:
                yield source[i], " ".join(parts)


def corrected_in(pairs: Sequence[Path], most_changed: float) -> Iterator[Misspelling]:
    return (found for pair in read_aligned(pairs) for found in respellings(pair, most_changed))


def listed_in(lists: Sequence[Corpus]) -> Iterator[Misspelling]:
    for corpus in lists:
        for wrong, right in read_misspellings(corpus):
            yield key_of(wrong), " ".join(map(key_of, token_texts(right)))


def usable(misspellings: Iterable[Misspelling], words: Container[str]) -> list[Misspelling]:
    """Those of a single word, whose correction is made of `words`."""
    return [
        (wrong, right)
        for wrong, right in misspellings
        if is_word(wrong)
        and "-" not in wrong
        and wrong != right
        and all(word in words for word in right.removesuffix(" 's").split())
    ]


def _commonest(votes: Counter[Misspelling]) -> dict[str, tuple[str, int]]:
    """Of corrections with equal votes, the first."""
    return {wrong: (right, times) for (wrong, right), times in reversed(votes.most_common())}


def frequent_corrections(misspellings: Iterable[Misspelling], uses: Counter[str]) -> dict[str, str]:
    """The commonest correction of each, unless the text has the word far more often."""
    return {
        wrong: right
        for wrong, (right, times) in _commonest(Counter(misspellings)).items()
        if uses[wrong] <= _USES_PER_CORRECTION * times
    }


def trusted_corrections(
    misspellings: Iterable[Misspelling], edited: Counter[str], least_uses: int
) -> dict[str, str]:
    """The commonest correction of each, unless edited text has the word often enough to mean it."""

    def is_meant(wrong: str, right: str) -> bool:
        right_uses = min(edited[word] for word in right.removesuffix(" 's").split())
        is_joined = right.replace(" ", "").replace("'", "") == wrong
        return edited[wrong] >= least_uses and (
            len(wrong) <= _LONGEST_ABBREVIATION
            or (edited[wrong] >= _AMPLE_USES * least_uses and not is_joined)
            or edited[wrong] * _RIGHT_USES_PER_WRONG >= right_uses
        )

    return {
        wrong: right
        for wrong, (right, _) in _commonest(Counter(misspellings)).items()
        if not is_meant(wrong, right)
    }


def missing_apostrophes(
    words: Iterable[str], dictionary: Container[str], edited: Counter[str]
) -> dict[str, str]:
    """Each contraction among `words` by its bare spelling, unless that is a word in common use."""
    bare = {word.replace("'", ""): word for word in sorted(words) if _CONTRACTION.fullmatch(word)}
    return {
        wrong: right
        for wrong, right in bare.items()
        if wrong not in dictionary or edited[wrong] * _CONTRACTIONS_PER_HOMOGRAPH < edited[right]
    }
