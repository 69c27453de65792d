"""A system's outputs on a corpus, and the table that compares systems."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine import Corrector
from engine.features.protocols import Floats
from engine.text.tokens import token_texts
from training.data.examples import Example, Tokens, batches
from training.data.readers import numbered_lines
from training.errors import TrainingError
from training.evaluation.maxmatch import Counts, chosen_counts, sentence_counts
from training.evaluation.metrics import METRICS
from training.evaluation.significance import interval, paired_bootstrap, sign_test


class Result(NamedTuple):
    """`counts` has each sentence's MaxMatch counts, against the annotator that the rule chose."""

    system: Path
    examples: Sequence[Example]
    outputs: Sequence[Tokens]
    counts: Floats


_corrector = lru_cache(maxsize=1)(Corrector)


def _correct(bundle: Path, sensitivity: str, batch: Sequence[tuple[int, Example]]) -> list[str]:
    corrector = _corrector(bundle)
    return [
        (corrector.correct_tokenized if e.tokenized else corrector.correct)(
            e.text, sensitivity=sensitivity
        )
        for _, e in batch
    ]


def evaluate(
    workers: Executor, system: Path, examples: Sequence[Example], sensitivity: str
) -> Result:
    """`system` is a bundle's folder, or a file with a line for each sentence."""
    if system.is_dir():
        work = batches(examples)
        done = workers.map(partial(_correct, system, sensitivity), work)
        progress = tqdm(done, system.name, len(work), leave=False, disable=None)
        lines = [line for batch in progress for line in batch]
    else:
        lines = [line for _, line in numbered_lines(system)]
        while len(lines) > len(examples) and not lines[-1].strip():
            lines.pop()
        if len(lines) != len(examples):
            wanted = f"{examples[0].corpus} has {len(examples)} sentences"
            raise TrainingError(f"{system} has {len(lines)} lines, but {wanted}")
    outputs = list(map(str.split if examples[0].tokenized else token_texts, lines))
    pairs = zip(examples, outputs, strict=True)
    counts = chosen_counts(sentence_counts(e.source, output, e.annotations) for e, output in pairs)
    return Result(system, examples, outputs, np.array(counts, float))


def comparison(results: Sequence[Result]) -> list[list[str]]:
    """Rows of text under a header. The p-values hold each system against the first."""
    rows = [["System", "P", "R", "F0.5", "95% interval", "GLEU", "BLEU", "p, sign", "p, paired"]]
    for result in results:
        total = Counts(*result.counts.sum(axis=0))
        scores = [f"{100 * x:.2f}" for x in (total.precision, total.recall, total.f_half)]
        scores.append("-".join(f"{100 * bound:.1f}" for bound in interval(result.counts)))
        for counts, score in METRICS["gleu"], METRICS["bleu"]:
            summed = np.sum(list(map(counts, result.examples, result.outputs)), axis=0)
            scores.append(f"{100 * score(summed):.2f}")
        for test in sign_test, paired_bootstrap:
            is_first = result is results[0]
            scores.append("" if is_first else f"{test(result.counts, results[0].counts):.2g}")
        rows.append([str(result.system), *scores])
    return rows
