"""The `gec-lsp` command. Each subcommand is a module with `run`, imported only when it is used."""

import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engine import ModelError
from gec_lsp.cli.arguments import parse_arguments
from gec_lsp.cli.terminal import complain, is_closed_pipe, log_to_stderr, prepare_stdout
from gec_lsp.prose import DocumentError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    prepare_stdout()
    log_to_stderr()
    arguments = parse_arguments(argv)
    module = arguments.command.replace("-", "_")
    if module != "serve":
        # Loading makes many objects that last, which the usual threshold would scan many times.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status: int = import_module(f"{__name__}.{module}").run(arguments)
        sys.stdout.flush()
    except (ModelError, DocumentError, OSError) as error:
        if is_closed_pipe(error):
            # The reader has seen enough. Python would complain when it flushes stdout at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception:
        # Python would exit with 1, which scripts take to mean findings.
        logging.exception("this is a bug in gec-lsp")
        return 2
    return status
