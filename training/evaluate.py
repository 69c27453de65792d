"""Scores bundles or output files on the corpora of a corpora.toml, and compares them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from engine import Sensitivity
from engine.bundle.manifest import DEFAULT_BUNDLE
from training.data.corpora import PAIR_KINDS, read_corpora
from training.data.examples import example_of
from training.data.readers import read_pairs
from training.errors import TrainingError, exit_status
from training.evaluation.breakdown import breakdown
from training.evaluation.results import comparison, evaluate
from training.workers import worker_pool


def _print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip(), flush=True)


def _run(options: argparse.Namespace) -> None:
    corpora = {c.name: c for c in read_corpora(options.data) if c.kind in PAIR_KINDS}
    names = options.corpus or [name for name, corpus in corpora.items() if corpus.role == "test"]
    if not names or not corpora.keys() >= set(names):
        raise TrainingError(f"Give a --corpus with corrections: one of {', '.join(corpora)}")
    systems, results, breakdowns = options.systems or [DEFAULT_BUNDLE], {}, {}
    with worker_pool() as workers:
        for name in names:
            examples = [example_of(corpora[name], pair) for pair in read_pairs(corpora[name])]
            if not examples:
                raise TrainingError(f"{corpora[name].path} has no sentences")
            results[name] = [evaluate(workers, s, examples, options.sensitivity) for s in systems]
            _print_table(f"{name}, {len(examples):,} sentences", comparison(results[name]))
            if (options.categories or options.html) and systems[-1].is_dir():
                level = Sensitivity(options.sensitivity)
                breakdowns[name] = breakdown(workers, systems[-1], examples, level)
                if options.categories:
                    _print_table(f"{systems[-1]} on {name}", breakdowns[name].by_category())
    if options.html:
        from training.evaluation.report import html_report  # matplotlib is slow to load

        options.html.write_text(html_report(results, breakdowns), encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description=__doc__)
    add = parser.add_argument
    add(
        "systems",
        type=Path,
        nargs="*",
        metavar="SYSTEM",
        help="a bundle or an output file; the first is the baseline (default: the shipped bundle)",
    )
    add("--data", type=Path, required=True, metavar="DIR", help="a folder with corpora.toml")
    add("--corpus", action="append", metavar="NAME", help="repeatable (default: the test corpora)")
    add(
        "--sensitivity",
        choices=[s.value for s in Sensitivity],
        default="eager",
        help="(default: eager)",
    )
    add("--categories", action="store_true", help="also score the last bundle by category")
    add("--html", type=Path, metavar="FILE", help="also write a report")
    return exit_status(lambda: _run(parser.parse_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
