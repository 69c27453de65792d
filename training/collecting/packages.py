"""Fetches a package with its registry's own client, so that the user's mirror and login apply."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from training.errors import TrainingError

# A package URL, such as pkg:npm/@scope/name@1.2.3.
PACKAGE_SCHEME = "pkg:"
_PACKAGE = re.compile(r"pkg:(npm|pypi)/(@?\w[\w./-]*)@(\d[\w.+-]*)")


def _command(registry: str, name: str, version: str) -> list[str]:
    """Neither runs any of the package's code."""
    if registry == "pypi":
        options = ["--no-deps", "--only-binary", ":all:"]
        return [sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"]
    if not (npm := shutil.which("npm")):
        raise TrainingError("npm is not on PATH; it comes with Node.js")
    return [npm, "pack", "--ignore-scripts", f"{name}@{version}"]


def package_archive(url: str) -> bytes:
    if not (package := _PACKAGE.fullmatch(url)):
        raise TrainingError("expected pkg:npm/NAME@VERSION or pkg:pypi/NAME@VERSION")
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            _command(*package.groups()),
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode:
            raise TrainingError(done.stderr.strip())
        [archive] = Path(folder).iterdir()
        return archive.read_bytes()
