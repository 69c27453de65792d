"""Puts a bundle's models together as candidate sources, features and a decoder."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from engine.bundle.manifest import LANGUAGE_MODELS, LEXICON, NETWORKS, PHRASE_TABLE, SearchSettings
from engine.candidates.collector import OptionCollector
from engine.candidates.options import Chart, Source
from engine.candidates.phrase_table import PhraseTable
from engine.candidates.phrases import Insertions, Phrases
from engine.candidates.spelling import Spelling
from engine.candidates.swaps import Swaps
from engine.candidates.tagged import Tagged
from engine.candidates.words import ArticleSound, Capitals, Inflection, Repetition
from engine.devices import Device, NumpyDevice
from engine.features.counts import EditCounts, Penalties, SourceScores
from engine.features.language_model import LanguageModel
from engine.features.networks import GlobalLexicon, Joint
from engine.features.ngram import NgramModel
from engine.features.nnglm import GlobalLexiconModel
from engine.features.nnjm import JointModel
from engine.features.protocols import ContextFeature, OptionFeature
from engine.features.tagger import TagScores
from engine.lexicon.entries import Lexicon
from engine.search.decoder import Beam, Decoder
from engine.search.lattice import Lattice
from engine.tagger.model import Tagging, TagOdds
from engine.tagger.older import load_tagger
from engine.text.alignment import TokenEdit
from engine.text.casing import Word, edited_words
from engine.text.sentences import Sentence

_SOURCES = Phrases, Spelling, Inflection, Capitals, ArticleSound, Repetition, Swaps, Insertions


def check_names(sources: Iterable[str], weights: Collection[str]) -> None:
    """Raises ValueError for an unknown source, or a weight that has no feature."""
    scores = {source.name: source.score_names for source in _SOURCES}
    features = {*Penalties.names, *EditCounts.names, *LANGUAGE_MODELS, *NETWORKS}
    if "tagger" in weights:
        features.update(TagScores.names, Tagged.score_names)
    for source in sources:
        if source not in scores:
            raise ValueError(f"there is no candidate source {source!r}")
        features.update(scores[source])
    for name in weights:
        if name not in features:
            raise ValueError(f"the weight {name!r} belongs to no feature or listed source")


class System:
    """A network is used if it has a weight. Raises KeyError if a file that is needed is absent.

    `tagger` stands in for the bundle's own.
    """

    def __init__(
        self,
        files: Mapping[str, Path],
        search: SearchSettings,
        weights: Mapping[str, float],
        device: Device | None = None,
        tagger: Tagging | None = None,
    ) -> None:
        device, self._search = device or NumpyDevice(), search
        self.lexicon = lexicon = Lexicon(files[LEXICON])
        table = PhraseTable(files[PHRASE_TABLE])
        ngrams = {feature: NgramModel(files[name]) for feature, name in LANGUAGE_MODELS.items()}
        available: list[Source] = [
            Phrases(table),
            spelling := Spelling(lexicon),
            Inflection(lexicon),
            Capitals(lexicon),
            ArticleSound(lexicon),
            Repetition(),
            Swaps(search.distortion_limit),
            Insertions(table),
        ]
        sources = [source for source in available if source.name in search.sources]
        self._tagger = None
        if "tagger" in weights:
            self._tagger = tagger or load_tagger(files, lexicon, device)
            sources.append(Tagged(lexicon, spelling))
        self.general_ngrams = ngrams["lm_general"]
        self.collector = OptionCollector(sources, lexicon, self.general_ngrams)

        scores = SourceScores(name for source in sources for name in source.score_names)
        local: list[OptionFeature] = [scores, Penalties(lexicon), EditCounts(lexicon)]
        contextual: list[ContextFeature] = [LanguageModel(*each) for each in ngrams.items()]
        if self._tagger:
            local.append(TagScores())
        if "nnglm" in weights:
            local.append(GlobalLexicon(GlobalLexiconModel(files[NETWORKS["nnglm"]], device)))
        if "nnjm" in weights:
            contextual.append(Joint(JointModel(files[NETWORKS["nnjm"]], device)))
        beam = Beam(search.beam_size, search.beam_threshold)
        self.decoder = Decoder(local, contextual, weights, beam)

    def tag(
        self, sentences: Sequence[Sentence], threshold: float = 0.0
    ) -> Sequence[TagOdds | None]:
        """The tagger stops early where it expects no edit to reach the `threshold`."""
        if not self._tagger:
            return [None] * len(sentences)
        return self._tagger.odds(
            sentences, self._floors(sentences, threshold * self._search.exit_floor)
        )

    def propose(
        self, sentences: Sequence[Sentence], odds: Sequence[TagOdds | None], threshold: float = 0.0
    ) -> list[Chart]:
        """A sentence gets no edits if the tagger expects none to reach the `threshold`."""
        floors = self._floors(sentences, threshold * self._search.search_floor)
        return [self.collector.chart(*each) for each in zip(sentences, odds, floors, strict=True)]

    def _floors(self, sentences: Sequence[Sentence], floor: float) -> list[float]:
        """The judge can be sure of a listed misspelling that the tagger hardly doubts."""
        return [
            0.0
            if any(self.lexicon.entry(t.key).correction for t in each.tokens if not t.protected)
            else floor
            for each in sentences
        ]

    def decode(self, sentences: Sequence[Sentence]) -> list[Lattice]:
        """The steps before the judge, with no floors: for n-best lists, and so for MERT."""
        return self.decoder.decode(self.propose(sentences, self.tag(sentences)))

    def words(self, sentence: Sentence, edits: Sequence[TokenEdit]) -> list[Word]:
        return edited_words(sentence, edits, self.lexicon)
