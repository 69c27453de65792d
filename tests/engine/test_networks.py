from itertools import islice

import numpy as np
import pytest
import torch

from engine import Corrector, ModelError
from engine.bundle.arrays import Network, Vocabulary, read_network, write_network
from engine.bundle.manifest import open_bundle
from engine.devices import TorchDevice
from engine.features.nnjm import source_positions
from engine.search.lattice import distinct_paths
from engine.system import System
from engine.text.alignment import edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.mark.parametrize(
    ("alignment", "expected"),
    [("=s=", [3, 4, 5]), ("=i==", [3, 4, 4, 5]), ("d==", [4, 5]), ("===i", [3, 4, 5, 6])],
)
def test_source_positions(alignment, expected):
    assert source_positions(3, 6, edits_of(alignment, "wxyz", 3)) == expected


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_torch_in_batches_scores_as_numpy_does_one_by_one(
    system, tiny_model, garbled_sentences, device
):
    manifest, files = open_bundle(tiny_model)
    in_torch = System(files, manifest.search, manifest.weights, TorchDevice(device))
    assert {"nnglm", "nnjm"} <= set(in_torch.decoder.names)
    sentences = [Sentence.of(tokenise(text)) for text in ["", *garbled_sentences[:40]]]
    for sentence, lattice in zip(sentences, in_torch.decode(sentences), strict=True):
        found, expected = (
            np.array([each.features(path) for path in islice(distinct_paths(each), 5)])
            for each in (lattice, *system.decode([sentence]))
        )
        assert found == pytest.approx(expected, abs=1e-3)


def test_the_networks_do_not_prefer_an_unknown_word_to_its_correction(corrector):
    hypotheses = corrector.n_best("She goes to the libarry on Monday.", 50)
    features = {hypothesis.text: hypothesis.features for hypothesis in hypotheses}
    kept, mended = (
        features[f"She goes to the {word} on Monday."] for word in ("libarry", "library")
    )
    assert (mended["nnglm"], mended["nnjm"]) == pytest.approx(
        (kept["nnglm"], kept["nnjm"]), abs=1e-4
    )
    assert mended["lm_general"] > kept["lm_general"]


def test_a_network_file_round_trips(tmp_path):
    arrays = {"a": np.arange(6, dtype="i1").reshape(2, 3).T, "b": np.array([0.5], "<f4")}
    write_network(tmp_path / "net", Network(Vocabulary(["x"]), Vocabulary(["é", "y"]), arrays))
    source, target, found = read_network(tmp_path / "net")
    assert (source.words, target.ids(["y"])) == (["x"], [1])
    assert {k: v.tolist() for k, v in found.items()} == {k: v.tolist() for k, v in arrays.items()}


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
@pytest.mark.parametrize(("device", "message"), [("cuda", "needs a GPU"), ("tpu", "no device")])
def test_a_device_that_is_not_there_is_refused(tiny_model, device, message):
    with pytest.raises(ModelError, match=message):
        Corrector(tiny_model, device=device)
