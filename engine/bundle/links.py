"""Lets ONNX load a bundle whose files are links, as uv installs them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.bundle.manifest import TAGGER_WEIGHTS, ModelError


@contextmanager
def loadable_graph(graph: Path) -> Iterator[Path]:
    """The graph's path, or that of a temporary copy if its weights are a symbolic or hard link.

    ONNX refuses such weights, and cannot take those of a graph's branches from memory. The copy is
    mapped like the original, and the mapping outlives its name.
    """
    weights = graph.with_name(TAGGER_WEIGHTS)
    if not weights.is_symlink() and weights.stat().st_nlink == 1:
        yield graph
        return
    with tempfile.TemporaryDirectory(prefix="gec-lsp-", ignore_cleanup_errors=True) as folder:
        try:
            for file in graph, weights:
                shutil.copyfile(file, Path(folder, file.name))
        except OSError as error:
            raise ModelError(
                f"{weights} is a link, and cannot be copied to {folder}: {error.strerror}. "
                "Make room there, or install with `--link-mode copy` if you use uv."
            ) from error
        yield Path(folder, graph.name)
