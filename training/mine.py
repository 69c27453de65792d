"""Makes corpora from local git repositories: the corrections in their history, and their docs."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from training.collecting import git
from training.collecting.folder import CorporaFolder
from training.collecting.history import Selection, mine
from training.collecting.markup import SUFFIXES
from training.errors import TrainingError, exit_status

# Below this, a phrase table has seen few errors twice.
_FEW_PAIRS = 10_000


def _run(options: argparse.Namespace) -> None:
    commits = {path: git.resolve(path, "HEAD") for path in options.repositories}
    folder = CorporaFolder(options.out, "training.mine")
    folder.claim()
    pairs: dict[tuple[str, str], str] = {}
    text: dict[str, None] = {}
    for path, commit in commits.items():
        if git.is_shallow(path):
            print(f"{path}: has only part of its history; git fetch --unshallow", file=sys.stderr)
        mined = mine(path, commit, Selection(options.exclude))
        counts = f"{len(mined.corrections):,} corrections, {len(mined.paragraphs):,} paragraphs"
        print(f"{path}: {counts}", file=sys.stderr)
        pairs |= {(pair.source, pair.target): pair.as_line() for pair in mined.corrections}
        text |= dict.fromkeys(mined.paragraphs)
    if not (pairs or text):
        raise TrainingError(f"found no English in committed files named *{', *'.join(SUFFIXES)}")
    corpora = ("edits", "pairs", list(pairs.values())), ("docs", "text", list(text))
    folder.list_corpora(
        [
            folder.add(f"{options.name}-{name}", kind, lines, licence=options.licence)
            for name, kind, lines in corpora
            if lines
        ]
    )
    if len(pairs) < _FEW_PAIRS:
        print("There are too few corrections for a useful model from this folder alone.")
    print("To adapt the model, train on this beside the public data (see docs/corpora.md):")
    print("  python -m training.gather --out build/public")
    print(f"  python -m training.all --data build/public --data {options.out} --tagger")


def _name(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", text):
        raise argparse.ArgumentTypeError(f"{text!r} must be letters, digits and dashes")
    return text


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.mine", description=__doc__)
    add = parser.add_argument
    add("repositories", type=Path, nargs="+", metavar="REPO", help="a clone, or a folder in one")
    add("--out", type=Path, default="build/team", metavar="DIR", help="(default: build/team)")
    add("--name", type=_name, default="team", help="what the corpora's names begin with")
    add("--licence", default="internal", help="for the model card (default: internal)")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="files to leave out, as in .gitignore; repeatable",
    )
    return exit_status(lambda: _run(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
