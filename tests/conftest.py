import json
import os
import shutil
from pathlib import Path

import pytest

import training
from training.all import main as train
from training.errors import TrainingError
from training.ngram.programs import kenlm_program


@pytest.fixture(scope="session")
def missing():
    """Call it with what is absent: the test skips, but fails in CI."""

    def stop(reason):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    return stop


@pytest.fixture(scope="session")
def program(missing):
    """Call it with a program's name to get its path."""
    return lambda name: shutil.which(name) or missing(f"{name} is not on PATH")


@pytest.fixture(scope="session")
def kenlm_programs(missing):
    try:
        kenlm_program("lmplz")
    except TrainingError as error:
        missing(str(error))


@pytest.fixture(scope="session")
def tiny_model(kenlm_programs, tmp_path_factory):
    """The folder of a bundle that was just trained on the sample."""
    folder = tmp_path_factory.mktemp("tiny")
    assert train(["--out", str(folder / "bundle"), "--cache", str(folder / "cache")]) == 0
    return folder / "bundle"


TAGGER_PROFILE = """
[synthetic]
copies = 30

[tagger]
encoder = {encoder}
teacher = {encoder}
subwords = 900
tags = {{ suffixes = 10, replacements = 40, insertions = 15 }}
teacher_phases = [
    {{ passes = {{ synthetic = 1.5, pairs = 10 }}, labels = "given", seed = 1, {rates} }},
    {{ passes = {{ pairs = 8, clean = 5 }}, labels = "completed", seed = 2, {rates} }},
]

[[tagger.phases]]
passes = {{ noisy = 2, synthetic = 0.6 }}
labels = "teacher"
given_share = 0.3
widths = [64]
embeddings = true
learning_rate = 3e-3
batch_size = 600
dropout = 0.0
seed = 3
"""


@pytest.fixture(scope="session")
def tagger_profile(tmp_path_factory):
    """The tiny profile with a tagger, whose encoder is random and has the sample's subwords."""
    import tokenizers
    import torch
    import transformers

    folder, package = tmp_path_factory.mktemp("encoder"), Path(training.__file__).parent
    subwords = tokenizers.ByteLevelBPETokenizer(add_prefix_space=True)
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    subwords.train(str(package / "sample/text.txt"), 1000, 1, False, special)
    subwords.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = transformers.RobertaConfig(vocab_size=1000, intermediate_size=96, **sizes)
    transformers.RobertaModel(config).save_pretrained(folder)
    tiny = (package / "profiles/tiny.toml").read_text().replace('without = ["tagger"]', "")
    rates = "learning_rate = 3e-3, batch_size = 600, dropout = 0.0"
    tagger = TAGGER_PROFILE.format(encoder=json.dumps(str(folder)), rates=rates)
    (folder / "tagged.toml").write_text(tiny + tagger)
    return folder / "tagged.toml"


@pytest.fixture(scope="session")
def train_tagged(tiny_model, tagger_profile):
    """Call it with more arguments. It shares the tiny model's stages, and returns the status."""
    sample = Path(training.__file__).parent / "sample"
    common = ["--profile", tagger_profile, "--data", sample, "--cache", tiny_model.parent / "cache"]
    return lambda *more: train([*map(str, [*common, *more])])


@pytest.fixture(scope="session")
def tagged_model(train_tagged, tmp_path_factory):
    """A tiny bundle with a tagger, trained on a GPU if there is one."""
    import torch

    folder = tmp_path_factory.mktemp("tagged") / "bundle"
    device = "cuda" if torch.cuda.is_available() else "cpu"
    assert train_tagged("--out", folder, "--device", device) == 0
    return folder
