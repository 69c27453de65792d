"""A bundle that training continues from, or takes a model of."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from engine import Sensitivity
from engine.bundle.manifest import Manifest, ModelError, open_bundle
from engine.bundle.records import merge_records
from training.errors import TrainingError
from training.profiles import Profile
from training.stages import Stages

# How the networks, MERT and the judge progressed, for the evaluation report.
RECORDS = "training.json"


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest
    files: Mapping[str, Path]

    @classmethod
    def at(cls, folder: Path) -> "Bundle":
        try:
            return cls(folder, *open_bundle(folder))
        except ModelError as error:
            raise TrainingError(str(error)) from error

    def part(self, *names: str) -> dict[str, Path]:
        if absent := [name for name in names if name not in self.files]:
            raise TrainingError(f"{self.folder} has no {absent[0]}. Give another bundle.")
        return {name: self.files[name] for name in names}

    def records(self) -> dict[str, object]:
        path = self.folder / RECORDS
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}

    def continued_by(self, profile: Profile) -> Profile:
        """The bundle says which features there are, and the profile only how to train them."""
        search, weights = self.manifest.search, self.manifest.weights
        thresholds = {Sensitivity(level): x for level, x in self.manifest.thresholds.items()}
        return replace(profile, search=search, weights=weights, thresholds=thresholds)

    def extended(self, stages: Stages, new: Path) -> Path:
        """The bundle's lexicon or phrase table, with the entries that only `new` has."""
        return stages.run(extended_records, 1, self.files[new.name], new) / new.name


def extended_records(output: Path, old: Path, new: Path) -> None:
    merge_records(output / new.name, old, new)
