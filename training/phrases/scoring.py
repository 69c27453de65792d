"""The phrase table stage: relative frequencies, lexical weights and pruning."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from engine.bundle.manifest import PHRASE_TABLE
from engine.candidates.phrase_table import Phrase, PhraseEntry, write_phrase_table
from engine.text.alignment import DELETE, INSERT, steps_of
from engine.text.tokens import is_editable
from training.data.preparation import AlignedPair, read_aligned
from training.phrases.extraction import phrase_pairs

_NULL = ""


@dataclass(frozen=True)
class PhraseSettings:
    """`min_count = 2` prunes singletons. `table_limit` is the most corrections of one phrase."""

    min_count: int
    min_probability: float
    table_limit: int


def _links(pair: AlignedPair) -> Iterator[tuple[str, str]]:
    for step, i, j in steps_of(pair.alignment):
        yield (
            _NULL if step == INSERT else pair.source[i],
            _NULL if step == DELETE else pair.target[j],
        )


class _LexicalTable:
    """Word translation probabilities. An unaligned word is translated from the null word."""

    def __init__(self, pairs: Iterable[AlignedPair]) -> None:
        self._links = Counter(link for pair in pairs for link in _links(pair))
        self._sources, self._targets = Counter[str](), Counter[str]()
        for (source, target), count in self._links.items():
            self._sources[source] += count
            self._targets[target] += count

    def weights(self, pair: AlignedPair) -> dict[str, float]:
        """Koehn's equation 4, both ways. No word has two links, so there is nothing to average."""
        direct = inverse = 0.0
        for source, target in _links(pair):
            count = self._links[source, target]
            direct += math.log(count / self._sources[source]) if target else 0.0
            inverse += math.log(count / self._targets[target]) if source else 0.0
        return {"lexical_direct": direct, "lexical_inverse": inverse}


def _is_candidate(pair: AlignedPair) -> bool:
    """Copies of several words are left out: one-word copies compose them, and search is faster."""
    if pair.source == pair.target:
        return len(pair.source) == 1
    changed = (word for link in _links(pair) if link[0] != link[1] for word in link)
    return all(word == _NULL or is_editable(word) for word in changed)


def _extracted(prepared: Sequence[Path], label: str) -> Iterator[AlignedPair]:
    for pair in tqdm(read_aligned(prepared), label, unit=" pairs", disable=None):
        yield from phrase_pairs(pair)


def phrase_table(output: Path, prepared: Sequence[Path], settings: PhraseSettings) -> None:
    """Two passes, so that the many phrases that are only ever copied are never held in memory."""
    aligned = Counter(filter(_is_candidate, _extracted(prepared, "phrase pairs")))
    counts = Counter[tuple[Phrase, Phrase]]()
    commonest: dict[tuple[Phrase, Phrase], AlignedPair] = {}
    for pair, count in aligned.most_common():
        counts[pair[:2]] += count
        commonest.setdefault(pair[:2], pair)
    del aligned

    sources = dict.fromkeys((source for source, _ in counts), 0)
    targets = dict.fromkeys((target for _, target in counts), 0)
    for source, target, _ in _extracted(prepared, "phrase totals"):
        if source in sources:
            sources[source] += 1
        if target in targets:
            targets[target] += 1

    lexical = _LexicalTable(read_aligned(prepared))
    table: dict[Phrase, list[PhraseEntry]] = {}
    for (source, target), count in counts.most_common():
        pair = commonest[source, target]
        improbable = source != target and count / sources[source] < settings.min_probability
        if count < settings.min_count or improbable:
            continue
        entries = table.setdefault(source, [])
        if source == target or sum(e.target != source for e in entries) < settings.table_limit:
            scores = lexical.weights(pair) | {
                "phrase_direct": math.log(count / sources[source]),
                "phrase_inverse": math.log(count / targets[target]),
                "phrase_rarity": 0.0 if source == target else 1 / count,
            }
            entries.append(PhraseEntry(target, pair.alignment, scores))
    write_phrase_table(output / PHRASE_TABLE, table)
