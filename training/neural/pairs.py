"""The networks' data: a development split, and vocabularies."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.bundle.arrays import SPECIAL_WORDS, Vocabulary
from training.data.held_out import sentence_hash
from training.data.preparation import AlignedPair, read_aligned
from training.errors import TrainingError
from training.neural.settings import GlobalLexiconSettings, JointSettings

_DEVELOPMENT_PAIRS = 2000


def split_pairs(prepared: Sequence[Path]) -> tuple[list[AlignedPair], list[AlignedPair]]:
    """Training and development pairs. MERT's sentences are in neither, and so stay unseen."""
    pairs = list(read_aligned(prepared))
    hashes = [sentence_hash(" ".join(pair.target)) for pair in pairs]
    distinct = set(hashes)
    if len(distinct) < 2:
        raise TrainingError("The networks need at least two different training pairs.")
    size = min(_DEVELOPMENT_PAIRS, 1 + len(distinct) // 20)
    limit = heapq.nsmallest(size, distinct)[-1]
    training = [pair for pair, number in zip(pairs, hashes, strict=True) if number > limit]
    return training, [pair for pair, number in zip(pairs, hashes, strict=True) if number <= limit]


def vocabulary(sentences: Iterable[Sequence[str]], size: int) -> Vocabulary:
    """The commonest words, the special ones counted in."""
    counts = Counter(word for sentence in sentences for word in sentence)
    common = counts.most_common(size - len(SPECIAL_WORDS))
    return Vocabulary([*SPECIAL_WORDS, *(word for word, _ in common)])


def vocabularies(
    pairs: Sequence[AlignedPair], settings: GlobalLexiconSettings | JointSettings
) -> tuple[Vocabulary, Vocabulary]:
    """Of the source and of the target."""
    return (
        vocabulary((pair.source for pair in pairs), settings.source_vocabulary),
        vocabulary((pair.target for pair in pairs), settings.target_vocabulary),
    )
