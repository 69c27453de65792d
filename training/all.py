"""Builds a model bundle from corpora. A rerun reuses finished stages and continues the rest."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from engine.models.bundle import LANGUAGE_MODELS, LEXICON, NETWORKS, PHRASE_TABLE, Manifest
from training.data.corpora import PAIR_KINDS, Corpus, read_corpora
from training.data.held_out import hold_out
from training.data.preparation import prepare_pairs, prepare_text
from training.errors import TrainingError
from training.evaluation.metrics import METRICS
from training.lexicon.entries import lexicon
from training.ngram.estimation import MODEL, language_model
from training.ngram.programs import kenlm_program
from training.phrases.scoring import phrase_table
from training.profiles import BUILT_IN, Profile, read_profile
from training.publishing import check_destination, publish
from training.stages import RECORD, Placement, Stages
from training.tuning.calibration import calibration, read_curves
from training.tuning.mert import best_weights, mert
from training.tuning.nbest import Models

_SAMPLE = Path(__file__).parent / "sample"
_SAMPLE_NOTE = """\
That model learned from a small sample, and corrects little else. For a real one, list your corpora
in a corpora.toml (see docs/training.md) and run:
  python -m training.all --profile default --data FOLDER"""


def _training(corpora: Sequence[Corpus], *kinds: str) -> list[Corpus]:
    return [corpus for corpus in corpora if corpus.role == "train" and corpus.kind in kinds]


def _count_models(
    stages: Stages, profile: Profile, corpora: Sequence[Corpus], held_out: Path, pairs: list[Path]
) -> dict[str, Path]:
    texts = {c: stages.run(prepare_text, 1, c, held_out) for c in _training(corpora, "text")}
    edited = [folder for corpus, folder in texts.items() if corpus.edited]
    unedited = [folder for corpus, folder in texts.items() if not corpus.edited]
    word_lists = _training(corpora, "words"), _training(corpora, "misspellings")
    words = stages.run(lexicon, 2, edited, unedited, pairs, *word_lists, profile.lexicon)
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


def _build(stages: Stages, profile: Profile, data: Path, out: Path, on: Placement) -> None:
    # What can fail now should not wait for the slow stages.
    corpora = read_corpora(data)
    for kinds in PAIR_KINDS, ("text",):
        if not _training(corpora, *kinds):
            raise TrainingError(f"{data}: training needs a corpus of kind {' or '.join(kinds)}")
    if absent := set(profile.mert.corpora) - {c.name for c in corpora if c.role == "tune"}:
        raise TrainingError(f"{data}: the profile needs a tune corpus named {min(absent)}")
    check_destination(out)
    kenlm_program("lmplz")

    held_out = stages.run(hold_out, 1, corpora, profile.held_out_pairs)
    pairs = [stages.run(prepare_pairs, 1, c, held_out) for c in _training(corpora, *PAIR_KINDS)]
    files = _count_models(stages, profile, corpora, held_out, pairs)
    networks = _networks(stages, profile, pairs, on)
    files |= {NETWORKS[name]: folder / NETWORKS[name] for name, folder in networks.items()}
    models = Models(files, profile.search)
    tuned = stages.run(mert, 1, held_out, models, profile.weights, profile.mert)
    weights = best_weights(tuned)
    curves = read_curves(stages.run(calibration, 1, held_out, models, weights))

    thresholds = {str(level): value for level, value in profile.thresholds.items()}
    manifest = Manifest(profile.name, profile.search, weights, curves, thresholds)
    recorded = (networks | {"mert": tuned}).items()
    records = {name: json.loads((folder / RECORD).read_bytes()) for name, folder in recorded}
    publish(out, manifest, files, records, data, corpora, profile.terms)


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.all", description=__doc__)
    add = parser.add_argument
    add("--profile", help=f"{', '.join(BUILT_IN)} or a file (default: tiny; with --data, default)")
    add("--data", type=Path, metavar="DIR", help="a folder with corpora.toml (default: a sample)")
    add("--out", type=Path, metavar="DIR", help="the bundle's folder (default: build/PROFILE)")
    add("--cache", type=Path, metavar="DIR", help="for stages (default: the user's cache folder)")
    add("--device", choices=("cpu", "cuda"), default="cpu", help="where the networks train")
    add("--metric", choices=METRICS, help="what MERT maximises (default: the profile's, f0.5)")
    add("--without", choices=NETWORKS, nargs="+", default=[], help="networks to leave out")
    options = parser.parse_args(arguments)
    if options.profile not in (None, "tiny") and not options.data:
        parser.error("this profile needs --data, a folder with corpora.toml: see docs/training.md")
    return options


def _run(options: argparse.Namespace) -> None:
    profile = read_profile(options.profile or ("default" if options.data else "tiny"))
    profile = replace(
        profile,
        mert=replace(profile.mert, metric=options.metric or profile.mert.metric),
        weights={name: w for name, w in profile.weights.items() if name not in options.without},
    )
    out = options.out or Path("build", profile.name)
    stages = Stages((options.cache or user_cache_path("gec-lsp") / "stages").resolve())
    _build(stages, profile, options.data or _SAMPLE, out, Placement(options.device))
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
