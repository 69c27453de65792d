import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest

from engine.bundle.manifest import DEFAULT_BUNDLE, TAGGER_GRAPH, TAGGER_WEIGHTS
from engine.devices import NumpyDevice, TorchDevice
from engine.tagger.runtime import Reading


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
@pytest.mark.parametrize("device", [NumpyDevice, lambda: TorchDevice("cpu")], ids=["onnx", "torch"])
def test_a_tagger_whose_files_are_links_loads(tmp_path, monkeypatch, link, device):
    store, linked, scratch = folders = [tmp_path / name for name in ("store", "linked", "scratch")]
    for folder in folders:
        folder.mkdir()
    for name in TAGGER_GRAPH, TAGGER_WEIGHTS:
        link(linked / name, shutil.copy(DEFAULT_BUNDLE / name, store))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    inputs = dict.fromkeys(Reading._fields, np.zeros(3, np.int64))
    reading = Reading(**inputs | {"floors": np.full(3, -np.inf, np.float32)})

    [found] = device().load_graph(linked / TAGGER_GRAPH)([reading])
    [expected] = device().load_graph(DEFAULT_BUNDLE / TAGGER_GRAPH)([reading])
    assert len(found) == 3 and np.array_equal(found, expected)
    assert list(scratch.glob("gec-lsp-*")) == []
