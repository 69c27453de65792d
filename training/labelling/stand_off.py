"""Labels without their sentences, which stay in their corpora.

A file is JSON Lines. A row has a `corpus`, the `sentence`'s digest, its `register`, and `edits` and
`optional` edits as [start, end, text], counted in code points.
"""

import json
import lzma
import sys
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from engine import Edit, Register, Span, split_sentences
from training.data.corpora import Corpus
from training.data.readers import Pair, edited_pair, json_rows, read_pairs, read_text
from training.errors import TrainingError

PAIRS = "pairs.jsonl"
_ROUNDS = Path(__file__).parent / "rounds"


class Label(NamedTuple):
    corpus: str
    sentence: str
    register: Register
    edits: Sequence[Edit]
    optional: Sequence[Edit]

    def pair(self, text: str) -> Pair:
        return edited_pair(text, self.edits, self.optional, self.register)


def digest(text: str) -> str:
    """Of the exact text, since the offsets fit no other."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


def label_file(name: str) -> Path:
    """One of the project's rounds, or a file."""
    path = built_in if (built_in := _ROUNDS / f"{name}.jsonl.xz").is_file() else Path(name)
    if not path.is_file():
        raise TrainingError(f"{name} is neither a file of labels nor a round in {_ROUNDS}")
    return path


def round_name(name: str) -> str:
    return Path(name).name.partition(".")[0]


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    with (lzma.open if path.suffix == ".xz" else open)(path, "wt", encoding="utf-8") as file:
        for label in sorted(labels, key=lambda label: label[:2]):
            edits, optional = ([[*e.span, e.text] for e in group] for group in label[3:])
            row = label._asdict() | {"edits": edits, "optional": optional}
            file.write(json.dumps(row, ensure_ascii=False) + "\n")


def read_labels(path: Path) -> Iterator[Label]:
    for number, row in json_rows(path):
        try:
            edits, optional = (
                [Edit(Span(start, end), text) for start, end, text in row[kind]]
                for kind in ("edits", "optional")
            )
            yield Label(row["corpus"], row["sentence"], Register(row["register"]), edits, optional)
        except (KeyError, TypeError, ValueError) as error:
            raise TrainingError(f"{path}:{number}: not a label ({error!r})") from error


def sentences_of(corpus: Corpus) -> Iterator[str]:
    """Those that a label can name: a text's sentences, or the sources of pairs."""
    if corpus.kind != "text":
        return (pair.source for pair in read_pairs(corpus))
    return (span.of(line) for line in read_text(corpus) for span in split_sentences(line))


def labelled_pairs(output: Path, labels: Path, corpora: Sequence[Corpus]) -> None:
    """Joins labels to their sentences. One whose sentence is not in `corpora` is left out."""
    wanted = {(label.corpus, label.sentence): label for label in read_labels(labels)}
    total = len(wanted)
    with (output / PAIRS).open("w", encoding="utf-8") as file:
        for corpus in corpora:
            for text in sentences_of(corpus):
                if label := wanted.pop((corpus.name, digest(text)), None):
                    pair = label.pair(text)
                    row = {"source": text, "target": pair.targets[0], "optional": pair.optional}
                    row |= {"register": label.register, "corpus": corpus.name}
                    file.write(json.dumps(row, ensure_ascii=False) + "\n")
    print(f"{labels.name}: {total - len(wanted):,} of {total:,} sentences found", file=sys.stderr)
