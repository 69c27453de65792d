"""Runs stages, each at most once for given inputs."""

import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from filelock import FileLock

from engine.bundle.manifest import sha256_of
from engine.text.tokens import TOKENISER_VERSION
from training.workers import worker_pool

_Inputs = ParamSpec("_Inputs")
# What a stage that learns step by step has to report, as JSON.
RECORD = "record.json"


class Stopped(Exception):
    """The run has reached the stage that `--until` names."""


@dataclass(frozen=True)
class Placement:
    """Where a stage computes. That is no part of its key: a GPU's result serves a CPU's run."""

    device: str = field(default="cpu", compare=False)


@dataclass(frozen=True)
class Stages:
    """A stage is a function that fills the folder given as its first argument.

    The result is keyed by the stage's name, its version and its other arguments. A path in the
    cache stands for its key; any other path for its content. Raise the version when a stage would
    give other output for the same arguments.
    """

    cache: Path
    until: str | None = None

    def run(
        self,
        stage: Callable[Concatenate[Path, _Inputs], None],
        version: int,
        *args: _Inputs.args,
        **kwargs: _Inputs.kwargs,
    ) -> Path:
        key = self._key(stage, version, args, kwargs)
        result = self.cache / key
        if result.exists():
            return result
        # Another run that needs the same stage waits for this one's result.
        with FileLock(self.cache / ".locks" / key):
            if result.exists():
                return result
            print(f"Stage {key}", file=sys.stderr)
            # A fresh folder, because a child of a killed run may still be writing to the last one.
            unfinished = self.cache / f"{key}.unfinished"
            unfinished.mkdir(parents=True, exist_ok=True)
            for stale in unfinished.glob("output-*"):
                shutil.rmtree(stale, ignore_errors=True)
            output = Path(tempfile.mkdtemp(prefix="output-", dir=unfinished))
            stage(output, *args, **kwargs)
            output.rename(result)
            shutil.rmtree(unfinished, ignore_errors=True)
        return result

    def run_each(
        self, stage: Callable[..., None], version: int, work: Sequence[Sequence[object]]
    ) -> list[Path]:
        """Runs a stage once for each list of arguments, on all cores."""
        results = [self.cache / self._key(stage, version, args, {}) for args in work]
        missing = {
            path: args for path, args in zip(results, work, strict=True) if not path.exists()
        }
        with worker_pool() if len(missing) > 1 else ThreadPoolExecutor(1) as workers:
            for job in [workers.submit(self.run, stage, version, *a) for a in missing.values()]:
                job.result()
        return results

    def passed(self, name: str) -> None:
        """Marks a point of the graph. Raises Stopped if the run was to go no further."""
        if name == self.until:
            raise Stopped(name)

    def _key(self, stage: Callable[..., None], version: int, args: object, kwargs: object) -> str:
        identity = json.dumps([version, TOKENISER_VERSION, args, kwargs], default=self._describe)
        return f"{stage.__name__}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"

    def _describe(self, value: Any) -> Any:
        if isinstance(value, Path):
            cached = value.is_relative_to(self.cache)
            return value.relative_to(self.cache).as_posix() if cached else sha256_of(value)
        if is_dataclass(value):
            return {f.name: getattr(value, f.name) for f in fields(value) if f.compare}
        raise TypeError(f"{type(value).__name__} cannot be part of a stage's key")


def read_record(output: Path) -> Any:
    return json.loads((output / RECORD).read_bytes())


def checkpoint_path(output: Path, name: str) -> Path:
    """A file that outlives a killed run of the stage that is filling `output`."""
    return output.parent / name


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` only once it is whole."""
    partial = path.with_stem(f"{path.stem}-partial")
    yield partial
    partial.replace(path)
