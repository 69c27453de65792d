"""Profiles: TOML files that hold every setting of a training run."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import cattrs

from engine import Sensitivity
from engine.models.bundle import SearchSettings
from engine.system import check_names
from training.errors import TrainingError
from training.lexicon.entries import LexiconSettings
from training.neural.settings import GlobalLexiconSettings, JointSettings
from training.ngram.estimation import NgramSettings
from training.phrases.scoring import PhraseSettings
from training.tuning.mert import MertSettings

_FOLDER = Path(__file__).parent
BUILT_IN = sorted(path.stem for path in _FOLDER.glob("*.toml"))


@dataclass(frozen=True)
class Profile:
    """`weights` are where MERT starts. A feature that is not among them is not used."""

    name: str
    terms: str
    held_out_pairs: int
    phrases: PhraseSettings
    lm_general: NgramSettings
    lm_target: NgramSettings
    lexicon: LexiconSettings
    nnglm: GlobalLexiconSettings
    nnjm: JointSettings
    search: SearchSettings
    mert: MertSettings
    thresholds: dict[Sensitivity, float]
    weights: dict[str, float]

    def __post_init__(self) -> None:
        check_names(self.search.sources, self.weights)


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
        return converter.structure({"name": path.stem} | settings, Profile)
    except cattrs.BaseValidationError as error:
        causes = cattrs.transform_error(error, "profile", lambda cause, _: str(cause))
        raise TrainingError(f"{path}: {'; '.join(causes)}") from error
    except (ValueError, TypeError) as error:
        raise TrainingError(f"{path}: {error}") from error
