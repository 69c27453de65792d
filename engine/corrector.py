"""The engine's entry point."""

from collections.abc import Container, Mapping, Sequence
from itertools import islice
from pathlib import Path
from types import MappingProxyType

from engine.bundle.manifest import DEFAULT_BUNDLE, MANIFEST, damaged, open_bundle
from engine.candidates.dialects import rival_spellings
from engine.devices import device_named
from engine.judge.proposals import Proposal
from engine.lexicon.jargon import Recurrence
from engine.pipeline import Pipeline
from engine.presenting.suggestions import suggestions
from engine.search.lattice import distinct_paths
from engine.suggestions import Dialect, Hypothesis, Passage, Register, Sensitivity, Suggestion
from engine.text.casing import tokenised_words
from engine.text.rendering import character_edits
from engine.text.sentences import Sentence, split_sentences
from engine.text.spans import apply_edits
from engine.text.tokens import Token, key_of, pretokenised, tokenise

# Longer sentences are searched in pieces, which keeps time linear and memory bounded.
_LONGEST_PIECE = 250
# Sentences whose networks run in one pass.
_BATCH = 32


class Corrector:
    """Finds and corrects errors in plain English text, in which backticks mark code.

    `model` is a bundle's folder; the default is the one that ships with the package. Raises
    ModelError if it cannot be used.
    """

    def __init__(self, model: Path | str | None = None, device: str = "cpu") -> None:
        arithmetic = device_named(device)
        self.path = DEFAULT_BUNDLE if model is None else Path(model)
        self.device = device
        manifest, files = open_bundle(self.path)
        try:
            self._pipeline = Pipeline.of(manifest, files, arithmetic)
        except KeyError as error:
            raise damaged(self.path / MANIFEST, f"it lacks {error.args[0]}") from error
        except ValueError as error:
            raise damaged(self.path / MANIFEST, str(error)) from error
        self._system = self._pipeline.system
        self._recurrence = Recurrence(self._system.lexicon)
        self.weights: Mapping[str, float] = MappingProxyType(manifest.weights)
        megabytes = sum(file["size"] for file in manifest.files.values()) / 1e6
        self.description = f"{manifest.name}, {len(self.weights)} features, {megabytes:.1f} MB"

    def check(
        self,
        text: str,
        *,
        sensitivity: Sensitivity | str = Sensitivity.BALANCED,
        dictionary: Container[str] = (),
        dialect: Dialect | str | None = None,
        fragment: bool = False,
    ) -> list[Suggestion]:
        """Suggestions in order of position.

        A word is left alone if it or its lower case is in `dictionary`. With no `dialect`, every
        dialect's spelling is right. A `fragment`, such as a heading, needs no initial capital and
        no article. One of `unfamiliar_words` that recurs in `text` is left alone too.
        """
        passage = Passage(text, Register.FRAGMENT if fragment else Register.PROSE, dictionary)
        return self.check_passages([passage], sensitivity=sensitivity, dialect=dialect)[0]

    def check_passages(
        self,
        passages: Sequence[Passage],
        *,
        sensitivity: Sensitivity | str = Sensitivity.BALANCED,
        dialect: Dialect | str | None = None,
    ) -> list[list[Suggestion]]:
        """What `check` gives for each passage. Their sentences share batches, which is faster."""
        pieces = (
            (number, span, sentence)
            for number, passage in enumerate(passages)
            for words in [self._recurrence.extended(passage.dictionary, passage.text)]
            for span in split_sentences(passage.text)
            for sentence in _pieces(
                tokenise(span.of(passage.text)), words, passage.register, span.of(passage.text)
            )
        )
        found: list[list[Suggestion]] = [[] for _ in passages]
        while batch := list(islice(pieces, _BATCH)):
            proposed = self._proposals([sentence for *_, sentence in batch], sensitivity, dialect)
            for (number, span, sentence), proposals in zip(batch, proposed, strict=True):
                local = suggestions(sentence, proposals, self._system.words, self._system.lexicon)
                found[number] += [suggestion.shifted(span.start) for suggestion in local]
        return found

    def correct(
        self,
        text: str,
        *,
        sensitivity: Sensitivity | str = Sensitivity.BALANCED,
        dictionary: Container[str] = (),
        dialect: Dialect | str | None = None,
    ) -> str:
        """The text with the preferred fix of every suggestion."""
        found = self.check(text, sensitivity=sensitivity, dictionary=dictionary, dialect=dialect)
        return apply_edits(text, [edit for each in found for edit in each.fixes[0].edits])

    def correct_tokenized(
        self,
        line: str,
        *,
        sensitivity: Sensitivity | str = Sensitivity.BALANCED,
        dictionary: Container[str] = (),
        dialect: Dialect | str | None = None,
    ) -> str:
        """Corrects one sentence whose tokens are separated by spaces, in Penn Treebank style."""
        tokens = []
        for sentence in _pieces(pretokenised(line), dictionary, Register.PROSE):
            (proposals,) = self._proposals([sentence], sensitivity, dialect)
            edits = [edit for proposal in proposals for edit in proposal.edits]
            tokens += tokenised_words(sentence, self._system.words(sentence, edits))
        return " ".join(tokens)

    def n_best(self, sentence: str, n: int, *, tokenized: bool = False) -> list[Hypothesis]:
        """The decoder's `n` best distinct outputs for one sentence, whatever their confidence."""
        source = Sentence.of(pretokenised(sentence) if tokenized else tokenise(sentence))
        (lattice,) = self._system.decode([source])
        hypotheses = []
        for path in islice(distinct_paths(lattice), n):
            words = self._system.words(source, lattice.edits(path))
            if tokenized:
                text = " ".join(tokenised_words(source, words))
            else:
                text = apply_edits(sentence, character_edits(sentence, source.tokens, words))
            values = zip(self._system.decoder.names, lattice.features(path).tolist(), strict=True)
            features = {name: value for name, value in values if name in self.weights}
            hypotheses.append(Hypothesis(text, features, sum(arc.score for arc in path)))
        return hypotheses

    def knows(self, word: str) -> bool:
        """Whether the word is in the model's English lexicon, in any case and dialect."""
        return self._system.lexicon.knows(key_of(word))

    def dialect_variants(self, word: str) -> list[str]:
        """The spellings that other dialects have in place of this one, in lower case."""
        return rival_spellings(key_of(word), self._system.lexicon)

    def unfamiliar_words(self, text: str) -> list[str]:
        """Each use, in lower case, of a word that is neither known nor a frequent misspelling.

        To check a document in parts, put those that recur in the whole into `dictionary`.
        """
        return self._recurrence.unfamiliar_words(text)

    def _proposals(
        self,
        sentences: Sequence[Sentence],
        sensitivity: Sensitivity | str,
        dialect: Dialect | str | None,
    ) -> list[list[Proposal]]:
        chosen = None if dialect is None else Dialect(dialect)
        return self._pipeline.proposals(sentences, Sensitivity(sensitivity), chosen)


def _pieces(
    tokens: Sequence[Token], dictionary: Container[str], register: Register, text: str = ""
) -> list[Sentence]:
    pieces = []
    for start in range(0, len(tokens), _LONGEST_PIECE):
        piece = list(tokens[start : start + _LONGEST_PIECE])
        # A word at a cut has context on one side only.
        if start:
            piece[0] = piece[0]._replace(protected=True)
        if start + _LONGEST_PIECE < len(tokens):
            piece[-1] = piece[-1]._replace(protected=True)
        pieces.append(Sentence.of(piece, text=text, dictionary=dictionary, register=register))
        register = Register.FRAGMENT
    return pieces
