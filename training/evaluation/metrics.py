"""F0.5, BLEU and GLEU in the form that MERT needs: counts that add up, and a score from a sum."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sacrebleu.metrics.bleu import BLEU

from engine.features.protocols import Floats
from training.data.examples import Example, Tokens
from training.evaluation.maxmatch import best_annotator, sentence_counts

_ORDER = 4
_TINY = 1e-12
_BLEU = BLEU(tokenize="none", effective_order=True, force=True)


class Metric(NamedTuple):
    """`score` works along the last axis, and gives values from 0 to 1."""

    counts: Callable[[Example, Tokens], Sequence[float]]
    score: Callable[[Floats], Floats]


def _f_half_counts(example: Example, output: Tokens) -> Sequence[float]:
    """The annotator is chosen per sentence, since the official rule does not add up."""
    return best_annotator(sentence_counts(example.source, output, example.annotations))


def _f_half(counts: Floats) -> Floats:
    correct, proposed, gold = np.moveaxis(counts, -1, 0)
    return np.asarray((1.25 * correct + _TINY) / (0.25 * gold + proposed + _TINY))


def _bleu_counts(example: Example, output: Tokens) -> Sequence[float]:
    found = _BLEU.sentence_score(" ".join(output), [" ".join(r) for r in example.references])
    return [found.sys_len, found.ref_len, *found.counts, *found.totals]


def _ngrams(tokens: Tokens, n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))


def _gleu_counts(example: Example, output: Tokens) -> Sequence[float]:
    """GLEU (Napoles et al. 2016) is BLEU less the n-grams that should have changed but did not.

    The official script draws a random reference per sentence; this is the mean of those draws.
    """
    matches = []
    for n in range(1, _ORDER + 1):
        written, source = _ngrams(output, n), _ngrams(example.source, n)
        total = 0
        for reference in (_ngrams(tokens, n) for tokens in example.references):
            wrong = Counter(
                {gram: count for gram, count in source.items() if gram not in reference}
            )
            total += max((written & reference).total() - (written & wrong).total(), 0)
        matches.append(total / len(example.references))
    totals = [max(len(output) - n, 0) for n in range(_ORDER)]
    length = sum(map(len, example.references)) / len(example.references)
    return [len(output), length, *matches, *totals]


def _ngram_precision(counts: Floats) -> Floats:
    """The geometric mean of the precisions, times the brevity penalty."""
    counts = np.maximum(counts, _TINY)
    precision = np.log(counts[..., 2 : 2 + _ORDER] / counts[..., 2 + _ORDER :]).mean(axis=-1)
    return np.asarray(np.exp(precision + np.minimum(1 - counts[..., 1] / counts[..., 0], 0)))


METRICS = {
    "f0.5": Metric(_f_half_counts, _f_half),
    "bleu": Metric(_bleu_counts, _ngram_precision),
    "gleu": Metric(_gleu_counts, _ngram_precision),
}
