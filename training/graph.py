"""The graph of stages, from corpora to the files and the manifest of a bundle."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.bundle.manifest import (
    LANGUAGE_MODELS,
    LEXICON,
    NETWORKS,
    PHRASE_TABLE,
    TAGGER,
    Manifest,
)
from engine.pipeline import judge_of
from training.data.corpora import PAIR_KINDS, Corpus, for_training
from training.data.examples import read_examples
from training.data.graph import Data, labelled_rounds
from training.data.held_out import hold_out, reserved_examples
from training.data.preparation import prepare_pairs, prepare_text
from training.judge.findings import findings
from training.judge.fitting import judge, read_judge
from training.lexicon.entries import lexicon
from training.ngram.estimation import MODEL, language_model
from training.phrases.scoring import phrase_table
from training.profiles import Profile
from training.stages import Placement, Stages, read_record
from training.start import Bundle
from training.tagger.graph import trained_tagger
from training.tuning.mert import best_weights, mert
from training.tuning.nbest import Models
from training.tuning.tag_odds import tag_odds

# What `--until` can name, in order.
POINTS = (
    "hold_out", "prepare_pairs", "prepare_text", "lexicon", "phrase_table", "language_model",
    "cased_text", "synthetic_errors", "teacher", "tagger", "export_tagger", "nnglm", "nnjm", "mert",
    "judge",
)  # fmt: skip
# With fewer completely labelled tuning sentences, a continued bundle keeps its weights and judge.
_LEAST_FOR_RETUNING = 1000


@dataclass(frozen=True)
class Build:
    """Models are continued from `start`, if there is one. Those in `kept` are taken as they are."""

    stages: Stages
    profile: Profile
    on: Placement
    start: Bundle | None
    kept: Mapping[str, Path]
    # What the stages that learn step by step report.
    records: dict[str, object] = field(default_factory=dict)

    def run(self, corpora: Sequence[Corpus]) -> tuple[Manifest, dict[str, Path]]:
        profile, data = self.profile, self._data(corpora)
        pairs = list(data.prepared_pairs(self.stages, prepare_pairs).values())
        self.stages.passed("prepare_pairs")
        files = self._count_models(data, pairs)
        if "tagger" in profile.weights:
            files |= self._tagger(data, files[LEXICON])
        # A run that trains no tagger has passed those points too.
        for point in POINTS[POINTS.index("cased_text") : POINTS.index("nnglm")]:
            self.stages.passed(point)
        files |= self._networks(pairs)
        weights = self._weights(data, files)
        self.stages.passed("mert")
        thresholds = {str(level): value for level, value in profile.thresholds.items()}
        manifest = Manifest(profile.name, profile.search, weights, thresholds=thresholds)
        manifest = replace(manifest, judge=self._judge(data, files, manifest))
        self.stages.passed("judge")
        return manifest, files

    def refit(
        self, corpora: Sequence[Corpus], bundle: Bundle, *, weights: bool
    ) -> tuple[Manifest, dict[str, Path]]:
        """The bundle with a new judge, and perhaps new `weights` and search settings.

        Its models must not have learned from the corrections in the tuning data.
        """
        profile, manifest, files = self.profile, bundle.manifest, dict(bundle.files)
        data = self._data(corpora)
        self.records.update(bundle.records())
        if weights:
            search = replace(profile.search, sources=manifest.search.sources)
            initial = {name: profile.weights.get(name, w) for name, w in manifest.weights.items()}
            tuner = replace(self, profile=replace(profile, search=search, weights=initial))
            manifest = replace(manifest, search=search, weights=tuner._weights(data, files))
        self.stages.passed("mert")
        thresholds = {str(level): value for level, value in profile.thresholds.items()}
        manifest = replace(manifest, thresholds=thresholds, calibration={})
        return replace(manifest, judge=self._judge(data, files, manifest)), files

    def rounds(self, corpora: Sequence[Corpus]) -> tuple[list[Corpus], list[Corpus]]:
        """The profile's stand-off labels as pairs: those for training, and those for tuning."""
        return (
            labelled_rounds(self.stages, self.profile.labels, corpora),
            labelled_rounds(self.stages, self.profile.tuning_labels, corpora, "tune"),
        )

    def _data(self, corpora: Sequence[Corpus]) -> Data:
        stages, profile = self.stages, self.profile
        rounds, tuning = self.rounds(corpora)
        corpora = [*corpora, *tuning]
        sentences = [corpus for corpus in corpora if corpus.kind in ("text", *PAIR_KINDS)]
        labelled = rounds or any(corpus.complete for corpus in for_training(corpora, *PAIR_KINDS))
        reserve = profile.reserve if labelled else 0
        held_out = stages.run(hold_out, 2, sentences, profile.held_out_pairs, reserve)
        stages.passed("hold_out")
        return Data(corpora, rounds, held_out)

    def _count_models(self, data: Data, pairs: list[Path]) -> dict[str, Path]:
        stages, profile = self.stages, self.profile
        corpora = for_training(data.corpora, "text")
        texts = stages.run_each(prepare_text, 2, [(c, data.held_out) for c in corpora])
        stages.passed("prepare_text")
        files = {LEXICON: self._lexicon(data, dict(zip(corpora, texts, strict=True)))}
        stages.passed("lexicon")
        files[PHRASE_TABLE] = stages.run(phrase_table, 2, pairs, profile.phrases) / PHRASE_TABLE
        if self.start:
            files = {name: self.start.extended(stages, path) for name, path in files.items()}
        stages.passed("phrase_table")
        inputs = (texts, profile.lm_general), (pairs, profile.lm_target)
        for name, each in zip(LANGUAGE_MODELS.values(), inputs, strict=True):
            files[name] = self.kept.get(name) or stages.run(language_model, 1, *each) / MODEL
        stages.passed("language_model")
        return files

    def _lexicon(self, data: Data, texts: Mapping[Corpus, Path]) -> Path:
        """Without the stand-off labels, so that a new round of them leaves it as it is."""
        pairs = list(replace(data, rounds=[]).prepared_pairs(self.stages, prepare_pairs).values())
        edited = [folder for corpus, folder in texts.items() if corpus.edited]
        unedited = [folder for corpus, folder in texts.items() if not corpus.edited]
        lists = for_training(data.corpora, "words"), for_training(data.corpora, "misspellings")
        return (
            self.stages.run(lexicon, 4, edited, unedited, pairs, *lists, self.profile.lexicon)
            / LEXICON
        )

    def _tagger(self, data: Data, words: Path) -> dict[str, Path]:
        if self.kept.keys() >= set(TAGGER):
            return {name: self.kept[name] for name in TAGGER}
        settings = self.profile.tagger, self.profile.synthetic
        start = self.start.part(*TAGGER) if self.start else None
        files, self.records["tagger"] = trained_tagger(
            self.stages, *settings, data, words, start, self.on
        )
        return files

    def _networks(self, pairs: list[Path]) -> dict[str, Path]:
        from training.neural.nnglm import nnglm
        from training.neural.nnjm import nnjm

        files = {}
        networks: dict[str, Callable[..., None]] = {"nnglm": nnglm, "nnjm": nnjm}
        for name, stage in networks.items():
            if name in self.profile.weights:
                file = NETWORKS[name]
                start = self.start.files[file] if self.start else None
                folder = self.stages.run(
                    stage, 2, pairs, getattr(self.profile, name), self.on, start
                )
                files[file], self.records[name] = folder / file, read_record(folder)
            self.stages.passed(name)
        return files

    def _weights(self, data: Data, files: Mapping[str, Path]) -> dict[str, float]:
        stages, profile, odds = self.stages, self.profile, None
        if self.start and not self._can_retune(data):
            return profile.weights
        if "tagger" in profile.weights:
            tagger = {name: files[name] for name in TAGGER}
            odds = stages.run(tag_odds, 2, data.held_out, tagger, files[LEXICON])
        models = Models(files, profile.search, odds)
        tuned = stages.run(mert, 5, data.held_out, models, profile.weights, profile.mert)
        self.records["mert"] = read_record(tuned)
        return best_weights(tuned)

    def _judge(self, data: Data, files: Mapping[str, Path], manifest: Manifest) -> dict[str, float]:
        """On completely labelled text, or on all `tune` corpora if there is none."""
        stages, profile = self.stages, self.profile
        if self.start and not self._can_retune(data):
            return dict(judge_of(self.start.manifest).weights)
        reserved = [
            stages.run(reserved_examples, 1, [c], data.held_out) for c in data.pairs if c.complete
        ]
        labelled = bool(reserved) or any(c.complete and c.role == "tune" for c in data.corpora)
        system = files, manifest.search, manifest.weights, min(manifest.thresholds.values())
        found = [
            stages.run(findings, 5, examples, labelled, *system)
            for examples in (data.held_out, *reserved)
        ]
        fitted = stages.run(judge, 1, found, profile.judge)
        self.records["judge"] = read_record(fitted)
        return read_judge(fitted)

    def _can_retune(self, data: Data) -> bool:
        """Incomplete labels would teach a good judge to distrust plain errors."""
        return (
            sum(bool(each.labels) for each in read_examples(data.held_out)) >= _LEAST_FOR_RETUNING
        )
