"""The tagger's part of the stage graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.bundle.manifest import TAGGER, ModelError, open_bundle
from training.data.cased import cased_pairs, cased_text
from training.data.corpora import PAIR_KINDS, Corpus, for_training
from training.errors import TrainingError
from training.stages import Placement, Stages, read_record
from training.synthetic.corruption import SyntheticSettings, synthetic_errors
from training.tagger.pools import Coding, tagged_pool
from training.tagger.settings import Phase, Pool, TaggerSettings
from training.tagger.vocabularies import subword_vocabulary, tag_vocabulary

# The pairs are few, and their sources are the only text with real errors in number.
_NOISY_PAIR_COPIES = 3


@dataclass(frozen=True)
class BundledTagger:
    """`record` has each phase's figures. `credit` is for the model card."""

    files: dict[str, Path]
    record: dict[str, object]
    credit: str


@dataclass(frozen=True)
class _Data:
    """`pools` has the parts of each. The pairs have one for each corpus, under its name."""

    pools: Mapping[Pool, Mapping[str, Path]]
    coding: Coding

    def passes(self, phase: Phase) -> list[tuple[Path, float]]:
        return [
            (part, phase.passes_of.get(name, times))
            for pool, times in phase.passes.items()
            for name, part in self.pools[pool].items()
        ]


def _data(
    stages: Stages,
    settings: TaggerSettings,
    noise: SyntheticSettings,
    corpora: Sequence[Corpus],
    held_out: Path,
    lexicon: Path,
) -> _Data:
    real = {
        c.name: stages.run(cased_pairs, 1, c, held_out) for c in for_training(corpora, *PAIR_KINDS)
    }
    pairs = list(real.values())
    edited: list[Path] = []
    unedited: list[Path] = []
    for corpus in for_training(corpora, "text"):
        words = settings.words_of.get(corpus.name, settings.words)
        sample = stages.run(cased_text, 1, corpus, held_out, words, noise.seed)
        (edited if corpus.edited else unedited).append(sample)
    text = [*edited, *unedited, *pairs]
    subwords = stages.run(subword_vocabulary, 1, settings.encoder, text, settings.subwords)

    errors = pairs, for_training(corpora, "misspellings"), lexicon
    synthetic = stages.run(synthetic_errors, 2, edited, *errors, noise)
    tags = stages.run(tag_vocabulary, 1, pairs, synthetic, lexicon, settings.tags)
    sentences: dict[Pool, list[Path]] = {"synthetic": [synthetic], "clean": edited}
    if settings.distils:
        faulty, other = unedited + pairs * _NOISY_PAIR_COPIES, replace(noise, seed=noise.seed + 1)
        sentences["noisy"] = [stages.run(synthetic_errors, 2, faulty, *errors, other)]
    coding = Coding(subwords, tags, lexicon)
    pools: dict[Pool, dict[str, Path]] = {
        pool: {"": stages.run(tagged_pool, 1, folders, coding, False)}
        for pool, folders in sentences.items()
    }
    pools["pairs"] = {n: stages.run(tagged_pool, 1, [f], coding, True) for n, f in real.items()}
    return _Data(pools, coding)


def _phases(
    stages: Stages, settings: TaggerSettings, data: _Data, held_out: Path, on: Placement
) -> dict[str, Path]:
    """The output of each phase by a name for reports. The last is the finished tagger."""
    from training.tagger.fine_tuning import fine_tune

    def chain(start: Path | str, phases: Sequence[Phase], teacher: Path | None) -> list[Path]:
        outputs = []
        for phase in phases:
            guide = teacher if phase.labels == "teacher" else None
            mix = data.passes(phase)
            start = stages.run(fine_tune, 2, start, guide, mix, data.coding, held_out, phase, on)
            outputs.append(start)
        return outputs

    teacher = chain(settings.teacher, settings.teacher_phases, None) if settings.distils else []
    student = chain(settings.encoder, settings.phases, teacher[-1] if teacher else None)
    return {
        f"{name}, phase {number}": output
        for name, outputs in (("teacher", teacher), ("tagger", student))
        for number, output in enumerate(outputs, 1)
    }


def trained_tagger(
    stages: Stages,
    settings: TaggerSettings,
    noise: SyntheticSettings,
    corpora: Sequence[Corpus],
    held_out: Path,
    lexicon: Path,
    on: Placement,
) -> BundledTagger:
    from training.tagger.export import export_tagger

    data = _data(stages, settings, noise, corpora, held_out, lexicon)
    phases = _phases(stages, settings, data, held_out, on)
    *_, last = phases.values()
    exported = stages.run(export_tagger, 2, last, data.coding, list(data.pools["pairs"].values()))
    record = {name: read_record(output) for name, output in phases.items()}
    return BundledTagger({name: exported / name for name in TAGGER}, record, settings.credit)


def borrowed_tagger(bundle: Path) -> BundledTagger:
    try:
        manifest, files = open_bundle(bundle)
    except ModelError as error:
        raise TrainingError(str(error)) from error
    if not files.keys() >= set(TAGGER):
        raise TrainingError(f"{bundle} has no tagger. Give another bundle, or --without tagger.")
    credit = f"The tagger is that of the model `{manifest.name}`, whose credits and terms apply."
    return BundledTagger({name: files[name] for name in TAGGER}, {}, credit)
