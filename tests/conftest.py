import os
import shutil

import pytest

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
