"""Where a correction moves letters from one word to the next."""

from itertools import pairwise

from rapidfuzz.distance import LCSseq

from engine.text.alignment import DELETE, INSERT, KEEP, steps_of
from training.data.preparation import AlignedPair


def moved_boundaries(pair: AlignedPair) -> set[int]:
    """Each k such that steps k - 1 and k together split a word, join two, or move a space.

    The aligner links "datastructures" to "structures" and inserts "data", and neither step is a
    correction by itself. Such steps keep more letters when they are read as one.
    """
    source, target, alignment = pair
    changes = [
        (k, "" if step == INSERT else source[i], "" if step == DELETE else target[j])
        for k, (step, i, j) in enumerate(steps_of(alignment))
        if step != KEEP
    ]
    kept = LCSseq.similarity
    return {
        k
        for (previous, old, new), (k, next_old, next_new) in pairwise(changes)
        if k == previous + 1
        and kept(old + next_old, new + next_new) > kept(old, new) + kept(next_old, next_new)
    }
