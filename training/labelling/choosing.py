"""Chooses the sentences whose labels would teach the tagger most."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine import Register
from engine.bundle.manifest import LEXICON, TAGGER
from engine.devices import device_named
from engine.lexicon.entries import Lexicon
from engine.tagger.model import Tagger
from engine.text.alignment import align, edits_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise
from training.data.corpora import Corpus
from training.data.readers import read_pairs
from training.labelling.batches import Question
from training.labelling.stand_off import sentences_of

_WORDS = range(3, 46)
_LONGEST = 300
_EXIT_FLOOR = 0.15
_BATCH = 128
# The tagger has little to learn where it doubts a word, and no other, at least this much.
_SURE = 0.9


class Candidate(NamedTuple):
    """`corrected` is the sentence under its old, incomplete labels, if it has any."""

    question: Question
    corrected: str = ""


def candidates(corpus: Corpus, registers: Mapping[str, Register]) -> Iterator[Candidate]:
    """A sentence that `registers` lacks is prose if it ends like prose, and else a fragment."""
    if corpus.kind == "text":
        rows = ((text, "") for text in sentences_of(corpus))
    else:
        rows = ((pair.source, pair.targets[0]) for pair in read_pairs(corpus))
    for text, corrected in rows:
        words = text.split()
        if len(words) in _WORDS and len(text) <= _LONGEST and text == " ".join(words):
            finished = text.rstrip("\"')”’").endswith((".", "!", "?", ":"))
            register = registers.get(text, Register.PROSE if finished else Register.FRAGMENT)
            yield Candidate(Question(corpus.name, text, register), corrected)


@cache
def _tagger(bundle: Path, device: str) -> Tagger:
    files = {name: bundle / name for name in TAGGER}
    return Tagger(files, Lexicon(bundle / LEXICON), device_named(device))


def uncertainties(bundle: Path, device: str, some: Sequence[Candidate]) -> list[float]:
    """From 0 to 1: how unsure the bundle's tagger is, or how far it is from the old labels."""
    found = []
    for start in range(0, len(some), _BATCH):
        batch = some[start : start + _BATCH]
        sentences = [Sentence.of(tokenise(q.text), register=q.register) for q, _ in batch]
        all_odds = _tagger(bundle, device).odds(sentences, [_EXIT_FLOOR] * len(batch))
        for (_, corrected), odds in zip(batch, all_odds, strict=True):
            doubts = odds.doubts.clip(max=1)
            values = np.minimum(doubts, (1 - doubts) * _SURE / (1 - _SURE))
            target = [token.key for token in tokenise(corrected)] if corrected else odds.keys
            for first, last, _ in edits_of(align(odds.keys, target), target):
                near = slice(max(first - 1, 0), last + 1)
                values[near] = 1 - doubts[near].max()
            found.append(float(values.max()))
    return found
