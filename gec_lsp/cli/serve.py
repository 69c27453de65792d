"""`gec-lsp --stdio`."""

from argparse import Namespace
from functools import partial

from engine import Corrector
from gec_lsp.project.settings import Settings
from gec_lsp.server.handlers import serve


def run(arguments: Namespace) -> int:
    load = partial(Corrector, arguments.model, arguments.device)
    serve(load, Settings(sensitivity=arguments.sensitivity))
