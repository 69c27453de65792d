import os
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def editors():
    return Path(__file__).parents[2] / "editors"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "notes" / ".git").mkdir(parents=True)
    return tmp_path / "notes"


@pytest.fixture
def environment(tmp_path):
    """That of a user with no settings of their own, and with the server on PATH."""
    homes = {
        f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    return (
        os.environ
        | homes
        | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    )
