import json
import math
import os
import random
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from engine import Corrector
from engine.bundle.arrays import write_network
from engine.candidates.options import Chart, Option
from engine.devices import NumpyDevice
from engine.features.networks import GlobalLexicon, Joint
from engine.features.nnglm import GlobalLexiconModel
from engine.features.nnjm import JointModel
from engine.text.alignment import edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise
from training.all import main
from training.data.corpora import Corpus
from training.data.held_out import hold_out
from training.data.preparation import prepare_pairs
from training.neural import loop
from training.neural.nnglm import Baselines, GlobalLexiconNetwork, bag_rows, fit_rescaling, nnglm
from training.neural.nnjm import JointNetwork, ngram_rows, nnjm
from training.neural.pairs import split_pairs, vocabulary
from training.profiles import read_profile
from training.stages import RECORD, Placement

ENVIRONMENT = os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
TINY = read_profile("tiny")
STEADY = {"decay": 0.9, "patience": 99, "dropout": 0.0}
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_gpu)]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A toy language whose verb is often wrong, and whose subject says when."""
    rng, folder = random.Random(0), tmp_path_factory.mktemp("toy")
    nouns = [a + b for a in "bcdfg" for b in "aeiou"]
    rows = []
    for _ in range(800):
        subject, verb = rng.choice([("he", "goes"), ("we", "go")])
        rest = " ".join(rng.sample(nouns, 3))
        written = rng.choice(["go to", "goes to", verb + " to", verb, verb + " to to"])
        pair = {"source": f"{subject} {written} {rest}.", "target": f"{subject} {verb} to {rest}."}
        rows.append(json.dumps(pair))
    (folder / "train").write_text("\n".join(rows))
    (folder / "tune").write_text('{"source": "x", "target": "x"}')
    hold_out(folder, [Corpus("tune", "pairs", folder / "tune", role="tune")], 0, 0)
    prepare_pairs(folder, Corpus("train", "pairs", folder / "train"), folder)
    return [folder]


def held_out_figures(stage, folder, prepared, settings, device="cpu"):
    (folder / "output").mkdir(parents=True)
    stage(folder / "output", prepared, settings, Placement(device))
    return json.loads((folder / "output" / RECORD).read_text())["held out"]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("copy", [False, True])
def test_nnjm_uses_the_source_and_normalises_itself(prepared, tmp_path, copy, device):
    settings = replace(TINY.nnjm, copy=copy, epochs=5, batch_size=128, **STEADY)
    joint = held_out_figures(nnjm, tmp_path / "joint", prepared, settings, device)
    blind = replace(settings, source_window=False)
    assert (
        joint["perplexity"]
        < 1.2
        < 3
        < held_out_figures(nnjm, tmp_path, prepared, blind)["perplexity"]
    )
    assert joint["mean |log Z|"] < 0.5


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("copy", [False, True])
def test_nnglm_beats_priors_and_copying(prepared, tmp_path, copy, device):
    settings = replace(TINY.nnglm, copy=copy, hidden=64, epochs=8, **STEADY)
    loss, priors, copying = held_out_figures(nnglm, tmp_path, prepared, settings, device).values()
    assert loss < copying < priors


def test_rescaling_balances_the_classes():
    # The rare class is as dense as the common one at 0.5, so that is where Q must be a half.
    probabilities = torch.tensor([0.25] * 900 + [0.75] * 100 + [0.25] + [0.75] * 9)
    slope, intercept = fit_rescaling(
        [(probabilities, torch.tensor([0.0] * 1000 + [1.0] * 10))] * 99
    )
    assert -intercept / slope == pytest.approx(0.5, abs=0.01)
    assert slope == pytest.approx(4 * math.log(9), rel=0.01)


def as_one_option(pair):
    option = Option(0, len(pair.source), pair.target, edits_of(pair.alignment, pair.target), {})
    return Chart(Sentence.of(tokenise(" ".join(pair.source))), [option])


def scrambled(model):
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    return model.eval().requires_grad_(False)


@pytest.fixture(scope="module")
def toy(prepared):
    pairs = split_pairs(prepared)[1]
    torch.manual_seed(0)
    # The two sides number their words differently, and some words are unknown to the target.
    return (
        pairs,
        vocabulary((p.source for p in pairs), 99),
        vocabulary((p.target for p in pairs), 25),
    )


@pytest.mark.parametrize("copy", [False, True])
def test_the_decoder_scores_nnjm_as_training_does(toy, tmp_path, copy):
    pairs, source, target = toy
    settings = replace(TINY.nnjm, copy=copy)
    model = scrambled(JointNetwork(len(source), torch.ones(len(target)), settings))
    write_network(tmp_path / "nnjm", model.exported(source, target))
    contexts = Joint(JointModel(tmp_path / "nnjm", NumpyDevice())).bind(
        list(map(as_one_option, pairs))
    )
    for pair, context in zip(pairs, contexts, strict=True):
        rows = ngram_rows([pair], source, target, settings)
        expected = model.scores(rows).gather(1, rows[:, -1:].long()).sum().item()
        (score,), states = context.extend([context.start], [0])
        assert score + context.finish(states)[0] == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("copy", [False, True])
def test_the_decoder_scores_nnglm_as_training_does(toy, tmp_path, copy):
    pairs, source, target = toy
    rows, settings = bag_rows(pairs, source, target), replace(TINY.nnglm, copy=copy)
    model = scrambled(GlobalLexiconNetwork(len(source), Baselines(rows, len(target)), settings))
    write_network(tmp_path / "nnglm", model.exported(source, target, (6.0, -2.0)))
    feature = GlobalLexicon(GlobalLexiconModel(tmp_path / "nnglm", NumpyDevice()))
    rescaled = (6 * model.logits(rows).sigmoid() - 2).sigmoid().log()
    expected = [
        q[target.ids(pair.target)].sum().item() for pair, q in zip(pairs, rescaled, strict=True)
    ]
    assert np.ravel(feature.score(list(map(as_one_option, pairs)))) == pytest.approx(
        expected, abs=0.03
    )


@pytest.mark.parametrize("optimiser", ["sgd", "adam"])
def test_an_interrupted_epoch_resumes_exactly(toy, tmp_path, monkeypatch, optimiser):
    pairs, source, target = toy
    settings = replace(TINY.nnjm, optimiser=optimiser, epochs=2, patience=2)
    rows, reads = ngram_rows(pairs, source, target, settings), []

    class Fragile:
        def __len__(self):
            return len(rows)

        def __getitem__(self, batch):
            reads.append(batch)
            if len(reads) == 8:
                raise KeyboardInterrupt
            return rows[batch]

    def fit(training, name):
        torch.manual_seed(0)
        model = JointNetwork(len(source), torch.ones(len(target)), settings)
        curve = loop.fit(
            loop.Job(name, model, training, rows, settings), torch.device("cpu"), tmp_path / name
        )
        return curve, [parameter.tolist() for parameter in model.parameters()]

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        fit(Fragile(), "resumed")
    # The first release wrote no paces.
    saved = torch.load(tmp_path / "resumed")
    del saved["optimiser"]["param_groups"][0]["pace"]
    torch.save(saved, tmp_path / "resumed")
    assert fit(Fragile(), "resumed") == fit(rows, "whole")
    assert len(reads) == 1 + 2 * math.ceil(len(rows) / settings.batch_size)


def test_two_ranks_train_what_one_does(kenlm_programs, tmp_path):
    """NNGLM without dropout draws nothing at random, so sharing its batches must change nothing."""
    tiny = (Path(loop.__file__).parents[1] / "profiles/tiny.toml").read_text()
    steady = '[nnglm]\ndropout = 0.0\noptimiser = "sgd"\nepochs = 2\npatience = 2'
    (tmp_path / "p.toml").write_text(
        tiny.replace("[nnglm]", steady).replace("0.01\nbatch_size = 16", "10.0\nbatch_size = 60")
    )
    sample = str(Path(loop.__file__).parents[1] / "sample")

    def arguments(name):
        places = "--out", str(tmp_path / name), "--cache", str(tmp_path / f"{name}-cache")
        return ["--profile", str(tmp_path / "p.toml"), "--data", sample, *places]

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    torchrun += ["--master-addr", "127.0.0.1", "--master-port", str(port), "-m", "training.all"]
    subprocess.run([*torchrun, *arguments("two")], check=True, timeout=300, env=ENVIRONMENT)
    assert main(arguments("one")) == 0
    one, two = (json.loads((tmp_path / n / "training.json").read_text()) for n in ("one", "two"))
    assert two["nnglm"]["held out"] == pytest.approx(one["nnglm"]["held out"], rel=1e-4)
    assert two["nnglm"]["curve"][0]["development"] != two["nnglm"]["curve"][1]["development"]
    assert two["nnjm"]["held out"]["perplexity"] < 4
    assert (
        Corrector(tmp_path / "two").correct("She ate a apple.", sensitivity="eager")
        == "She ate an apple."
    )


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_cuda_without_a_gpu_is_refused(capsys):
    assert main(["--device", "cuda"]) == 2
    assert "needs a GPU" in capsys.readouterr().err
