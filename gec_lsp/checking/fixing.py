"""Fixes a document until nothing is left to fix. Every way of fixing unattended goes through here.

One fix can bring another error to light: "He dont know" first becomes "He don't know".
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine import Edit, Span, apply_edits
from gec_lsp.checking.findings import Finding, compatible_fixes
from gec_lsp.checking.suppressions import Suppressions

SURE = 0.94
"""From this confidence up, `--only-sure` makes a fix."""

_MOST_ROUNDS = 12


class Fixed(NamedTuple):
    """`edits` lead from the first text to `text`, and `fixes` counts the findings that they mend.

    `left` holds the findings of `text` that are neither dismissed nor in the baseline.
    `displaced` holds dismissed ones whose fingerprints have changed with a neighbouring word.
    """

    text: str
    edits: list[Edit]
    fixes: int
    left: list[Finding]
    displaced: list[Finding]


def fix_all(
    text: str,
    check: Callable[[str], list[Finding]],
    suppressions: Suppressions,
    least_confidence: float = 0.0,
) -> Fixed:
    """Fixing the result again changes nothing. `check` gives a text's findings, in order.

    Where fixes undo one another, the first text that comes round again is the result. If they
    never come to an end, the text stays as it was.
    """
    findings = check(text)
    dismissed = _Places(_others(findings, suppressions.undismissed(findings)))
    held = _Places(_others(findings, suppressions.shown(findings)))

    def state(text: str, edits: list[Edit], fixes: int, findings: list[Finding]) -> Fixed:
        shown, moves = suppressions.shown(findings), _Moves(edits)
        left = [f for f in shown if not held.overlap(moves.back(f.span))]
        displaced = [f for f in shown if dismissed.overlap(moves.back(f.span))]
        return Fixed(text, edits, fixes, left, displaced)

    now = state(text, [], 0, findings)
    seen = {text: now}
    for _ in range(_MOST_ROUNDS):
        chosen = compatible_fixes(f for f in now.left if f.confidence >= least_confidence)
        edits = [edit for finding in chosen for edit in finding.fixes[0].edits]
        if (after := apply_edits(now.text, edits)) in seen:
            return seen[after]
        so_far = _composed(now.edits, now.text, edits)
        seen[after] = now = state(after, so_far, now.fixes + len(chosen), check(after))
    return seen[text]


def _others(findings: Iterable[Finding], kept: Iterable[Finding]) -> list[Finding]:
    identities = set(map(id, kept))
    return [finding for finding in findings if id(finding) not in identities]


class _Places:
    def __init__(self, findings: Sequence[Finding]) -> None:
        self._starts = [finding.span.start for finding in findings]
        self._furthest = [0, *accumulate((finding.span.end for finding in findings), max)]

    def overlap(self, span: Span) -> bool:
        return self._furthest[bisect_left(self._starts, span.end)] > span.start


class _Moves:
    """Where edits, given in order, have put things. `written` holds the places of their texts."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        growths = (len(edit.text) - (edit.span.end - edit.span.start) for edit in edits)
        self._shifts = list(accumulate(growths, initial=0))
        self._edits = edits
        self.written = [
            Span(start := edit.span.start + shift, start + len(edit.text))
            for edit, shift in zip(edits, self._shifts, strict=False)
        ]

    def back(self, span: Span) -> Span:
        """The part of the unedited text that `span` came from."""
        before = bisect_right(self.written, span.start, key=lambda place: place.end)
        through = bisect_left(self.written, span.end, key=lambda place: place.start)
        start, end = span.start - self._shifts[before], span.end - self._shifts[through]
        if before >= through:
            return Span(start, end)
        first, last = self._edits[before].span, self._edits[through - 1].span
        return Span(min(start, first.start), max(end, last.end))


def _composed(earlier: Sequence[Edit], middle: str, later: Sequence[Edit]) -> list[Edit]:
    """Edits that do the work of both. `earlier` gave the text `middle`, which `later` edits."""
    done = zip(_Moves(earlier).written, earlier, strict=True)
    changes = [(place, edit.span.end - edit.span.start, None) for place, edit in done]
    pending = [(edit.span, edit.span.end - edit.span.start, edit) for edit in later]
    groups: list[tuple[Span, int, list[Edit]]] = []
    for place, old_length, edit in sorted([*changes, *pending], key=lambda change: change[0]):
        growth, edits = place.end - place.start - old_length, [edit] if edit else []
        if groups and place.start <= groups[-1][0].end:
            (start, end), grown, others = groups.pop()
            place, growth, edits = Span(start, max(end, place.end)), grown + growth, others + edits
        groups.append((place, growth, edits))
    composed, shift = [], 0
    for place, growth, edits in groups:
        text = apply_edits(place.of(middle), (edit.shifted(-place.start) for edit in edits))
        composed.append(Edit(Span(place.start - shift, place.end - shift - growth), text))
        shift += growth
    return composed
