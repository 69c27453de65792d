"""The way of a sentence: tag, propose, decode, judge, present. Every caller takes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.bundle.manifest import Manifest
from engine.candidates.dialects import foreign_spellings
from engine.candidates.options import Chart
from engine.candidates.spacing import misspaced_marks
from engine.devices import Device
from engine.judge.edit_types import categorise
from engine.judge.evidence import Evidence, evidence_for
from engine.judge.proposals import Proposal, beside
from engine.judge.scorer import Judge
from engine.revision import revised
from engine.search.corrections import Correction, corrections
from engine.suggestions import Dialect, Sensitivity
from engine.system import System, check_names
from engine.text.sentences import Sentence


def judge_of(manifest: Manifest) -> Judge:
    if not (manifest.judge or manifest.calibration):
        raise KeyError("judge")
    return Judge(manifest.judge) if manifest.judge else Judge.from_curves(manifest.calibration)


@dataclass(frozen=True)
class Pipeline:
    """Each step takes a batch, and gives a result for each sentence."""

    system: System
    judge: Judge
    thresholds: Mapping[Sensitivity, float]

    @classmethod
    def of(
        cls, manifest: Manifest, files: Mapping[str, Path], device: Device | None = None
    ) -> "Pipeline":
        """Raises KeyError for what the manifest lacks, and ValueError for an unknown name."""
        check_names(manifest.search.sources, manifest.weights)
        return cls(
            System(files, manifest.search, manifest.weights, device),
            judge_of(manifest),
            {level: manifest.thresholds[level] for level in Sensitivity},
        )

    def proposals(
        self, sentences: Sequence[Sentence], level: Sensitivity, dialect: Dialect | None = None
    ) -> list[list[Proposal]]:
        """What is to be presented, in order."""

        def read(batch: Sequence[Sentence]) -> tuple[list[Chart], list[list[Proposal]]]:
            charts, found = self.corrections(batch, level)
            return charts, [self._judged(*each, level) for each in zip(charts, found, strict=True)]

        found = revised(sentences, read, self.system.words)
        if dialect is None:
            return found
        foreign = (foreign_spellings(each, dialect, self.system.lexicon) for each in sentences)
        return list(map(beside, found, foreign))

    def corrections(
        self, sentences: Sequence[Sentence], level: Sensitivity
    ) -> tuple[list[Chart], list[list[Correction]]]:
        """All that the judge gets to see, with the charts that it came from."""
        # Higher floors than those of `balanced` would lose findings, and save little time.
        threshold = min(self.thresholds[level], self.thresholds[Sensitivity.BALANCED])
        odds = self.system.tag(sentences, threshold)
        charts = self.system.propose(sentences, odds, threshold)
        decoded = corrections(self.system.decoder, charts)
        respaced = ([Correction((edit,)) for edit in misspaced_marks(s)] for s in sentences)
        return charts, list(map(beside, decoded, respaced))

    def evidence(self, correction: Correction, chart: Chart) -> Evidence:
        return evidence_for(correction, chart, self.system.lexicon, self.system.general_ngrams)

    def _judged(
        self, chart: Chart, found: Sequence[Correction], level: Sensitivity
    ) -> list[Proposal]:
        proposals = []
        for correction in found:
            evidence = self.evidence(correction, chart)
            if (confidence := self.judge.confidence(evidence)) >= self.thresholds[level]:
                category = categorise(chart.sentence, correction.edits, self.system.lexicon)
                reasons = tuple(self.judge.contributions(evidence))
                proposals.append(
                    Proposal(
                        correction.edits, correction.alternatives, category, confidence, reasons
                    )
                )
        return proposals
