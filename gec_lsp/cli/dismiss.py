"""`gec-lsp dismiss`: stores dismissals for fingerprints from a JSON or SARIF report."""

from argparse import Namespace
from pathlib import Path

from gec_lsp.cli.projects import Projects
from gec_lsp.cli.terminal import complain, counted, tell
from gec_lsp.project.dismissals import dismiss


def run(arguments: Namespace) -> int:
    project = Projects(arguments).at(Path.cwd())
    try:
        path = project.dismissals_file()
    except ValueError as error:
        complain(str(error))
        return 2
    fingerprints = dict.fromkeys(arguments.fingerprints)
    for fingerprint in fingerprints:
        dismiss(path, fingerprint, arguments.note)
    tell(f"Dismissed {counted(len(fingerprints), 'finding')} in {path}.")
    return 0
