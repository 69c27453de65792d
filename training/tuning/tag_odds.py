"""The tagger's odds for the tuning sentences, computed once for all the decodings of MERT."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.bundle.manifest import LEXICON
from engine.devices import NumpyDevice
from engine.lexicon.entries import Lexicon
from engine.tagger.model import Tagging, TagOdds, read_vocabulary
from engine.tagger.older import load_tagger
from engine.text.sentences import Sentence
from training.data.examples import Example, batches, read_examples
from training.workers import worker_pool

_TABLE, _STARTS = "odds.npy", "starts.msgpack"


def _text(sentence: Sentence) -> str:
    return " ".join([sentence.register, *(token.text for token in sentence.tokens)])


@cache
def _tagger(lexicon: Path, **files: Path) -> Tagging:
    return load_tagger(files, Lexicon(lexicon), NumpyDevice())


def _read(
    files: Mapping[str, Path], lexicon: Path, batch: Sequence[tuple[int, Example]]
) -> list[NDArray[np.float16]]:
    tagger = _tagger(lexicon, **files)
    return [odds.table.astype(np.float16) for odds in tagger.odds([e.sentence() for _, e in batch])]


def tag_odds(output: Path, held_out: Path, files: Mapping[str, Path], lexicon: Path) -> None:
    examples = read_examples(held_out)
    work = batches(examples)
    with worker_pool() as workers:
        done = tqdm(
            workers.map(partial(_read, files, lexicon), work), "tagging", len(work), disable=None
        )
        tables = [table for batch in done for table in batch]
    np.save(output / _TABLE, np.concatenate(tables))
    starts = np.cumsum([0, *map(len, tables)]).tolist()
    texts = (_text(example.sentence()) for example in examples)
    (output / _STARTS).write_bytes(msgpack.packb(dict(zip(texts, starts, strict=False))))


class StoredOdds:
    """Stands in for the tagger, for the tuning sentences only."""

    def __init__(self, folder: Path, files: Mapping[str, Path]) -> None:
        self._table = np.load(folder / _TABLE, mmap_mode="r")
        self._starts = msgpack.unpackb((folder / _STARTS).read_bytes())
        self._tags, _ = read_vocabulary(files, Lexicon(files[LEXICON]))

    def odds(self, sentences: Sequence[Sentence], floors: Sequence[float] = ()) -> list[TagOdds]:
        tables = (self._table[self._starts[_text(s)] :][: len(s)] for s in sentences)
        return [
            TagOdds(sentence.keys, np.array(table, np.float32), self._tags)
            for sentence, table in zip(sentences, tables, strict=True)
        ]
