"""Builds a model bundle from corpora. A rerun reuses finished stages and continues the rest."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from engine.bundle.manifest import (
    DEFAULT_BUNDLE,
    LANGUAGE_MODELS,
    LEXICON,
    NETWORKS,
    PHRASE_TABLE,
    Manifest,
)
from training.data.corpora import PAIR_KINDS, Corpus, credited_folder, for_training, read_folders
from training.data.held_out import hold_out
from training.data.preparation import prepare_pairs, prepare_text
from training.errors import TrainingError
from training.evaluation.metrics import METRICS
from training.lexicon.entries import lexicon
from training.ngram.estimation import MODEL, language_model
from training.ngram.programs import kenlm_program
from training.phrases.scoring import phrase_table
from training.profiles import BUILT_IN, FEATURE_GROUPS, Profile, read_profile
from training.publishing import check_destination, publish
from training.stages import Placement, Stages, read_record
from training.tagger.graph import borrowed_tagger, trained_tagger
from training.tuning.calibration import calibration, read_curves
from training.tuning.mert import best_weights, mert
from training.tuning.nbest import Models
from training.tuning.tag_odds import tag_odds

_SAMPLE = Path(__file__).parent / "sample"
_SAMPLE_NOTE = """\
That model learned from a small sample, and corrects little else. For a real one, list your corpora
in a corpora.toml (see docs/training.md) and run:
  python -m training.all --profile default --data FOLDER"""


def _count_models(
    stages: Stages, profile: Profile, corpora: Sequence[Corpus], held_out: Path, pairs: list[Path]
) -> dict[str, Path]:
    texts = {c: stages.run(prepare_text, 1, c, held_out) for c in for_training(corpora, "text")}
    edited = [folder for corpus, folder in texts.items() if corpus.edited]
    unedited = [folder for corpus, folder in texts.items() if not corpus.edited]
    word_lists = for_training(corpora, "words"), for_training(corpora, "misspellings")
    words = stages.run(lexicon, 3, edited, unedited, pairs, *word_lists, profile.lexicon)
    phrases = stages.run(phrase_table, 2, pairs, profile.phrases)
    general = stages.run(language_model, 1, list(texts.values()), profile.lm_general)
    target = stages.run(language_model, 1, pairs, profile.lm_target)
    return {
        LEXICON: words / LEXICON,
        PHRASE_TABLE: phrases / PHRASE_TABLE,
        LANGUAGE_MODELS["lm_general"]: general / MODEL,
        LANGUAGE_MODELS["lm_target"]: target / MODEL,
    }


def _networks(
    stages: Stages, profile: Profile, pairs: list[Path], on: Placement
) -> dict[str, Path]:
    from training.neural.nnglm import nnglm
    from training.neural.nnjm import nnjm

    folders = {}
    if "nnglm" in profile.weights:
        folders["nnglm"] = stages.run(nnglm, 1, pairs, profile.nnglm, on)
    if "nnjm" in profile.weights:
        folders["nnjm"] = stages.run(nnjm, 1, pairs, profile.nnjm, on)
    return folders


def _build(
    stages: Stages,
    profile: Profile,
    folders: list[Path],
    lender: Path | None,
    out: Path,
    on: Placement,
) -> None:
    # What can fail now should not wait for the slow stages.
    corpora, data = read_folders(folders), credited_folder(folders)
    for kinds in PAIR_KINDS, ("text",):
        if not for_training(corpora, *kinds):
            raise TrainingError(f"{data}: training needs a corpus of kind {' or '.join(kinds)}")
    if absent := set(profile.mert.corpora) - {c.name for c in corpora if c.role == "tune"}:
        raise TrainingError(f"{data}: the profile needs a tune corpus named {min(absent)}")
    check_destination(out)
    kenlm_program("lmplz")
    tagger = borrowed_tagger(lender) if lender and "tagger" in profile.weights else None

    held_out = stages.run(hold_out, 1, corpora, profile.held_out_pairs)
    pairs = [stages.run(prepare_pairs, 1, c, held_out) for c in for_training(corpora, *PAIR_KINDS)]
    files = _count_models(stages, profile, corpora, held_out, pairs)
    networks = _networks(stages, profile, pairs, on)
    files |= {NETWORKS[name]: folder / NETWORKS[name] for name, folder in networks.items()}
    records = {name: read_record(folder) for name, folder in networks.items()}
    models, credit = Models(files, profile.search), ""
    if "tagger" in profile.weights:
        settings = profile.tagger, profile.synthetic
        tagger = tagger or trained_tagger(stages, *settings, corpora, held_out, files[LEXICON], on)
        files, records["tagger"], credit = files | tagger.files, tagger.record, tagger.credit
        odds = stages.run(tag_odds, 1, held_out, tagger.files, files[LEXICON])
        models = Models(files, profile.search, odds)
    tuned = stages.run(mert, 3, held_out, models, profile.weights, profile.mert)
    weights = best_weights(tuned)
    curves = read_curves(stages.run(calibration, 3, held_out, models, weights))

    thresholds = {str(level): value for level, value in profile.thresholds.items()}
    manifest = Manifest(profile.name, profile.search, weights, curves, thresholds)
    records["mert"] = read_record(tuned)
    publish(out, manifest, files, records, data, corpora, f"{profile.terms}\n\n{credit}".strip())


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
    add(
        "--tagger",
        type=Path,
        nargs="?",
        const=DEFAULT_BUNDLE,
        metavar="BUNDLE",
        help="take the tagger from a bundle and train none (with no value: the shipped one)",
    )
    options = parser.parse_args(arguments)
    if options.profile not in (None, "tiny") and not options.data:
        parser.error("this profile needs --data, a folder with corpora.toml: see docs/training.md")
    return options


def _run(options: argparse.Namespace) -> None:
    profile = read_profile(options.profile or ("default" if options.data else "tiny"))
    mert_settings = replace(profile.mert, metric=options.metric or profile.mert.metric)
    profile = replace(profile, mert=mert_settings).lacking(options.without)
    out = options.out or Path("build", profile.name)
    stages = Stages((options.cache or user_cache_path("gec-lsp") / "stages").resolve())
    _build(
        stages, profile, options.data or [_SAMPLE], options.tagger, out, Placement(options.device)
    )
    print(f"The bundle is in {out}. Try it: gec-lsp check --model {out} FILE")
    if not options.data:
        print(_SAMPLE_NOTE)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    # Every worker process imports this module, and none of them needs torch.
    from training.neural import loop, ranks

    try:
        device = ranks.local_device(options.device)
        with ranks.process_group(device):
            if ranks.rank() == 0:
                _run(options)
            else:
                ranks.serve(lambda job: loop.train(job, device))
    except (TrainingError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. The same command continues from here.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
