"""The tagger's part of the stage graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from training.data.cased import cased_pairs, cased_text
from training.data.corpora import PAIR_KINDS, Corpus, for_training
from training.stages import Placement, Stages
from training.synthetic.corruption import SyntheticSettings, synthetic_errors
from training.tagger.pools import Coding, tagged_pool
from training.tagger.settings import Phase, Pool, TaggerSettings
from training.tagger.vocabularies import subword_vocabulary, tag_vocabulary

# The pairs are few, and their sources are the only text with real errors in number.
_NOISY_PAIR_COPIES = 3


@dataclass(frozen=True)
class TaggerData:
    pools: Mapping[Pool, Path]
    coding: Coding


def tagger_data(
    stages: Stages,
    settings: TaggerSettings,
    noise: SyntheticSettings,
    corpora: Sequence[Corpus],
    held_out: Path,
    lexicon: Path,
) -> TaggerData:
    pairs = [stages.run(cased_pairs, 1, c, held_out) for c in for_training(corpora, *PAIR_KINDS)]
    edited: list[Path] = []
    unedited: list[Path] = []
    for corpus in for_training(corpora, "text"):
        words = settings.words_of.get(corpus.name, settings.words)
        sample = stages.run(cased_text, 1, corpus, held_out, words, noise.seed)
        (edited if corpus.edited else unedited).append(sample)
    text = [*edited, *unedited, *pairs]
    subwords = stages.run(subword_vocabulary, 1, settings.encoder, text, settings.subwords)

    errors = pairs, for_training(corpora, "misspellings"), lexicon
    synthetic = stages.run(synthetic_errors, 1, edited, *errors, noise)
    tags = stages.run(tag_vocabulary, 1, pairs, synthetic, lexicon, settings.tags)
    sentences: dict[Pool, list[Path]] = {"synthetic": [synthetic], "clean": edited, "pairs": pairs}
    if settings.distils:
        faulty, other = unedited + pairs * _NOISY_PAIR_COPIES, replace(noise, seed=noise.seed + 1)
        sentences["noisy"] = [stages.run(synthetic_errors, 1, faulty, *errors, other)]
    coding = Coding(subwords, tags, lexicon)
    pools = {
        pool: stages.run(tagged_pool, 1, folders, coding, pool == "pairs")
        for pool, folders in sentences.items()
    }
    return TaggerData(pools, coding)


def trained_phases(
    stages: Stages, settings: TaggerSettings, data: TaggerData, held_out: Path, on: Placement
) -> dict[str, Path]:
    """The output of each phase by a name for reports. The last is the finished tagger."""
    from training.tagger.fine_tuning import fine_tune

    def chain(start: Path | str, phases: Sequence[Phase], teacher: Path | None) -> list[Path]:
        outputs = []
        for phase in phases:
            guide = teacher if phase.labels == "teacher" else None
            pools = {pool: data.pools[pool] for pool in phase.passes}
            start = stages.run(fine_tune, 1, start, guide, pools, data.coding, held_out, phase, on)
            outputs.append(start)
        return outputs

    teacher = chain(settings.teacher, settings.teacher_phases, None) if settings.distils else []
    student = chain(settings.encoder, settings.phases, teacher[-1] if teacher else None)
    return {
        f"{name}, phase {number}": output
        for name, outputs in (("teacher", teacher), ("tagger", student))
        for number, output in enumerate(outputs, 1)
    }
