import json
import random
import shutil
from pathlib import Path

import pytest

import training
from engine import Corrector
from engine.bundle.manifest import open_bundle
from engine.system import System
from training.profiles import read_profile


@pytest.fixture(scope="session")
def corrector(tiny_model, tmp_path_factory):
    """The tiny models under their starting weights: MERT on two dozen sentences is mostly luck."""
    bundle = shutil.copytree(tiny_model, tmp_path_factory.mktemp("untuned") / "bundle")
    manifest = json.loads((bundle / "manifest.json").read_bytes())
    manifest["weights"] = read_profile("tiny").weights
    manifest["judge"] = {"bias": -0.5, "margin": 1.0}
    (bundle / "manifest.json").write_text(json.dumps(manifest))
    return Corrector(bundle)


@pytest.fixture(scope="session")
def system(tiny_model):
    manifest, files = open_bundle(tiny_model)
    return System(files, manifest.search, manifest.weights)


@pytest.fixture(scope="session")
def garbled_sentences():
    """Sentences of the sample with words dropped, doubled, swapped and misspelt at random."""
    rows = (Path(training.__file__).parent / "sample/pairs.jsonl").read_text("utf-8").splitlines()
    rng, sentences = random.Random(1), []
    for row in rows * 3:
        words = json.loads(row)["source"][:-1].split()
        for _ in range(rng.randrange(3)):
            i = rng.randrange(len(words) - 1)
            a, b = words[i : i + 2]
            choices = [[a, a, b], [b, a], [a + a[-1], b], [a + ",", b], [a, "`x y`", b], [b, "a"]]
            words[i : i + 2] = rng.choice(choices)
        sentences.append(" ".join(words) + rng.choice([".", ".", "?", ""]))
    return sentences
