"""Chooses sentences to label completely, and turns the answers into stand-off labels."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from engine import Register, apply_edits
from engine.bundle.manifest import DEFAULT_BUNDLE, TAGGER_GRAPH, open_bundle
from training.data.corpora import PAIR_KINDS, for_training, read_folders
from training.data.labels import Labels, Verdict
from training.data.readers import json_rows, read_pairs
from training.errors import TrainingError, exit_status
from training.labelling.batches import Question, answered, write_batch
from training.labelling.choosing import candidates, uncertainties
from training.labelling.stand_off import Label, digest, label_file, read_labels, write_labels
from training.profiles import read_profile
from training.workers import worker_pool

_BATCH_SENTENCES = 200
_PORTION = 1024


def _choose(options: argparse.Namespace) -> None:
    if TAGGER_GRAPH not in open_bundle(options.model)[1]:
        raise TrainingError(f"{options.model} has no tagger")
    corpora = {c.name: c for c in for_training(read_folders(options.data), "text", *PAIR_KINDS)}
    if options.corpus not in corpora:
        raise TrainingError(f"No training corpus is named {options.corpus}")
    done = {digest(pair.source) for c in corpora.values() if c.complete for pair in read_pairs(c)}
    profile = read_profile(options.profile)
    for name in *profile.labels, *profile.tuning_labels:
        done.update(label.sentence for label in read_labels(label_file(name)))
    rows = json_rows(options.registers) if options.registers else ()
    registers = {row["text"]: Register(row["register"]) for _, row in rows}
    pool = {
        text: each
        for each in candidates(corpora[options.corpus], registers)
        if digest(text := each.question.text) not in done
    }
    draw = random.Random(options.seed)
    sample = draw.sample(list(pool.values()), min(options.among, len(pool)))
    sample.sort(key=lambda each: len(each.question.text))
    portions = [sample[start : start + _PORTION] for start in range(0, len(sample), _PORTION)]
    with worker_pool() as workers:
        scores = workers.map(partial(uncertainties, options.model, options.device), portions)
        ranked = sorted(
            zip(chain.from_iterable(scores), sample, strict=True), key=lambda each: -each[0]
        )
    chosen = [each.question for _, each in ranked[: options.count]]
    draw.shuffle(chosen)
    options.out.mkdir(parents=True, exist_ok=True)
    for number, start in enumerate(range(0, len(chosen), _BATCH_SENTENCES), 1):
        path = options.out / f"{options.corpus}-{number:03}.txt"
        write_batch(path, chosen[start : start + _BATCH_SENTENCES])
    least = ranked[len(chosen) - 1][0] if chosen else 0
    print(f"{len(chosen):,} of {len(sample):,} sentences, each at least {least:.2f} uncertain")


def _labels(batches: Path, answers: Path) -> Iterator[tuple[Question, Label]]:
    for batch in sorted(batches.glob("*.json")):
        if (path := answers / f"{batch.stem}.txt").exists():
            for question, label in answered(batch, path):
                if isinstance(label, ValueError):
                    print(f"Left out: {label}", file=sys.stderr)
                else:
                    yield question, label


def _collect(options: argparse.Namespace) -> None:
    labels = [label for _, label in _labels(options.batches, options.answers)]
    write_labels(options.out, labels)
    print(f"{len(labels):,} sentences, {sum(bool(each.edits) for each in labels):,} with an error")


def _agree(options: argparse.Namespace) -> None:
    first, second = (dict(_labels(options.batches, folder)) for folder in options.answers)
    both = first.keys() & second.keys()
    verdicts = Counter[Verdict]()
    for question in both:
        for one, other in (first, second), (second, first):
            pair = other[question].pair(text := question.text)
            judge = Labels(pair.targets[0], pair.optional, ())
            verdicts.update(
                judge.verdict(text, apply_edits(text, [e])) for e in one[question].edits
            )
    if not verdicts:
        raise TrainingError("The two folders have no sentence with an error in common.")
    alike = sum(bool(first[each].edits) == bool(second[each].edits) for each in both)
    print(f"{len(both):,} sentences, of which {alike / len(both):.1%} are faulty or right in both")
    for verdict in Verdict:
        share = verdicts[verdict] / verdicts.total()
        print(f"{share:.1%} of one labelling's plain edits are {verdict.value} by the other")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training.label", description=__doc__)
    commands = parser.add_subparsers(required=True)
    choose = commands.add_parser("choose", help="write batches of sentences that a tagger doubts")
    choose.set_defaults(run=_choose)
    add = choose.add_argument
    add("corpus", help="the name of a training corpus")
    add("--data", type=Path, action="append", required=True, metavar="DIR", help="repeatable")
    add("--out", type=Path, required=True, metavar="DIR", help="for the batches")
    add("--count", type=int, default=2000, help="sentences to choose (default: 2000)")
    add("--among", type=int, default=20_000, help="sentences to read (default: 20000)")
    add("--model", type=Path, default=DEFAULT_BUNDLE, metavar="DIR", help="(default: shipped)")
    add("--profile", default="default", help="whose labels exist already (default: default)")
    add("--registers", type=Path, metavar="FILE", help='JSON Lines with "text" and "register"')
    add("--device", choices=("cpu", "cuda"), default="cpu")
    add("--seed", type=int, default=0)
    collect = commands.add_parser("collect", help="turn answers into stand-off labels")
    collect.set_defaults(run=_collect)
    collect.add_argument("batches", type=Path, help="the folder that `choose` wrote")
    collect.add_argument("answers", type=Path, help="a folder of answers, named like the batches")
    collect.add_argument("--out", type=Path, required=True, metavar="FILE")
    agree = commands.add_parser("agree", help="compare two labellings of the same batches")
    agree.set_defaults(run=_agree)
    agree.add_argument("batches", type=Path)
    agree.add_argument("answers", type=Path, nargs=2)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return exit_status(lambda: options.run(options))


if __name__ == "__main__":
    sys.exit(main())
