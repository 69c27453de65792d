"""The tagger's settings. Reading a profile must not need torch, so they live apart."""

from dataclasses import dataclass, field
from typing import Literal

# synthetic: edited text with synthetic errors. clean: edited text as it is.
# labelled: the completely corrected pairs. pairs: the other real pairs.
# Nobody knows the right tags of these two. unedited: other text as it is. noisy: that text and the
# pairs' sources, with synthetic errors.
Pool = Literal["synthetic", "clean", "labelled", "pairs", "unedited", "noisy"]
# As an `encoder`: the tagger of the bundle that ships.
SHIPPED = "shipped"


@dataclass(frozen=True)
class Phase:
    """One run of fine-tuning, over a shuffled mix with so many `passes` over each pool.

    `labels` says what is learned. `given`: the corpora's tags. `completed`: those, and in the real
    pairs also the errors that the model, as it was before this phase, is sure were overlooked.
    `teacher`: the teacher's probabilities. `batch_size` counts subwords, over all ranks.

    A corpus of pairs that is named in `passes_of` gets that many passes instead. `overlooked` is
    the share of errors that the pairs' correctors are taken to have left in. Without
    `unchanged_pairs`, a pair that has no correction is left out. Of all sentences that need no
    edit, only `clean_share` are taken, so that a short phase meets more errors.

    The rate rises from nothing at first if the phase `warms_up`, and falls to nothing by its end if
    it `decays`. Without `embeddings` those are frozen, so that in a short phase rare subwords stay
    in step with the common ones.

    Beside a teacher, a completely known edit keeps `given_share` of its target. `exit_weight` is
    the weight of each exit's loss. `widths` first prunes the lowest layers to so many feed-forward
    units each, since every sentence pays for those layers.
    """

    passes: dict[Pool, float]
    labels: Literal["given", "completed", "teacher"]
    learning_rate: float
    batch_size: int
    dropout: float
    seed: int
    passes_of: dict[str, float] = field(default_factory=dict)
    overlooked: float = 0.0
    unchanged_pairs: bool = True
    clean_share: float = 1.0
    warms_up: bool = True
    decays: bool = True
    embeddings: bool = False
    given_share: float = 0.0
    exit_weight: float = 0.1
    widths: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not 0 <= self.overlooked < 1:
            raise ValueError("overlooked must be at least 0, and below 1")
        if self.overlooked and self.labels != "given":
            raise ValueError("overlooked is for given labels only")
        for pool in "noisy", "unedited":
            if pool in self.passes and self.labels != "teacher":
                raise ValueError(f"only a teacher can label the {pool} pool")


@dataclass(frozen=True)
class TagCounts:
    """How many of the commonest tags of each open kind there are."""

    suffixes: int
    replacements: int
    insertions: int


@dataclass(frozen=True)
class TaggerSettings:
    """`encoder` and `teacher` name RoBERTa models with one vocabulary, on the hub or in folders.

    The `encoder` may also be a bundle's folder, or "shipped". Training then begins with the weights
    and the subwords of that bundle's tagger, and chooses the tags anew.

    A text corpus gives at most `words` words, or as many as `words_of` has under its name.
    `credit` goes into the model card. Each of `exit_cautions` is added to an exit's log odds, from
    the first on, since the early ones are less sure.

    With `--start`, the `continued_phases` run instead of all others, and the teacher is the
    bundle's own tagger.
    """

    encoder: str
    phases: list[Phase]
    teacher: str
    teacher_phases: list[Phase]
    subwords: int
    tags: TagCounts
    words: int
    words_of: dict[str, int]
    credit: str
    exit_cautions: list[float]
    continued_phases: list[Phase]

    def __post_init__(self) -> None:
        if not self.phases:
            raise ValueError("the tagger needs at least one phase")
        if any(phase.labels == "teacher" for phase in self.teacher_phases):
            raise ValueError("the teacher has no teacher")
        if self.distils and not self.teacher_phases:
            raise ValueError("a phase learns from the teacher, which has no phases of its own")

    @property
    def distils(self) -> bool:
        return any(phase.labels == "teacher" for phase in self.phases)
