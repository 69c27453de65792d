"""Presents corrections as suggestions: a span to mark, a reason, and fixes as character edits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from engine.judge.proposals import Proposal, merged
from engine.lexicon.entries import Lexicon
from engine.presenting.diagnosis.classifier import diagnose
from engine.suggestions import Fix, Suggestion
from engine.text.alignment import TokenEdit
from engine.text.casing import Word
from engine.text.rendering import character_edits
from engine.text.sentences import Sentence
from engine.text.spans import Edit, Span, apply_edits

WordsOf = Callable[[Sentence, Sequence[TokenEdit]], list[Word]]


def suggestions(
    sentence: Sentence, proposals: Iterable[Proposal], words_of: WordsOf, lexicon: Lexicon
) -> list[Suggestion]:
    """`proposals` are in order. Those whose spans would overlap become one suggestion."""
    done: list[tuple[Proposal, Suggestion]] = []
    for proposal in proposals:
        suggestion = _present(sentence, proposal, words_of)
        while suggestion and done and suggestion.span.start < done[-1][1].span.end:
            proposal = merged(done.pop()[0], proposal)
            suggestion = _present(sentence, proposal, words_of)
        if suggestion:
            done.append((proposal, suggestion))
    return [
        replace(suggestion, **diagnose(sentence, each.edits, lexicon, each.category)._asdict())
        for each, suggestion in done
    ]


def _present(sentence: Sentence, proposal: Proposal, words_of: WordsOf) -> Suggestion | None:
    """None if the proposal would leave the text as it is."""
    text = sentence.text
    ways = [proposal.edits, *((edit,) for edit in proposal.alternatives)]
    fixes = [character_edits(text, sentence.tokens, words_of(sentence, way)) for way in ways]
    if not fixes[0]:
        return None
    marked = [_marked(sentence, edit) for fix in fixes for edit in fix]
    span = Span(min(s.start for s in marked), max(s.end for s in marked))
    distinct: dict[str, Fix] = {}
    for fix in filter(None, fixes):
        result = apply_edits(span.of(text), (edit.shifted(-span.start) for edit in fix))
        distinct.setdefault(result, Fix(result, tuple(fix)))
    return Suggestion(
        span, tuple(distinct.values()), proposal.category, proposal.confidence, proposal.evidence
    )


def _marked(sentence: Sentence, edit: Edit) -> Span:
    """The edit, widened to whole tokens: so a deleted word's space brings its neighbour in."""
    start, end = edit.span
    if start == end:
        start, end = (start - 1, end) if edit.attach == "previous" else (start, end + 1)
    spans = [token.span for token in sentence.tokens]
    return Span(
        max((span.start for span in spans if span.start <= start), default=start),
        min((span.end for span in spans if span.end >= end), default=end),
    )
