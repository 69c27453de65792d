"""The checker as people meet it: prose extraction, the language server and the command line."""

import os

# Before NumPy loads. The engine uses one BLAS thread, and starting more costs CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def installed_version() -> str:
    from importlib.metadata import version  # Slow to import, and checking never needs it.

    return version("gec-lsp")
