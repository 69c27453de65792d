"""The MERT stage: decode, add to the n-best lists, optimise, and again."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from engine.bundle.manifest import LANGUAGE_MODELS
from engine.features.protocols import Floats
from training.data.examples import Example, read_examples
from training.evaluation.metrics import METRICS
from training.stages import RECORD, checkpoint_path, read_record, replacing
from training.tuning.nbest import Models, Pool, decode_n_best, merged
from training.tuning.optimiser import optimise
from training.tuning.smoothing import smoothed_optimum
from training.workers import worker_pool


@dataclass(frozen=True)
class MertSettings:
    """Each iteration averages `runs` optimisations.

    `corpora` names the `tune` corpora to use; with no names, all that hold corrections. A corpus
    that is named in `importance` counts so many times. If `smoothing` is above 0, the runs start
    from the smoothed optimum under that penalty, and otherwise from the last iteration's weights.

    If `sentences` is above 0, the corpora count alike whatever their sizes, and each gives at most
    that many sentences.
    """

    metric: str
    iterations: int
    n_best: int
    runs: int
    restarts: int
    random_directions: int
    least_gain: float
    smoothing: float
    corpora: list[str]
    importance: dict[str, float]
    seed: int
    sentences: int = 0

    def __post_init__(self) -> None:
        if self.metric not in METRICS:
            raise ValueError(f"metric must be one of {', '.join(METRICS)}")


def tuning_set(examples: Iterable[Example], settings: MertSettings) -> tuple[list[Example], Floats]:
    """The examples to tune on, and how many times each counts."""
    corpora: dict[str, list[Example]] = {}
    for each in examples:
        if each.corpus in settings.corpora if settings.corpora else not each.clean:
            corpora.setdefault(each.corpus, []).append(each)
    chosen, importance = [], []
    for name, group in corpora.items():
        size = settings.sentences or len(group)
        sample = Random(settings.seed).sample(group, size) if size < len(group) else group
        chosen += sample
        importance += [settings.importance.get(name, 1.0) * size / len(sample)] * len(sample)
    return chosen, np.array(importance)


def _load(checkpoint: Path) -> tuple[Pool, list[Floats], list[float]]:
    with np.load(checkpoint) as saved:
        pool = Pool(*(saved[f"arr_{i}"] for i in range(4)))
        return pool, list(saved["history"]), saved["scores"].tolist()


def _run(checkpoint: Path, settings: MertSettings, start: Floats, number: int) -> Floats:
    pool, history, _ = _load(checkpoint)
    seed = settings.seed, len(history), number
    metric = METRICS[settings.metric].score
    search = settings.restarts, settings.random_directions, settings.least_gain
    return optimise(pool, metric, start, seed, *search)


def _normalised(weights: Floats, names: list[str]) -> Floats:
    """The tagger's and language models' weights sum to one, so margins are in about nats."""
    scale = np.abs(weights[[name in (*LANGUAGE_MODELS, "tagger") for name in names]]).sum()
    return np.asarray(weights / (scale or 1.0))


def mert(
    output: Path,
    held_out: Path,
    models: Models,
    initial: Mapping[str, float],
    settings: MertSettings,
) -> None:
    """Writes each iteration's weights and what they score in a real decoding of the tuning set."""
    examples, importance = tuning_set(read_examples(held_out), settings)
    names, checkpoint = list(initial), checkpoint_path(output, "pool.npz")
    pool, history, scores = _load(checkpoint) if checkpoint.exists() else (None, [], [])
    metric = METRICS[settings.metric].score
    with worker_pool() as workers:
        while len(history) <= settings.iterations:
            if pool:
                start = history[-1]
                if settings.smoothing:
                    start = smoothed_optimum(pool, metric, history[0], settings.smoothing)
                runs = workers.map(partial(_run, checkpoint, settings, start), range(settings.runs))
                found = tqdm(runs, "optimising", settings.runs, leave=False, disable=None)
                weights = np.mean([_normalised(run, names) for run in found], axis=0)
            else:
                weights = np.array(list(initial.values()), float)
            history.append(_normalised(weights, names).round(5))
            named = dict(zip(names, history[-1].tolist(), strict=True))
            size = settings.n_best if len(history) <= settings.iterations else 1
            new = decode_n_best(workers, models, named, examples, size, settings.metric)
            new = replace(new, counts=new.counts * importance[new.sentences, None])
            scores.append(float(metric(new.counts[new.starts].sum(axis=0))))
            pool = merged([pool, new]) if pool else new
            with replacing(checkpoint) as partial_file:
                np.savez(partial_file, *pool.arrays(), history=history, scores=scores)
            progress = f"{settings.metric} {100 * scores[-1]:.2f}, {len(pool.digests):,} hypotheses"
            print(f"MERT iteration {len(history) - 1}: {progress}", file=sys.stderr)
    iterations = [
        {"score": score, "weights": dict(zip(names, weights.tolist(), strict=True))}
        for score, weights in zip(scores, history, strict=True)
    ]
    (output / RECORD).write_text(json.dumps(iterations, indent=1), encoding="utf-8")


def best_weights(tuned: Path) -> dict[str, float]:
    iterations = read_record(tuned)
    return dict(max(iterations, key=lambda iteration: iteration["score"])["weights"])
