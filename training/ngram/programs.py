"""Finds KenLM's `lmplz` and `build_binary`, or builds them once. No package ships them."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from training.errors import TrainingError

_PROGRAMS = ("lmplz", "build_binary")
_RELEASE = "0.3.0"
# Those that KenLM links to, and those that they need in turn.
_BOOST_LIBRARIES = (
    *("program_options", "thread", "unit_test_framework"),
    *("atomic", "chrono", "container", "date_time"),
)
_REMEDY = (
    "Install a C++ compiler and gec-lsp's train extra, or put KenLM's lmplz and build_binary on "
    "PATH."
)


def kenlm_program(name: str) -> str:
    if all(map(shutil.which, _PROGRAMS)):
        return name
    folder = user_cache_path("gec-lsp") / f"kenlm-{_RELEASE}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _build(folder)
    return str(folder / name)


def run_program(command: Sequence[str | Path], remedy: str = "") -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        tail = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise TrainingError(f"{Path(command[0]).name} failed:\n{tail}\n{remedy}".strip())


def _build(folder: Path) -> None:
    """CMake, Ninja, Boost and pip all come from the train extra."""
    if not (os.environ.get("CXX") or shutil.which("c++")):
        raise TrainingError(f"KenLM's programs cannot be built without a C++ compiler. {_REMEDY}")
    cmake, ninja = _installed_file("cmake", "bin/cmake"), _installed_file("ninja", "bin/ninja")
    boost = _installed_file("cmeel-boost", "include/boost/version.hpp").parents[2]
    print(f"Building KenLM's programs into {folder}, once: a few minutes.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        build = Path(name) / "build"
        options = {
            "BUILD_TYPE": "Release",
            "BUILD_RPATH": "@loader_path" if sys.platform == "darwin" else "$ORIGIN",
            "MAKE_PROGRAM": ninja,
            "POLICY_VERSION_MINIMUM": "3.5",
            "PREFIX_PATH": boost,
        }
        flags = [f"-DCMAKE_{option}={value}" for option, value in options.items()]
        source = _download_source(Path(name))
        run_program([cmake, "-S", source, "-B", build, "-G", "Ninja", *flags], _REMEDY)
        run_program([cmake, "--build", build, "--target", *_PROGRAMS], _REMEDY)
        # The cache outlives this environment, so the programs get their own copy of Boost.
        for library in _BOOST_LIBRARIES:
            for path in boost.glob(f"lib/libboost_{library}.*"):
                shutil.copy(path, build / "bin")
        (build / "bin").rename(folder)


def _installed_file(package: str, ending: str) -> Path:
    """An environment that is not activated has its programs off PATH."""
    try:
        files = distribution(package).files or []
    except PackageNotFoundError:
        files = []
    for file in files:
        if file.match(ending):
            return Path(file.locate()).resolve()
    raise TrainingError(f"KenLM's programs cannot be built without {package}. {_REMEDY}")


def _download_source(folder: Path) -> Path:
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", "kenlm"]
    run_program([*download, "--dest", folder, f"kenlm=={_RELEASE}"], _REMEDY)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(folder, filter="data")
    source = folder / f"kenlm-{_RELEASE}"
    # Boost.System has long been only headers, and since 1.89 there is no library to ask for.
    project = source / "CMakeLists.txt"
    project.write_bytes(re.sub(rb"(?m)^ *system\r?\n", b"", project.read_bytes()))
    return source
