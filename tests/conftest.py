import os
import shutil

import pytest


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
