"""Decodes the tuning set on all cores, and accumulates its n-best lists."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import blake2b
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.bundle.manifest import SearchSettings
from engine.features.protocols import Floats
from engine.search.lattice import distinct_paths
from engine.system import System
from training.data.examples import Example, batches
from training.evaluation.metrics import METRICS
from training.tuning.tag_odds import StoredOdds

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Pool:
    """A row per hypothesis, in order of sentence. `digests` tell hypotheses apart."""

    sentences: Integers
    digests: Integers
    features: Floats
    counts: Floats

    @cached_property
    def starts(self) -> Integers:
        """The first row of each sentence."""
        return np.flatnonzero(np.diff(self.sentences, prepend=-1))

    def arrays(self) -> tuple[Integers, Integers, Floats, Floats]:
        return self.sentences, self.digests, self.features, self.counts


def merged(pools: Sequence[Pool]) -> Pool:
    """Keeps the first copy of each hypothesis."""
    sentences, digests, features, counts = (
        np.concatenate(parts) for parts in zip(*(pool.arrays() for pool in pools), strict=True)
    )
    first = np.sort(np.unique(digests, return_index=True)[1])
    rows = first[np.argsort(sentences[first], kind="stable")]
    return Pool(sentences[rows], digests[rows], features[rows], counts[rows])


@dataclass(frozen=True)
class Models:
    """What a worker needs to build the system, weights aside. `odds` are the tagger's, if any."""

    files: Mapping[str, Path]
    search: SearchSettings
    odds: Path | None = None

    def system(self, weights: Mapping[str, float]) -> System:
        tagger = StoredOdds(self.odds, self.files) if self.odds else None
        return System(self.files, self.search, weights, tagger=tagger)


def decode_n_best(
    workers: Executor,
    models: Models,
    weights: Mapping[str, float],
    examples: Sequence[Example],
    size: int,
    metric: str,
) -> Pool:
    """Each sentence's best hypothesis comes first. Columns are in the order of `weights`."""
    work = batches(examples)
    done = workers.map(partial(_decode_batch, models, weights, size, metric), work)
    return merged(list(tqdm(done, "decoding", len(work), leave=False, disable=None)))


def _decode_batch(
    models: Models,
    weights: Mapping[str, float],
    size: int,
    metric: str,
    batch: Sequence[tuple[int, Example]],
) -> Pool:
    system = models.system(weights)
    columns = [system.decoder.names.index(name) for name in weights]

    def rows() -> Iterator[tuple[int, int, Floats, Sequence[float]]]:
        for number, example in batch:
            sentence = example.sentence()
            (lattice,) = system.decode([sentence])
            for path in islice(distinct_paths(lattice), size):
                output = example.output(sentence, system.words(sentence, lattice.edits(path)))
                features = lattice.features(path)[columns]
                identity = repr((number, output)).encode() + features.round(4).tobytes()
                digest = int.from_bytes(blake2b(identity, digest_size=7).digest())
                yield number, digest, features, METRICS[metric].counts(example, output)

    numbers, digests, features, counts = zip(*rows(), strict=True)
    return Pool(np.array(numbers), np.array(digests), np.array(features), np.array(counts, float))
