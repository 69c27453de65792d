from pathlib import Path

import numpy as np
import pytest
import sacrebleu

from training.data.corpora import Corpus
from training.data.examples import example_of
from training.data.readers import Pair
from training.evaluation.metrics import METRICS

CORPUS = Corpus("test", "parallel", Path(), tokenized=True)


def score(metric, rows):
    counts = [
        METRICS[metric].counts(example_of(CORPUS, Pair(source, references)), output.split())
        for source, references, output in rows
    ]
    return float(METRICS[metric].score(np.sum(counts, axis=0)))


def test_bleu_agrees_with_sacrebleu():
    rows = [
        ("he go to the shop now", ["he goes to the shop now"], "he go to the shop now"),
        ("it is a old red house", ["it is an old red house here"], "it is an old red house"),
    ]
    expected = sacrebleu.corpus_bleu(
        [r[2] for r in rows], [[r[1][0] for r in rows]], tokenize="none"
    )
    assert score("bleu", rows) == pytest.approx(expected.score / 100)


def test_gleu_charges_for_an_error_that_was_left_in():
    source, references = "a b c d e f g h x", ["a b c d e f g h y"]
    assert score("gleu", [(source, references, references[0])]) == pytest.approx(1)
    wrong = (8 / 9 * 7 / 8 * 6 / 7 * 5 / 6) ** 0.25
    assert score("gleu", [(source, references, "a b c d e f g h z")]) == pytest.approx(wrong)
    left = (7 / 9 * 6 / 8 * 5 / 7 * 4 / 6) ** 0.25
    assert score("gleu", [(source, references, source)]) == pytest.approx(left)


def test_f_half_takes_each_sentences_best_reference():
    rows = [("a b c d e f", ["x b c d e f", "y b c d e z"], "y b c d e f")]
    assert score("f0.5", rows) == pytest.approx(1.25 * 1 * 0.5 / (0.25 * 1 + 0.5))
