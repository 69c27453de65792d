"""Turns edited words into the smallest character edits. A sentence is never detokenised."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Postfix, Prefix

from engine.text.casing import Word
from engine.text.spans import Edit, Span
from engine.text.tokens import Token, key_of

_CLINGS_LEFT = frozenset([*".,;:!?)]}%", "'s"])


def character_edits(text: str, tokens: Sequence[Token], words: Sequence[Word]) -> list[Edit]:
    """Edits in order. White space and tokens that stay are not touched."""
    edits: list[Edit] = []
    placed = [(place, word.origin) for place, word in enumerate(words) if word.origin is not None]
    for (before, left), (after, right) in pairwise([(-1, -1), *placed, (len(words), len(tokens))]):
        inserted = [word.text for word in words[before + 1 : after]]
        following = words[after].text if after < len(words) else None
        old = tokens[right].text if following else None
        if inserted or right > left + 1 or following != old:
            edits += _fill_gap(text, tokens, left, right, inserted, following)
        if following and following != old:
            edits.append(_trimmed(text, tokens[right].span, following))
    respaced = (word.origin for word in words if word.respaced and word.origin is not None)
    for edit in (edit for i in respaced for edit in _respaced(tokens, i)):
        if all(
            other.span.end < edit.span.start or edit.span.end < other.span.start for other in edits
        ):
            edits.append(edit)
    return sorted(edits, key=lambda edit: edit.span)


def _respaced(tokens: Sequence[Token], i: int) -> Iterator[Edit]:
    """A mark clings to the word on one side, and a comma or semicolon has a space on the other."""
    start, end = tokens[i].span
    before = Span(tokens[i - 1].span.end if i else start, start)
    after = Span(end, tokens[i + 1].span.start if i + 1 < len(tokens) else end)
    closed = after if tokens[i].text == "(" else before
    if closed.start < closed.end:
        yield Edit(closed, "")
    if (
        tokens[i].text in ",;"
        and i + 1 < len(tokens)
        and after.start == after.end
        and tokens[i + 1].key[0].isalpha()
    ):
        yield Edit(after, " ", "previous")


def _clings(word: str) -> bool:
    return key_of(word) in _CLINGS_LEFT


def _fill_gap(
    text: str,
    tokens: Sequence[Token],
    left: int,
    right: int,
    inserted: list[str],
    following: str | None,
) -> Iterator[Edit]:
    """Between two tokens that stay: removes the others, adds `inserted`, and mends the spacing.

    `left` is -1 at the start of the sentence, and `following` is None at its end.
    """
    start = tokens[max(left, 0)].span[left >= 0]
    end = tokens[right].span.start if following else tokens[-1].span.end
    bounds = [start, *(offset for t in tokens[left + 1 : right] for offset in t.span), end]
    gaps = [Span(a, b) for a, b in zip(bounds[::2], bounds[1::2], strict=True)]

    # Whether what is on each side expects a space, judged by how the writer spaced it.
    next_token = tokens[left + 1].text if left + 1 < len(tokens) else "."
    open_left = left >= 0 and (start < gaps[0].end or _clings(next_token))
    open_right = following is not None and not _clings(following)
    if right > left + 1:
        open_right &= gaps[-1].start < end or _clings(tokens[right - 1].text)

    marks = 0
    while marks < len(inserted) and (_clings(inserted[marks]) or key_of(inserted[marks]) == "'"):
        marks += 1
    if marks:
        yield Edit(Span(start, start), "".join(inserted[:marks]), "previous")
    new = "".join(word if _clings(word) else " " + word for word in inserted[marks:]).lstrip()

    spaced = (open_left or marks > 0) and (open_right or bool(new))
    # Of the gaps that could stay, a line break is worth most.
    kept = max(
        gaps[::-1], key=lambda gap: (not {"\n", "\r"}.isdisjoint(gap.of(text)), gap[1] > gap[0])
    )
    if not spaced:
        kept = Span(start, start)
    if start < kept.start:
        yield Edit(Span(start, kept.start), "")
    if kept.end < end:
        yield Edit(Span(kept.end, end), "")
    space = " " if spaced and kept.start == kept.end else ""
    if addition := space + new + " " * (bool(new) and open_right):
        yield Edit(Span(end, end), addition, "next" if open_right else "previous")


def _trimmed(text: str, span: Span, new: str) -> Edit:
    old = span.of(text)
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    changed = Span(span.start + head, span.end - tail)
    return Edit(changed, new[head : len(new) - tail], "previous" if head else "next")
