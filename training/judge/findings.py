"""The findings stage: every correction that the judge would see, with the labels' verdict."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgpack
from tqdm import tqdm

from engine import Sensitivity
from engine.bundle.manifest import SearchSettings
from engine.judge.evidence import Evidence
from engine.judge.scorer import Judge
from engine.pipeline import Pipeline
from engine.system import System
from training.data.examples import Example, batches, read_examples
from training.data.labels import Verdict
from training.workers import worker_pool

_FINDINGS = "findings.msgpack"


class Finding(NamedTuple):
    """`sentence` numbers the examples of one run of the stage."""

    corpus: str
    sentence: int
    evidence: Evidence
    verdict: Verdict


@cache
def _pipeline(packed: bytes) -> Pipeline:
    files, search, weights, threshold = msgpack.unpackb(packed)
    system = System({n: Path(p) for n, p in files.items()}, SearchSettings(**search), weights)
    return Pipeline(system, Judge({}), dict.fromkeys(Sensitivity, threshold))


def _find(packed: bytes, batch: Sequence[tuple[int, Example]]) -> list[Finding]:
    pipeline, found = _pipeline(packed), []
    charts, all_corrections = pipeline.corrections(
        [e.sentence() for _, e in batch], Sensitivity.EAGER
    )
    for (number, example), chart, corrections in zip(batch, charts, all_corrections, strict=True):
        for correction in corrections:
            words = pipeline.system.words(chart.sentence, correction.edits)
            verdict = example.verdict(chart.sentence, words)
            found.append(
                Finding(example.corpus, number, pipeline.evidence(correction, chart), verdict)
            )
    return found


def findings(
    output: Path,
    examples: Path,
    only_complete: bool,
    files: Mapping[str, Path],
    search: SearchSettings,
    weights: Mapping[str, float],
    threshold: float,
) -> None:
    """The lowest `threshold` sets the floors below which no correction is looked for."""
    work = batches([each for each in read_examples(examples) if each.labels or not only_complete])
    packed = msgpack.packb([files, vars(search), weights, threshold], default=str)
    with worker_pool() as workers:
        done = tqdm(workers.map(partial(_find, packed), work), "finding", len(work), disable=None)
        (output / _FINDINGS).write_bytes(msgpack.packb([each for batch in done for each in batch]))


def read_findings(folder: Path) -> Iterator[Finding]:
    for *fields, verdict in msgpack.unpackb((folder / _FINDINGS).read_bytes()):
        yield Finding._make([*fields, Verdict(verdict)])
