"""The synthetic errors stage."""

import gc
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from engine.lexicon.entries import Lexicon
from engine.text.tokens import cased_key, token_texts
from training.data.cased import Marked, read_marked, read_shard, shard_path, shards, write_shard
from training.data.corpora import Corpus
from training.data.readers import read_misspellings
from training.synthetic.constructions import carrier_sentences, is_rare
from training.synthetic.corrupter import Corrupter
from training.synthetic.opportunities import Sentence
from training.synthetic.registers import joined, restyled
from training.workers import worker_pool

_RARE_REPEATS = 2
# The chances, for each sentence of the text, of adding a carrier sentence and a joined pair.
_CARRIER_SHARE = 0.008
_JOINED_SHARE = 0.2


@dataclass(frozen=True)
class SyntheticSettings:
    """Each sentence is corrupted `copies` times, each time at one of the `intensities`.

    At an intensity of 0 it stays correct, and at 1 it gets about one error in twenty words.
    """

    copies: int
    intensities: tuple[float, ...]
    seed: int


def correct_sentences(
    text: Iterable[Marked], corrupter: Corrupter, draw: random.Random
) -> Iterator[Sentence]:
    """The text, with some carrier sentences and some of its neighbouring sentences joined."""
    carriers, previous = carrier_sentences(), None
    for line in text:
        yield (sentence := corrupter.tagged(line.words))
        if (
            previous
            and draw.random() < _JOINED_SHARE
            and (both := joined(previous, sentence, draw))
        ):
            yield corrupter.tagged(both)
        if draw.random() < _CARRIER_SHARE:
            yield corrupter.tagged([cased_key(word) for word in token_texts(draw.choice(carriers))])
        previous = sentence


@cache
def _corrupter(pairs: tuple[Path, ...], lists: tuple[Corpus, ...], lexicon: Path) -> Corrupter:
    listed = [(a.lower(), b.lower()) for corpus in lists for a, b in read_misspellings(corpus)]
    # The tables are millions of objects without cycles, which collection would visit for ever.
    gc.disable()
    return Corrupter(list(read_marked(pairs)), listed, Lexicon(lexicon))


def _corrupt_shard(
    output: Path,
    model: tuple[tuple[Path, ...], tuple[Corpus, ...], Path],
    settings: SyntheticSettings,
    number: int,
    shard: Path,
) -> None:
    corrupter, draw = _corrupter(*model), random.Random(f"{settings.seed} {number}")

    def sentences() -> Iterator[Marked]:
        for correct in correct_sentences(read_shard(shard), corrupter, draw):
            sentence, register = restyled(correct, draw)
            copies = settings.copies * (_RARE_REPEATS if is_rare(" ".join(sentence.words)) else 1)
            intensities = draw.choices(settings.intensities, k=copies)
            yield from corrupter.corrupt(sentence, register, intensities, draw)

    write_shard(shard_path(output, number), sentences())


def synthetic_errors(
    output: Path,
    text: Sequence[Path],
    pairs: Sequence[Path],
    misspellings: Sequence[Corpus],
    lexicon: Path,
    settings: SyntheticSettings,
) -> None:
    """Corrupts `text` with what `pairs` and `misspellings` show, and with the generators."""
    work, model = shards(text), (tuple(pairs), tuple(misspellings), lexicon)
    with worker_pool() as workers:
        done = workers.map(partial(_corrupt_shard, output, model, settings), range(len(work)), work)
        list(tqdm(done, "synthetic errors", len(work), disable=None))
