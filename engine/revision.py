"""A corrected sentence as the input of another decoding, and the way back from its corrections."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.presenting.suggestions import Proposal, merged
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit
from engine.text.casing import Word
from engine.text.sentences import Sentence
from engine.text.spans import Span
from engine.text.tokens import Token, key_of

# With lower log odds in the sentence as written, an edit is called for only by another one.
_STANDS_ALONE = -1.5


@dataclass(frozen=True)
class Revision:
    """`origins` has, for each token of `sentence`, its position as written, unless it is new."""

    sentence: Sentence
    origins: Sequence[int | None]

    @classmethod
    def of(cls, written: Sentence, edits: Sequence[TokenEdit], words: Sequence[Word]) -> "Revision":
        """What the edits wrote is protected, so no decoding undoes another."""
        changed = {edit.start for edit in edits if edit.start < edit.end}
        tokens = [
            Token(text, Span(-1, -1) if i is None else written.tokens[i].span, key_of(text), True)
            if i is None or i in changed
            else written.tokens[i]._replace(text=text)
            for text, i in words
        ]
        return cls(Sentence.of(tokens, register=written.register), [word.origin for word in words])

    def as_written(self, proposal: Proposal) -> Proposal | None:
        """The proposal for the sentence as written, if each of its edits has a place there."""

        def placed(edits: Sequence[TokenEdit]) -> tuple[TokenEdit, ...]:
            starts = ((self.origins[edit.start], edit) for edit in edits)
            return tuple(
                TokenEdit(i, i + e.end - e.start, e.words) for i, e in starts if i is not None
            )

        if len(edits := placed(proposal.edits)) < len(proposal.edits):
            return None
        return proposal._replace(edits=edits, alternatives=placed(proposal.alternatives))


def including(earlier: Sequence[Proposal], later: Proposal, odds: TagOdds) -> list[Proposal]:
    """In order. If `later` follows from an earlier proposal, the two become one."""

    def gap(other: Proposal) -> int:
        return max(
            other.edits[0].start - later.edits[-1].end, later.edits[0].start - other.edits[-1].end
        )

    nearest = min(earlier, key=gap)
    if gap(nearest) > 0 and all(step > _STANDS_ALONE for step, _ in odds.of(later.edits)):
        return sorted([*earlier, later], key=lambda proposal: proposal.edits[0][:2])
    for other in sorted(earlier, key=gap):
        if other is nearest or gap(other) < 0:
            later, earlier = merged(other, later), [p for p in earlier if p is not other]
    return sorted([*earlier, later], key=lambda proposal: proposal.edits[0][:2])
