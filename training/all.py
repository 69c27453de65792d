"""Builds a model bundle from corpora. A rerun reuses finished stages and continues the rest."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from platformdirs import user_cache_path

from engine.bundle.manifest import (
    DEFAULT_BUNDLE,
    LANGUAGE_MODELS,
    TAGGER,
)
from training.data.corpora import PAIR_KINDS, Corpus, credited_folder, for_training, read_folders
from training.errors import TrainingError, exit_status
from training.evaluation.metrics import METRICS
from training.graph import POINTS, Build
from training.ngram.programs import kenlm_program
from training.profiles import BUILT_IN, FEATURE_GROUPS, Profile, read_profile
from training.publishing import Credits, card_terms, check_destination, publish
from training.stages import Placement, Stages, Stopped
from training.start import Bundle

_SAMPLE = Path(__file__).parent / "sample"
_SAMPLE_NOTE = """\
That model learned from a small sample, and corrects little else. For a real one, list your corpora
in a corpora.toml (see docs/training.md) and run:
  python -m training.all --profile default --data FOLDER"""


def _kept(options: argparse.Namespace, start: Bundle | None) -> dict[str, Path]:
    """An n-gram model cannot be continued, so `--start` keeps both."""
    kept = start.part(*LANGUAGE_MODELS.values()) if start else {}
    if options.language_model:
        kept |= Bundle.at(options.language_model).part(LANGUAGE_MODELS["lm_general"])
    if options.tagger and "tagger" not in options.without:
        kept |= Bundle.at(options.tagger).part(*TAGGER)
    return kept


def _terms(profile: Profile, options: argparse.Namespace, start: Bundle | None) -> str:
    if start:
        origin = f"This model continues the model `{start.manifest.name}`, whose terms apply."
        return f"{origin}\n\n{card_terms(start.folder)}"
    if "tagger" not in profile.weights:
        return profile.terms
    credit = profile.tagger.credit
    if options.tagger:
        name = Bundle.at(options.tagger).manifest.name
        credit = f"The tagger is that of the model `{name}`, whose credits and terms apply."
    return f"{profile.terms}\n\n{credit}"


def _check(profile: Profile, options: argparse.Namespace, corpora: Sequence[Corpus]) -> None:
    """What can fail now should not wait for the slow stages."""
    profile.check_corpora(corpora)
    if options.refitted:
        return
    for kinds in PAIR_KINDS, ("text",):
        if not for_training(corpora, *kinds):
            folder = (options.data or [_SAMPLE])[0]
            raise TrainingError(f"{folder}: training needs a corpus of kind {' or '.join(kinds)}")
    if not options.start:
        kenlm_program("lmplz")


def _build(profile: Profile, options: argparse.Namespace, start: Bundle | None, out: Path) -> None:
    folders = options.data or [_SAMPLE]
    corpora, credited = read_folders(folders), credited_folder(folders)
    check_destination(out)
    _check(profile, options, corpora)
    cache = (options.cache or user_cache_path("gec-lsp") / "stages").resolve()
    stages = Stages(cache, options.until)
    build = Build(stages, profile, Placement(options.device), start, _kept(options, start))
    if options.refitted:
        start = Bundle.at(options.refitted)
        manifest, files = build.refit(corpora, start, weights=bool(options.retune))
        terms = card_terms(start.folder)
    else:
        manifest, files = build.run(corpora)
        terms = _terms(profile, options, start)
    used = list(chain(corpora, *build.rounds(corpora)))
    publish(out, manifest, files, build.records, Credits(terms, credited, used, start))


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.all", description=__doc__)
    add = parser.add_argument
    add("--profile", help=f"{', '.join(BUILT_IN)} or a file (default: tiny; with --data, default)")
    add("--data", type=Path, action="append", metavar="DIR", help="a corpora folder; repeatable")
    add("--out", type=Path, metavar="DIR", help="the bundle's folder (default: build/PROFILE)")
    add("--cache", type=Path, metavar="DIR", help="for stages (default: the user's cache folder)")
    add("--device", choices=("cpu", "cuda"), default="cpu", help="where the networks train")
    add("--metric", choices=METRICS, help="what MERT maximises (default: the profile's, f0.5)")
    add("--without", choices=FEATURE_GROUPS, nargs="+", default=[], help="features to leave out")
    add("--until", choices=POINTS, metavar="STAGE", help=f"stop after it: {', '.join(POINTS)}")
    for flag, meaning in (
        ("--start", "continue from a bundle"),
        ("--judge", "fit only the judge of a bundle again"),
        ("--retune", "fit only the weights and the judge of a bundle again"),
        ("--tagger", "take the tagger from a bundle and train none"),
        ("--language-model", "take the general n-gram model from a bundle"),
    ):
        text = f"{meaning} (with no value: the shipped one)"
        add(flag, type=Path, nargs="?", const=DEFAULT_BUNDLE, metavar="BUNDLE", help=text)
    options = parser.parse_args(arguments)
    if options.profile not in (None, "tiny") and not options.data:
        parser.error("this profile needs --data, a folder with corpora.toml: see docs/training.md")
    if len(modes := [f"--{m}" for m in ("judge", "retune", "start") if vars(options)[m]]) > 1:
        parser.error(f"{modes[0]} trains no model, so it cannot be combined with {modes[1]}")
    options.refitted = options.judge or options.retune
    return options


def _run(options: argparse.Namespace) -> None:
    profile = read_profile(options.profile or ("default" if options.data else "tiny"))
    start = Bundle.at(options.start) if options.start else None
    if start:
        profile = start.continued_by(profile)
    mert_settings = replace(profile.mert, metric=options.metric or profile.mert.metric)
    profile = replace(profile, mert=mert_settings).lacking(options.without)
    out = options.out or Path("build", profile.name)
    try:
        _build(profile, options, start, out)
    except Stopped:
        print(f"Stopped after {options.until}. Run it again without --until to go on.")
        return
    print(f"The bundle is in {out}. Try it: gec-lsp check --model {out} FILE")
    if not (options.data or start or options.refitted):
        print(_SAMPLE_NOTE)


def _run_or_serve(options: argparse.Namespace) -> None:
    # Every worker process imports this module, and none of them needs torch.
    from training.neural import loop, ranks

    device = ranks.local_device(options.device)
    with ranks.process_group(device):
        if ranks.rank() == 0:
            _run(options)
        else:
            ranks.serve(lambda job: loop.train(job, device))


def main(arguments: Sequence[str] | None = None) -> int:
    return exit_status(lambda: _run_or_serve(_parse(arguments)))


if __name__ == "__main__":
    sys.exit(main())
