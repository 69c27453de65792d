"""Profiles: TOML files that hold every setting of a training run."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import cattrs

from engine import Sensitivity
from engine.bundle.manifest import SearchSettings
from engine.features.counts import EditCounts
from engine.system import check_names
from training.data.corpora import PAIR_KINDS, Corpus, for_training
from training.errors import TrainingError
from training.judge.fitting import JudgeSettings
from training.labelling.stand_off import round_name
from training.lexicon.vocabulary import LexiconSettings
from training.neural.settings import GlobalLexiconSettings, JointSettings
from training.ngram.estimation import NgramSettings
from training.phrases.scoring import PhraseSettings
from training.synthetic.corruption import SyntheticSettings
from training.tagger.settings import TaggerSettings
from training.tuning.mert import MertSettings

_FOLDER = Path(__file__).parent
BUILT_IN = sorted(path.stem for path in _FOLDER.glob("*.toml"))

# What a profile or `--without` can leave out: how the weights' names begin, and the sources.
FEATURE_GROUPS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "tagger": (("tagger",), ()),
    "nnglm": (("nnglm",), ()),
    "nnjm": (("nnjm",), ()),
    "language-models": (("lm_",), ()),
    "phrases": (
        ("phrase_direct", "phrase_inverse", "phrase_rarity", "lexical_", "missing_word"),
        ("phrases", "insertions"),
    ),
    "word-rules": (
        ("inflect_", "capital_", "article_sound", "repetition", "distortion"),
        ("inflection", "capitals", "article-sound", "repetition", "swaps"),
    ),
    "edit-counts": ((*EditCounts.names, "word_penalty", "phrase_penalty", "deleted_words"), ()),
}


@dataclass(frozen=True)
class Profile:
    """`weights` are where MERT starts. A feature that is not among them is not used.

    The rounds in `labels` train the models. Those in `tuning_labels` set the weights and the judge.
    """

    name: str
    terms: str
    held_out_pairs: int
    reserve: int
    labels: list[str]
    phrases: PhraseSettings
    lm_general: NgramSettings
    lm_target: NgramSettings
    lexicon: LexiconSettings
    nnglm: GlobalLexiconSettings
    nnjm: JointSettings
    synthetic: SyntheticSettings
    tagger: TaggerSettings
    search: SearchSettings
    mert: MertSettings
    judge: JudgeSettings
    thresholds: dict[Sensitivity, float]
    weights: dict[str, float]
    tuning_labels: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_names(self.search.sources, self.weights)

    def check_corpora(self, corpora: Sequence[Corpus]) -> None:
        """Raises TrainingError for a setting that names a corpus which is not there."""
        tuning = {corpus.name for corpus in corpora if corpus.role == "tune"}
        pairs = {corpus.name for corpus in for_training(corpora, *PAIR_KINDS)}
        pairs.update(map(round_name, self.labels))
        tuning.update(map(round_name, self.tuning_labels))
        phases = *self.tagger.teacher_phases, *self.tagger.phases, *self.tagger.continued_phases
        for setting, names, kind, known in (
            ("mert.corpora", self.mert.corpora, "tune corpus", tuning),
            ("mert.importance", self.mert.importance, "tune corpus", tuning),
            ("passes_of", [n for p in phases for n in p.passes_of], "corpus of pairs", pairs),
        ):
            if absent := set(names) - known:
                raise TrainingError(
                    f"The profile's {setting} needs a {kind} named {min(absent)}, but the data has "
                    f"{', '.join(sorted(known)) or 'none'}."
                )

    def lacking(self, groups: Iterable[str]) -> "Profile":
        weights, sources = self.weights, self.search.sources
        for group in groups:
            if group not in FEATURE_GROUPS:
                raise ValueError(f"without takes {', '.join(FEATURE_GROUPS)}, and not {group!r}")
            features, dropped = FEATURE_GROUPS[group]
            weights = {name: w for name, w in weights.items() if not name.startswith(features)}
            sources = [source for source in sources if source not in dropped]
        return replace(self, weights=weights, search=replace(self.search, sources=sources))


def read_profile(name: str) -> Profile:
    """A built-in profile or a file. What it leaves out comes from `default`; weights as a whole."""
    path = _FOLDER / f"{name}.toml" if name in BUILT_IN else Path(name)
    if not path.is_file():
        raise TrainingError(f"{name} is neither a file nor one of {', '.join(BUILT_IN)}")
    settings = tomllib.loads((_FOLDER / "default.toml").read_text(encoding="utf-8"))
    try:
        for key, value in tomllib.loads(path.read_text(encoding="utf-8-sig")).items():
            merge = key != "weights" and isinstance(settings.get(key), dict)
            settings[key] = settings[key] | value if merge else value
        converter = cattrs.Converter(forbid_extra_keys=True)
        without = converter.structure(settings.pop("without", []), list[str])
        return converter.structure({"name": path.stem} | settings, Profile).lacking(without)
    except cattrs.BaseValidationError as error:
        causes = cattrs.transform_error(error, "profile", lambda cause, _: str(cause))
        raise TrainingError(f"{path}: {'; '.join(causes)}") from error
    except (ValueError, TypeError) as error:
        raise TrainingError(f"{path}: {error}") from error
