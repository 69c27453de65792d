"""Puts a bundle's models together as candidate sources, features and a decoder."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from engine.candidates.collector import OptionCollector
from engine.candidates.fluency import Insertions, Swaps
from engine.candidates.options import Source
from engine.candidates.phrases import Phrases
from engine.candidates.spelling import Spelling
from engine.candidates.words import ArticleSound, Capitals, Inflection, Repetition
from engine.features.counts import EditCounts, Penalties, SourceScores
from engine.features.language_model import LanguageModel
from engine.models.bundle import LANGUAGE_MODELS, LEXICON, PHRASE_TABLE, SearchSettings
from engine.models.lexicon import Lexicon
from engine.models.ngram import NgramModel
from engine.models.phrase_table import PhraseTable
from engine.search.decoder import Decoder
from engine.search.lattice import Lattice
from engine.text.alignment import TokenEdit
from engine.text.casing import Word, edited_words
from engine.text.sentences import Sentence


class System:
    """Raises KeyError for a missing file, an unknown source, or a weight that has no feature."""

    def __init__(
        self, files: Mapping[str, Path], search: SearchSettings, weights: Mapping[str, float]
    ) -> None:
        self.lexicon = lexicon = Lexicon(files[LEXICON])
        table = PhraseTable(files[PHRASE_TABLE])
        models = {feature: NgramModel(files[name]) for feature, name in LANGUAGE_MODELS.items()}
        available: dict[str, Callable[[], Source]] = {
            "phrases": lambda: Phrases(table),
            "spelling": lambda: Spelling(lexicon),
            "inflection": lambda: Inflection(lexicon),
            "capitals": lambda: Capitals(lexicon),
            "article-sound": lambda: ArticleSound(lexicon),
            "repetition": Repetition,
            "swaps": lambda: Swaps(models["lm_general"], search.distortion_limit),
            "insertions": lambda: Insertions(models["lm_general"], table),
        }
        sources = [available[name]() for name in search.sources]
        self.collector = OptionCollector(sources, lexicon)
        scores = SourceScores(name for source in sources for name in source.score_names)
        self.decoder = Decoder(
            [scores, Penalties(lexicon), EditCounts(lexicon)],
            [LanguageModel(feature, model) for feature, model in models.items()],
            weights,
            search.beam_size,
            search.beam_threshold,
        )
        if unknown := weights.keys() - set(self.decoder.names):
            raise KeyError(min(unknown))

    def decode(self, sentence: Sentence) -> Lattice:
        return self.decoder.decode(sentence, self.collector.options(sentence))

    def words(self, sentence: Sentence, edits: Sequence[TokenEdit]) -> list[Word]:
        return edited_words(sentence, edits, self.lexicon.usual_form)
