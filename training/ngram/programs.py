"""Finds KenLM's `lmplz` and `build_binary`, or builds them once. No package ships them."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from training.errors import TrainingError

_PROGRAMS = ("lmplz", "build_binary")
_RELEASE = "0.3.0"
_REMEDY = (
    "Put KenLM's lmplz and build_binary on PATH, or install what building them needs. On Debian "
    "and Ubuntu: apt-get install cmake make g++ libboost-program-options-dev libboost-system-dev "
    "libboost-thread-dev libboost-test-dev. On macOS: brew install cmake boost."
)


def kenlm_program(name: str) -> str:
    if all(map(shutil.which, _PROGRAMS)):
        return name
    folder = user_cache_path("gec-lsp") / f"kenlm-{_RELEASE}"
    if not folder.exists():
        _build(folder)
    return str(folder / name)


def run_program(command: Sequence[str | Path], remedy: str = "") -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        tail = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise TrainingError(f"{Path(command[0]).name} failed:\n{tail}\n{remedy}".strip())


def _build(folder: Path) -> None:
    if absent := [program for program in ("cmake", "make", "c++") if not shutil.which(program)]:
        raise TrainingError(
            f"KenLM's programs cannot be built without {', '.join(absent)}. {_REMEDY}"
        )
    print(f"Building KenLM's programs into {folder}, once: a few minutes.", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        work = Path(name)
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", "kenlm"]
        run_program([*download, "--dest", name, f"kenlm=={_RELEASE}"], _REMEDY)
        with tarfile.open(next(work.glob("*.tar.gz"))) as archive:
            archive.extractall(work, filter="data")
        source, build = work / f"kenlm-{_RELEASE}", work / "build"
        options = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_POLICY_VERSION_MINIMUM=3.5"]
        run_program(["cmake", "-S", source, "-B", build, *options], _REMEDY)
        jobs = str(os.cpu_count() or 1)
        run_program(["cmake", "--build", build, "-j", jobs, "--target", *_PROGRAMS], _REMEDY)
        (build / "bin").rename(folder)
