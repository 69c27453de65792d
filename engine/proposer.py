"""Decodes sentences, and keeps the corrections that a sensitivity asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.bundle.manifest import Manifest
from engine.candidates.options import Chart
from engine.devices import Device
from engine.judge.confidence import confidence, evidence, least_confidence
from engine.judge.taste import is_taste
from engine.presenting.categories import categorise
from engine.presenting.suggestions import Proposal
from engine.revision import Revision, including
from engine.search.corrections import corrections
from engine.suggestions import Category, Sensitivity
from engine.system import System, check_names
from engine.text.sentences import Sentence

_MOST_DECODINGS = 3


@dataclass(frozen=True)
class Proposer:
    system: System
    curves: Mapping[Category, Sequence[float]]
    thresholds: Mapping[Sensitivity, float]

    @classmethod
    def of(
        cls, manifest: Manifest, files: Mapping[str, Path], device: Device | None = None
    ) -> "Proposer":
        """Raises KeyError for what the manifest lacks, and ValueError for an unknown name."""
        check_names(manifest.search.sources, manifest.weights)
        return cls(
            System(files, manifest.search, manifest.weights, device),
            {category: manifest.calibration[category] for category in Category},
            {level: manifest.thresholds[level] for level in Sensitivity},
        )

    def propose(self, sentences: Sequence[Sentence], level: Sensitivity) -> list[list[Proposal]]:
        """For each sentence, in order.

        The tagger judges each token as if the others stayed, so a changed sentence is read again.
        """
        # Higher floors than those of `balanced` would lose findings, and save little time.
        threshold = min(self.thresholds[level], self.thresholds[Sensitivity.BALANCED])
        charts = self.system.charts(sentences, threshold)
        found = self._decode(charts, level)
        changed = {i: odds for i, (_, _, odds) in enumerate(charts) if odds and found[i]}
        for _ in range(_MOST_DECODINGS - 1):
            revisions = {i: self._revision(sentences[i], found[i]) for i in changed}
            revised = [revision.sentence for revision in revisions.values()]
            again = self._decode(self.system.charts(revised, threshold), level)
            for (i, revision), proposals in zip(revisions.items(), again, strict=True):
                placed = [p for p in map(revision.as_written, proposals) if p]
                for proposal in placed:
                    found[i] = including(found[i], proposal, changed[i])
                if not placed:
                    del changed[i]
        return found

    def _revision(self, sentence: Sentence, proposals: Sequence[Proposal]) -> Revision:
        edits = [edit for proposal in proposals for edit in proposal.edits]
        return Revision.of(sentence, edits, self.system.words(sentence, edits))

    def _decode(self, charts: Sequence[Chart], level: Sensitivity) -> list[list[Proposal]]:
        """A chart that offers no edit is not searched."""
        found: list[list[Proposal]] = [[] for _ in charts]
        open_charts = {i: c for i, c in enumerate(charts) if len(c.options) > len(c.sentence)}
        lattices = self.system.decoder.decode(list(open_charts.values())) if open_charts else []
        for i, lattice in zip(open_charts, lattices, strict=True):
            sentence = lattice.chart.sentence
            for correction in corrections(self.system.decoder, lattice):
                edits, _, others = correction
                category = categorise(sentence, edits, self.system.lexicon)
                inputs = evidence(correction, lattice.chart, self.system.lexicon)
                least = least_confidence(correction, lattice.chart, self.system.lexicon)
                chance = max(least, confidence(self.curves[category], inputs))
                wanted = level == Sensitivity.EAGER or not is_taste(sentence, edits)
                if wanted and chance >= self.thresholds[level]:
                    found[i].append(Proposal(edits, others, category, chance))
        return found
