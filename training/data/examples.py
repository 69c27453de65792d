"""A sentence with its references, in the tokens that metrics compare."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgpack

from engine import Register, apply_edits
from engine.text.alignment import DELETE, INSERT, KEEP, align, steps_of
from engine.text.casing import Word, tokenised_words
from engine.text.rendering import character_edits
from engine.text.sentences import Sentence
from engine.text.tokens import pretokenised, token_texts, tokenise
from training.data.corpora import Corpus
from training.data.labels import Labels, Verdict
from training.data.readers import Pair
from training.evaluation.maxmatch import Annotation, GoldEdit, sentence_counts

_EXAMPLES = "examples.msgpack"
_BATCH = 100
Tokens = Sequence[str]


class Example(NamedTuple):
    """`clean` marks edited text, which has no reference but itself.

    `labels` is there for a completely labelled sentence. Its optional edits make a last reference.
    """

    corpus: str
    clean: bool
    text: str
    tokenized: bool
    source: Tokens
    references: Sequence[Tokens]
    annotations: Sequence[Annotation]
    register: Register = Register.PROSE
    labels: Labels | None = None

    def sentence(self) -> Sentence:
        if self.tokenized:
            return Sentence.of(pretokenised(self.text), register=self.register)
        return Sentence.of(tokenise(self.text), text=self.text, register=self.register)

    def output(self, sentence: Sentence, words: Sequence[Word]) -> Tokens:
        """The decoder's words, split as `source` is."""
        return tokenised_words(sentence, words) if self.tokenized else [w.text for w in words]

    def verdict(self, sentence: Sentence, words: Sequence[Word]) -> Verdict:
        """Without `labels`, the words are right if they change only what one annotator does."""
        if self.labels:
            edits = character_edits(self.text, sentence.tokens, words)
            return self.labels.verdict(self.text, apply_edits(self.text, edits))
        counts = sentence_counts(self.source, self.output(sentence, words), self.annotations)
        right = any(0 < each.correct == each.proposed for each in counts)
        return Verdict.RIGHT if right else Verdict.WRONG


def example_of(corpus: Corpus, pair: Pair) -> Example:
    split = str.split if corpus.tokenized else token_texts
    source = split(pair.source)
    references = [split(target) for target in (*pair.targets, *filter(None, [pair.optional]))]
    annotations = pair.annotations or [_annotation(source, target) for target in references]
    clean = corpus.kind == "text"
    labelled = corpus.complete and not corpus.tokenized
    labels = Labels(pair.targets[0], pair.optional, pair.alternatives) if labelled else None
    return Example(
        corpus.name,
        clean,
        pair.source,
        corpus.tokenized,
        source,
        references,
        annotations,
        pair.register,
        labels,
    )


def _annotation(source: Tokens, target: Tokens) -> Annotation:
    """Each run of changed words is one edit."""
    edits = []
    for kept, steps in groupby(steps_of(align(source, target)), lambda step: step[0] == KEEP):
        run = list(steps)
        (_, start, first), (step, end, last) = run[0], run[-1]
        if not kept:
            words = tuple(target[first : last + (step != DELETE)])
            edits.append(GoldEdit(start, end + (step != INSERT), (words,)))
    return edits


def batches(examples: Sequence[Example]) -> list[list[tuple[int, Example]]]:
    """Numbered examples, in portions for worker processes."""
    numbered = list(enumerate(examples))
    return [numbered[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]


def write_examples(folder: Path, examples: Iterable[Example]) -> None:
    (folder / _EXAMPLES).write_bytes(msgpack.packb(list(examples)))


def read_examples(folder: Path) -> list[Example]:
    rows = msgpack.unpackb((folder / _EXAMPLES).read_bytes(), use_list=False)
    return [
        Example._make(
            [
                *fields,
                [[GoldEdit(*edit) for edit in gold] for gold in annotations],
                Register(register),
                labels and Labels(*labels),
            ]
        )
        for *fields, annotations, register, labels in rows
    ]
