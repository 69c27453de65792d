"""The tagger's part of the stage graph."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engine.bundle.manifest import DEFAULT_BUNDLE, MANIFEST, TAGGER
from training.data.cased import cased_pairs, cased_text
from training.data.corpora import for_training
from training.data.graph import Data
from training.stages import Placement, Stages, read_record
from training.start import Bundle
from training.synthetic.corruption import SyntheticSettings, synthetic_errors
from training.tagger.pools import Coding, tagged_pool
from training.tagger.settings import SHIPPED, Phase, Pool, TaggerSettings
from training.tagger.vocabularies import subword_vocabulary, tag_vocabulary


class Pools:
    """The sentences that phases mix. A pool is tagged when a phase first needs it.

    The `subwords` and the `tags` are chosen from the data unless they are given.
    """

    def __init__(
        self,
        stages: Stages,
        settings: TaggerSettings,
        noise: SyntheticSettings,
        data: Data,
        lexicon: Path,
        subwords: Path | None,
        tags: Path | None,
    ) -> None:
        self._stages, self._noise = stages, noise
        self._real = data.prepared_pairs(stages, cased_pairs)
        pairs, texts = list(self._real.values()), for_training(data.corpora, "text")
        work = [
            (c, data.held_out, settings.words_of.get(c.name, settings.words), noise.seed)
            for c in texts
        ]
        samples = dict(zip(texts, stages.run_each(cased_text, 2, work), strict=True))
        self._edited = [sample for corpus, sample in samples.items() if corpus.edited]
        self._unedited = [sample for corpus, sample in samples.items() if not corpus.edited]
        stages.passed("cased_text")

        self._errors = pairs, for_training(data.corpora, "misspellings"), lexicon
        self._synthetic = stages.run(synthetic_errors, 3, self._edited, *self._errors, noise)
        if not subwords:
            text = [*self._edited, *self._unedited, *pairs]
            subwords = stages.run(subword_vocabulary, 2, settings.encoder, text, settings.subwords)
        if not tags:
            tags = stages.run(tag_vocabulary, 2, pairs, self._synthetic, lexicon, settings.tags)
        self.coding = Coding(subwords, tags, lexicon)
        stages.passed("synthetic_errors")

    def passes(self, phase: Phase) -> list[tuple[Path, float]]:
        return [
            (part, phase.passes_of.get(name, times))
            for pool, times in phase.passes.items()
            for name, part in self.parts(pool).items()
        ]

    def parts(self, pool: Pool) -> dict[str, Path]:
        """The pairs have a part for each corpus, under its name."""
        run = self._stages.run
        if pool in ("labelled", "pairs"):
            return {
                corpus.name: run(tagged_pool, 2, [folder], self.coding, not corpus.complete)
                for corpus, folder in self._real.items()
                if corpus.complete == (pool == "labelled")
            }
        if pool == "noisy":
            faulty = [*self._unedited, *self._real.values()]
            noise = replace(self._noise, copies=1, seed=self._noise.seed + 1)
            sentences = [run(synthetic_errors, 3, faulty, *self._errors, noise)]
        else:
            sentences = {
                "synthetic": [self._synthetic],
                "clean": self._edited,
                "unedited": self._unedited,
            }[pool]
        return {"": run(tagged_pool, 2, sentences, self.coding, False)}


def _bundled_tagger(encoder: str) -> dict[str, Path] | None:
    """The tagger's files, if `encoder` names a bundle."""
    folder = DEFAULT_BUNDLE if encoder == SHIPPED else Path(encoder)
    return Bundle.at(folder).part(*TAGGER) if (folder / MANIFEST).is_file() else None


def trained_tagger(
    stages: Stages,
    settings: TaggerSettings,
    noise: SyntheticSettings,
    data: Data,
    lexicon: Path,
    start: Mapping[str, Path] | None,
    on: Placement,
) -> tuple[dict[str, Path], dict[str, object]]:
    """The tagger's files, and each phase's figures.

    `start` holds the files of a tagger to continue from, which is then the teacher too.
    """
    from training.tagger.export import export_tagger
    from training.tagger.fine_tuning import fine_tune
    from training.tagger.restoring import restore_tagger, retagged

    files = start or _bundled_tagger(settings.encoder)
    restored = stages.run(restore_tagger, 1, files) if files else None
    pools = Pools(stages, settings, noise, data, lexicon, restored, restored if start else None)
    record = {}

    def train(name: str, last: Path | str, phases: Sequence[Phase], teacher: Path | None) -> Path:
        for number, phase in enumerate(phases, 1):
            guide = teacher if phase.labels == "teacher" else None
            inputs = last, guide, pools.passes(phase), pools.coding, data.held_out, phase, on
            last = stages.run(fine_tune, 4, *inputs)
            record[f"{name}, phase {number}"] = read_record(last)
        return Path(last)

    if start:
        teacher, phases = restored, settings.continued_phases
    else:
        lessons, phases = settings.teacher_phases, settings.phases
        teacher = train("teacher", settings.teacher, lessons, None) if settings.distils else None
        restored = restored and stages.run(retagged, 1, restored, pools.coding)
    stages.passed("teacher")
    student = train("tagger", restored or settings.encoder, phases, teacher)
    stages.passed("tagger")
    sample = [*pools.parts("labelled").values(), *pools.parts("pairs").values()]
    exported = stages.run(export_tagger, 4, student, pools.coding, sample, settings.exit_cautions)
    stages.passed("export_tagger")
    return {name: exported / name for name in TAGGER}, record
