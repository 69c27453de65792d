import math
import random
from itertools import islice

import kenlm
import numpy as np
import pytest

from engine.bundle.manifest import LANGUAGE_MODELS
from engine.candidates.options import Chart, Option
from engine.search.corrections import corrections_in
from engine.search.decoder import Beam, Decoder
from engine.search.lattice import best_path, distinct_paths, edit_posteriors
from engine.text.alignment import align, apply_token_edits, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise


def derivations(options, start, end):
    if start == end:
        yield []
    for option in options:
        if option.start == start:
            yield from ([option, *rest] for rest in derivations(options, option.end, end))


def edits_in(derivation):
    return [edit for option in derivation for edit in option.edits]


def output(sentence, edits):
    return tuple(apply_token_edits(sentence.keys, edits))


@pytest.fixture(scope="module")
def features_from_scratch(system, tiny_model):
    """Scores a whole derivation at once, as one phrase and by KenLM's sentence scoring."""
    models = [kenlm.Model(str(tiny_model / name)) for name in LANGUAGE_MODELS.values()]

    def features(sentence, derivation):
        local = [
            f.score([Chart(sentence, derivation)])[0].sum(axis=0)
            for f in system.decoder.option_features
        ]
        text = " ".join(key for option in derivation for key in option.target)
        fluency = [math.log(10) * model.score(text, eos=sentence.finished) for model in models]
        words = tuple(key for option in derivation for key in option.target)
        whole = Option(0, len(sentence), words, tuple(edits_in(derivation)), {})
        (joint,) = system.decoder.context_features[-1].bind([Chart(sentence, [whole])])
        (score,), states = joint.extend([joint.start], [0])
        return np.concatenate([*local, fluency, [score + joint.finish(states)[0]]])

    return features


@pytest.fixture(scope="module")
def cases(system, garbled_sentences, features_from_scratch):
    """Short sentences under random weights: an unlimited search, and every derivation's score."""
    rng, found = random.Random(0), []
    for text in garbled_sentences[:80]:
        sentence = Sentence.of(tokenise(text)[-5:])
        chart = system.collector.chart(sentence)
        weights = {name: rng.gauss(0.3, 1) for name in system.decoder.names}
        features = system.decoder.option_features, system.decoder.context_features
        decoder = Decoder(*features, weights, Beam())
        vector = np.array(list(weights.values()))
        every = list(islice(derivations(chart.options, 0, len(sentence)), 400))
        if len(every) < 400:
            scored = [(features_from_scratch(sentence, d) @ vector, edits_in(d)) for d in every]
            found.append((sentence, decoder, *decoder.decode([chart]), vector, scored))
    assert len(found) > 50
    return found


def test_an_unlimited_beam_equals_brute_force(cases):
    for sentence, _, lattice, _, scored in cases:
        best = {}
        for score, edits in scored:
            best[output(sentence, edits)] = max(score, best.get(output(sentence, edits), score))
        paths = list(distinct_paths(lattice))
        scores = [sum(arc.score for arc in path) for path in paths]
        found = {output(sentence, lattice.edits(p)): s for p, s in zip(paths, scores, strict=True)}
        assert len(found) == len(paths)
        assert found == pytest.approx(best, abs=1e-3)
        assert scores == pytest.approx(sorted(scores, reverse=True))
        assert sum(arc.score for arc in best_path(lattice)) == pytest.approx(scores[0])


def test_each_score_is_the_weights_times_features_from_scratch(cases, features_from_scratch):
    for sentence, _, lattice, weights, _ in cases:
        for path in islice(distinct_paths(lattice), 20):
            features = features_from_scratch(
                sentence, [lattice.chart.options[a.option] for a in path[:-1]]
            )
            assert lattice.features(path) == pytest.approx(features, abs=1e-3)
            assert sum(arc.score for arc in path) == pytest.approx(features @ weights, abs=1e-3)


def test_posteriors_equal_brute_force(cases):
    for _, _, lattice, _, scored in cases:
        for edit, posterior in edit_posteriors(lattice).items():
            best = max(score for score, edits in scored if edit in edits)
            assert posterior == pytest.approx(best - lattice.score, abs=1e-3)


def test_a_margin_is_the_loss_from_leaving_the_edit_out(cases):
    checked = 0
    for _, decoder, lattice, _, scored in cases:
        made = set(lattice.edits(best_path(lattice)))
        for edits, margin, *_ in corrections_in(decoder, lattice):
            rival = max(
                s for s, others in scored if made >= set(others) and not {*edits} <= {*others}
            )
            assert margin == pytest.approx(lattice.score - rival, abs=1e-3)
            checked += 1
    assert checked > 30


def test_the_unchanged_path_survives_the_narrowest_beam(system, garbled_sentences):
    features = system.decoder.option_features, system.decoder.context_features
    decoder = Decoder(*features, {"substitutions": 50.0, "lm_general": 1.0}, Beam(1, 0.0))
    for text in garbled_sentences[:50]:
        sentence = Sentence.of(tokenise(text))
        (lattice,) = decoder.decode([system.collector.chart(sentence)])
        assert any(
            not lattice.edits(p) or output(sentence, lattice.edits(p)) == sentence.keys
            for p in distinct_paths(lattice)
        )


def corrections_among(system, text, *options):
    """The corrections when `options`, each as (start, end, target, bonus), are all there is."""
    sentence = Sentence.of(tokenise(text))
    chart = [Option(i, i + 1, (key,), (), {}) for i, key in enumerate(sentence.keys)]
    for start, end, target, bonus in options:
        words = tuple(target.split())
        edits = edits_of(align(sentence.keys[start:end], words), words, start)
        chart.append(Option(start, end, words, edits, {"spelling": bonus}))
    features = system.decoder.option_features, system.decoder.context_features
    decoder = Decoder(*features, {"spelling": 1.0}, Beam())
    found = corrections_in(decoder, *decoder.decode([Chart(sentence, chart)]))
    return [([w for edit in each.edits for w in edit.words], each.margin) for each in found]


def test_independent_edits_are_separate_corrections(system):
    assert corrections_among(system, "a b c", (0, 1, "x", 2), (1, 2, "y", 2)) == [
        (["x"], 2),
        (["y"], 2),
    ]


def test_an_edit_that_needs_another_goes_with_it(system):
    assert corrections_among(system, "a b c", (0, 1, "x", 2), (0, 3, "x b z", 3)) == [
        (["x", "z"], 1)
    ]


def test_a_split_word_is_never_offered_in_part(system):
    options = (0, 1, "check out", 5), (0, 1, "check", 4)
    assert [words for words, _ in corrections_among(system, "checkout it", *options)] == [
        ["check", "out"]
    ]
