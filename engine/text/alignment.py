"""Monotone word alignment by weighted edit distance, and the token edits that follow from it.

An alignment is a string with a letter per step: KEEP, SUBSTITUTE, DELETE or INSERT.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

KEEP, SUBSTITUTE, DELETE, INSERT = "=sdi"


class TokenEdit(NamedTuple):
    """Replaces tokens `start:end` with `words`. Words are keys, unless the edit sets a case."""

    start: int
    end: int
    words: tuple[str, ...]


def sets_case(keys: Sequence[str], edit: TokenEdit) -> bool:
    """Whether the edit writes its own token again: with capitals, or to have none."""
    start, end, words = edit
    return end - start == len(words) == 1 and words[0].lower() == keys[start]


def _substitution_cost(source: str, target: str) -> float:
    """Less than a deletion plus an insertion, and least for forms of one word."""
    if source == target:
        return 0.0
    if source[0].isalnum() != target[0].isalnum():
        return 1.95
    return 1.0 + 0.8 * OSA.normalized_distance(source, target)


def align(source: Sequence[str], target: Sequence[str]) -> str:
    shorter = min(len(source), len(target))
    head = next((i for i in range(shorter) if source[i] != target[i]), shorter)
    tail = next((i for i in range(shorter - head) if source[~i] != target[~i]), shorter - head)
    source, target = source[head : len(source) - tail], target[head : len(target) - tail]
    row = [(float(j), INSERT * j) for j in range(len(target) + 1)]
    for word in source:
        above, row = row, [(row[0][0] + 1, row[0][1] + DELETE)]
        for j, other in enumerate(target):
            cost, steps, step = min(
                (
                    above[j][0] + _substitution_cost(word, other),
                    above[j][1],
                    KEEP if word == other else SUBSTITUTE,
                ),
                (above[j + 1][0] + 1, above[j + 1][1], DELETE),
                (row[j][0] + 1, row[j][1], INSERT),
            )
            row.append((cost, steps + step))
    return KEEP * head + row[-1][1] + KEEP * tail


def steps_of(alignment: str) -> Iterator[tuple[str, int, int]]:
    """Each step with the source and target positions before it."""
    i = j = 0
    for step in alignment:
        yield step, i, j
        i += step != INSERT
        j += step != DELETE


def edits_of(alignment: str, target: Sequence[str], start: int = 0) -> tuple[TokenEdit, ...]:
    """An edit for each step that changes something, for a source that begins at `start`."""
    return tuple(
        TokenEdit(start + i, start + i + (step != INSERT), () if step == DELETE else (target[j],))
        for step, i, j in steps_of(alignment)
        if step != KEEP
    )


def runs_of(edits: Iterable[TokenEdit]) -> list[TokenEdit]:
    """Joins the edits that touch."""
    runs: list[TokenEdit] = []
    for edit in edits:
        if runs and runs[-1].end == edit.start:
            runs[-1] = TokenEdit(runs[-1].start, edit.end, runs[-1].words + edit.words)
        else:
            runs.append(edit)
    return runs


def apply_token_edits(words: Sequence[str], edits: Iterable[TokenEdit]) -> list[str]:
    """`edits` are in order and do not overlap."""
    result: list[str] = []
    done = 0
    for start, end, new in edits:
        result += *words[done:start], *new
        done = end
    return [*result, *words[done:]]
