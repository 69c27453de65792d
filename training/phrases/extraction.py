"""Phrase pairs that are consistent with a monotone alignment."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA, Prefix

from engine.candidates.phrase_table import MAX_PHRASE_LENGTH
from engine.text.alignment import KEEP, SUBSTITUTE, steps_of
from training.data.preparation import AlignedPair
from training.phrases.boundaries import moved_boundaries


def _same_word(source: str, target: str) -> bool:
    """Whether one looks like a misspelling or another form of the other."""
    return OSA.normalized_distance(source, target) <= 0.34 or Prefix.similarity(source, target) >= 4


def phrase_pairs(pair: AlignedPair) -> Iterator[AlignedPair]:
    """Either side may be empty.

    A rewritten passage is never cut: the aligner pairs its words arbitrarily, and "a lot of" for
    "many" is no evidence for deleting "lot". Nor is a word that was split or joined.
    """
    source, target, alignment = pair
    steps = list(steps_of(alignment))
    sure = [
        step == KEEP or (step == SUBSTITUTE and _same_word(source[i], target[j]))
        for step, i, j in steps
    ]
    moved = moved_boundaries(pair)
    cuts = [
        (k, i, j)
        for k, (_, i, j) in enumerate(steps)
        if k == 0 or ((sure[k - 1] or sure[k]) and k not in moved)
    ]
    cuts.append((len(steps), len(source), len(target)))
    for number, (k, i, j) in enumerate(cuts, 1):
        for end, source_end, target_end in cuts[number:]:
            if max(source_end - i, target_end - j) > MAX_PHRASE_LENGTH:
                break
            yield AlignedPair(source[i:source_end], target[j:target_end], alignment[k:end])
