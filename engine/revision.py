"""Reads a corrected sentence again, since the tagger judges each token as if the others stayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.candidates.options import Chart
from engine.judge.proposals import Proposal, gap, in_order, merged
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit
from engine.text.casing import Word
from engine.text.sentences import Sentence
from engine.text.spans import Span
from engine.text.tokens import Token, key_of

# With lower log odds in the sentence as written, an edit is called for only by another one.
_STANDS_ALONE = -1.5
_MOST_READINGS = 3


def revised(
    sentences: Sequence[Sentence],
    read: Callable[[Sequence[Sentence]], tuple[list[Chart], list[list[Proposal]]]],
    words_of: Callable[[Sentence, Sequence[TokenEdit]], list[Word]],
) -> list[list[Proposal]]:
    """What `read` finds in each sentence, and then in what that makes of it."""
    charts, found = read(sentences)
    changed = {i: chart.odds for i, chart in enumerate(charts) if chart.odds and found[i]}
    for _ in range(_MOST_READINGS - 1):
        if not changed:
            break
        edits = {i: [edit for proposal in found[i] for edit in proposal.edits] for i in changed}
        revisions = {
            i: Revision.of(sentences[i], e, words_of(sentences[i], e)) for i, e in edits.items()
        }
        _, again = read([revision.sentence for revision in revisions.values()])
        for (i, revision), proposals in zip(revisions.items(), again, strict=True):
            placed = [p for p in map(revision.as_written, proposals) if p]
            for proposal in placed:
                found[i] = including(found[i], proposal, changed[i])
            if not placed:
                del changed[i]
    return found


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
            for text, i, _ in words
        ]
        origins = [word.origin for word in words]
        sentence = Sentence.of(tokens, register=written.register)
        names = sentence.names | {place for place, i in enumerate(origins) if i in written.names}
        return cls(replace(sentence, names=names), origins)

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
    nearest, *others = sorted(earlier, key=partial(gap, later))
    if gap(nearest, later) > 0 and all(step > _STANDS_ALONE for step, _ in odds.of(later.edits)):
        return in_order([*earlier, later])
    later, apart = merged(nearest, later), []
    for other in others:
        if gap(other, later) < 0:
            later = merged(other, later)
        else:
            apart.append(other)
    return in_order([*apart, later])
