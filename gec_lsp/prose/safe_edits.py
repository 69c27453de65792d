"""Carries edits from prose back to the document, or refuses where they could harm its markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine import Edit, Span
from gec_lsp.prose.source_map import MappedText

# A line break or any other character means something in one format or another.
_PLAIN = re.compile(r"(?:[^\W_]|[ \t\xa0,.;:!?'’‘“”\u0300-\u036f-])*")
_GAPS = re.compile(r"(\s+)")
_BLANK_OR_MARKER = re.compile(r"[ \t]*(?:$|[-+*#>=:./|%]|\d+[.)]\s)", re.MULTILINE)
_CLOSING = ",.;:!?"


def document_edits(prose: MappedText, edits: Iterable[Edit], within: Span) -> list[Edit] | None:
    """The same change in the document's offsets, or None if it cannot be made safely.

    A deletion may move to another place `within` the prose where it has the same effect.
    """
    placed: list[Edit] = []
    for edit in edits:
        attempts = (_carry(prose, attempt) for attempt in _attempts(prose.text, edit, within))
        if (carried := next(filter(None, attempts), None)) is None:
            return None
        placed += carried
    placed.sort(key=lambda edit: edit.span)
    overlap = any(a.span.end > b.span.start for a, b in pairwise(placed))
    return None if overlap else placed


def _attempts(text: str, edit: Edit, within: Span) -> Iterator[list[Edit]]:
    """Ways to make `edit` that give the same prose, best first."""
    start, end = edit.span
    if start == end:
        # A new word or mark goes outside the emphasis or link that it stands next to.
        if edit.text.endswith(" ") and text[start - 1 : start] == " ":
            yield [Edit(edit.span, edit.text, "previous")]
        elif not edit.text[:1].isalnum() and text[end : end + 1] == " ":
            yield [Edit(edit.span, edit.text, "next")]
    yield [edit]
    if not edit.text:
        yield from ([Edit(span, "")] for span in _equivalent_deletions(text, edit.span, within))
        return
    old, new = _GAPS.split(edit.span.of(text)), _GAPS.split(edit.text)
    if len(old) == len(new) > 1:
        words = []
        for before, after in zip(old, new, strict=True):
            if before != after and not before.isspace():
                words.append(Edit(Span(start, start + len(before)), after))
            start += len(before)
        yield words


def _equivalent_deletions(text: str, deleted: Span, within: Span) -> Iterator[Span]:
    """The same words with the space on their other side, or their twins if they are doubled."""

    def remainder(span: Span) -> list[str]:
        return (text[within.start : span.start] + text[span.end : within.end]).split()

    if not (words := deleted.of(text).strip()):
        return
    for match in re.compile(rf"\b{re.escape(words)}\b").finditer(text, *within):
        start, end = match.span()
        for span in Span(start, end + 1), Span(max(0, start - 1), end):
            if span.of(text).strip(" ") == words != span.of(text) and remainder(span) == remainder(
                deleted
            ):
                yield span


def _carry(mapped: MappedText, edits: list[Edit]) -> list[Edit] | None:
    """Follows the chain of maps. Each link knows of different markup, so each may refuse."""
    if not all(_PLAIN.fullmatch(edit.span.of(mapped.text) + edit.text) for edit in edits):
        return None
    while source := mapped.source:
        lifted = []
        for edit in edits:
            lift = _lift_insertion if edit.span.start == edit.span.end else _lift_replacement
            if (span := lift(mapped, edit)) is None or _joins_markup(mapped, edit, source, span):
                return None
            if (text := mapped.escape(mapped.text, edit) if mapped.escape else edit.text) is None:
                return None
            lifted.append(Edit(span, text, edit.attach))
        mapped, edits = source, lifted
    return edits


def _lift_insertion(mapped: MappedText, edit: Edit) -> Span | None:
    at = edit.span.start
    follows = at == len(mapped.text) or (edit.attach == "previous" and at > 0)
    neighbour = at - 1 if follows else at
    run = mapped.run_at(neighbour)
    if not run.literal:
        touching = edit.text[:1] if follows else edit.text[-1:]
        if run.start < at < run.end or touching.isalnum() or mapped.text[neighbour].isspace():
            return None
    start, end = mapped.source_span(Span(neighbour, neighbour + 1))
    return Span(end, end) if follows else Span(start, start)


def _lift_replacement(mapped: MappedText, edit: Edit) -> Span | None:
    text, (start, end) = mapped.text, edit.span
    run = mapped.run_at(start)
    if not run.literal or end > run.end:
        return None
    # Delimiters such as * depend on whether a space stands next to them, so that must not change.
    first = (edit.text + text[end : end + 1] + " ")[0]
    last = (" " + text[start - 1 : start] + edit.text)[-1]
    if start == run.start and _ends_word(first) != _ends_word(text[start]):
        return None
    if end == run.end and last.isspace() != text[end - 1].isspace():
        return None
    if not edit.text:
        empties_run = (start, end) == run[:2] and text[start].isalnum() and text[end - 1].isalnum()
        if empties_run or _reshapes_line(text, edit.span):
            return None
    return mapped.source_span(edit.span)


def _reshapes_line(text: str, deleted: Span) -> bool:
    """Whether a deletion leaves its line blank, or opening with what could be a block's marker."""
    before = text[max(0, deleted.start - 80) : deleted.start].rpartition("\n")[2]
    return not before.strip() and bool(_BLANK_OR_MARKER.match(text, deleted.end))


def _ends_word(character: str) -> bool:
    return character.isspace() or character in _CLOSING


def _joins_markup(mapped: MappedText, edit: Edit, source: MappedText, span: Span) -> bool:
    """Whether new text would lengthen a command's name, or the quotes that close a docstring."""
    before, after = source.text[span.start - 1 : span.start], source.text[span.end : span.end + 1]
    in_prose = mapped.text[edit.span.start - 1 : edit.span.start]
    # An escape such as \n is complete, whatever follows it.
    open_ended = (before.isalpha() or before == "\\") and in_prose not in (before, "\n", "\t")
    if edit.text[:1].isalpha() and open_ended:
        return True
    return edit.text.endswith("'") and after == "'"
