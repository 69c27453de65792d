"""The data's part of the stage graph."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from training.data.corpora import PAIR_KINDS, Corpus, for_training
from training.labelling.stand_off import PAIRS, label_file, labelled_pairs, read_labels, round_name
from training.stages import Stages

_LABEL_LICENCE = "model-labelled; the sentences have the licences of their corpora"


@dataclass(frozen=True)
class Data:
    """`rounds` are the pairs that stand-off labels make of sentences in `corpora`."""

    corpora: Sequence[Corpus]
    rounds: Sequence[Corpus]
    held_out: Path

    @property
    def pairs(self) -> list[Corpus]:
        return [*for_training(self.corpora, *PAIR_KINDS), *self.rounds]

    def prepared_pairs(
        self, stages: Stages, stage: Callable[[Path, Corpus, Path, Sequence[Corpus]], None]
    ) -> dict[Corpus, Path]:
        """A sentence with complete labels loses its incomplete ones."""
        complete = [corpus for corpus in self.pairs if corpus.complete]
        work = [(c, self.held_out, [] if c.complete else complete) for c in self.pairs]
        return dict(zip(self.pairs, stages.run_each(stage, 2, work), strict=True))


def labelled_rounds(
    stages: Stages, names: Sequence[str], corpora: Sequence[Corpus], role: str = "train"
) -> list[Corpus]:
    """A round is left out if none of its sentences is in `corpora`."""
    rounds = []
    for name in names:
        path = label_file(name)
        named = {label.corpus for label in read_labels(path)}
        if homes := [corpus for corpus in corpora if corpus.name in named]:
            pairs = stages.run(labelled_pairs, 1, path, homes) / PAIRS
            if pairs.stat().st_size:
                rounds.append(
                    Corpus(
                        round_name(name),
                        "pairs",
                        pairs,
                        role=role,
                        complete=True,
                        licence=_LABEL_LICENCE,
                    )
                )
    return rounds
