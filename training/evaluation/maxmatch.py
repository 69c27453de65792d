"""MaxMatch (M2), after Dahlmeier and Ng 2012.

There are many ways to describe an output as edits of its source. MaxMatch takes the description
that matches most gold edits, among the cheapest alignments of the two, and counts on that.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import add
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# One edit may span this many unchanged words.
_MOST_UNCHANGED = 2

_Point = tuple[int, int]
_Steps = dict[_Point, dict[_Point, bool]]


class GoldEdit(NamedTuple):
    """Tokens `start:end` should become any one of `corrections`."""

    start: int
    end: int
    corrections: tuple[tuple[str, ...], ...]
    unclear: bool = False


Annotation = Sequence[GoldEdit]


class Counts(NamedTuple):
    correct: int = 0
    proposed: int = 0
    gold: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(add, self, other))

    @property
    def precision(self) -> float:
        return self.correct / self.proposed if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 1.0

    @property
    def f_half(self) -> float:
        wanted = 0.25 * self.gold + self.proposed
        return 1.25 * self.correct / wanted if wanted else 1.0


_NOTHING = Counts()


def sentence_counts(
    source: Sequence[str], output: Sequence[str], annotations: Sequence[Annotation]
) -> list[Counts]:
    """Against each annotator."""
    if list(source) == list(output):
        return [Counts(0, 0, len(gold)) for gold in annotations]
    steps = _cheapest_steps(source, output)
    return [_best_description(source, output, steps, gold) for gold in annotations]


def best_annotator(choices: Iterable[Counts], total: Counts = _NOTHING) -> Counts:
    """The choice that does most for `total`."""

    def merit(counts: Counts) -> tuple[float, int, float]:
        both = total.plus(counts)
        return both.f_half, both.correct, -both.proposed - 0.25 * both.gold

    return max(choices, key=merit)


def chosen_counts(sentences: Iterable[Sequence[Counts]]) -> list[Counts]:
    """The official rule: each sentence takes the annotator who suits the running total best."""
    chosen, total = [], _NOTHING
    for choices in sentences:
        chosen.append(best_annotator(choices, total))
        total = total.plus(chosen[-1])
    return chosen


def _cheapest_steps(source: Sequence[str], output: Sequence[str]) -> _Steps:
    """The steps on any cheapest alignment, and whether each keeps a word.

    As in the official scorer, a substitution may cost one or two.
    """
    letters = {word: chr(i) for i, word in enumerate({*source, *output})}
    old, new = ("".join(letters[word] for word in words) for words in (source, output))
    steps: _Steps = {}
    for distance, substitution in (Levenshtein.distance, 1), (Indel.distance, 2):
        remaining = {(0, 0): distance(old, new)}
        points = [(0, 0)]
        for i, j in points:
            onward = steps.setdefault((i, j), {})
            same = old[i : i + 1] == new[j : j + 1]
            for a, b, cost in (
                (i + 1, j + 1, substitution * (not same)),
                (i + 1, j, 1),
                (i, j + 1, 1),
            ):
                rest = remaining[i, j] - cost
                if a <= len(old) and b <= len(new) and distance(old[a:], new[b:]) == rest:
                    onward[a, b] = cost == 0
                    if (a, b) not in remaining:
                        remaining[a, b] = rest
                        points.append((a, b))
    return dict(sorted(steps.items()))


def _within_one_edit(steps: _Steps, start: _Point, end: _Point) -> bool:
    unchanged, points = {start: 0}, [start]
    for point in points:
        for after, keeps in steps[point].items():
            count = unchanged[point] + keeps
            inside = after[0] <= end[0] and after[1] <= end[1]
            if inside and count < unchanged.get(after, _MOST_UNCHANGED + 1):
                unchanged[after] = count
                points.append(after)
    return end in unchanged


def _matches(
    source: Sequence[str], output: Sequence[str], steps: _Steps, at: _Point, gold: GoldEdit
) -> Iterator[_Point]:
    for words in gold.corrections:
        end = gold.end, at[1] + len(words)
        made = tuple(output[at[1] : end[1]]) == words != tuple(source[gold.start : gold.end])
        if made and end in steps and _within_one_edit(steps, at, end):
            yield end


def _best_description(
    source: Sequence[str], output: Sequence[str], steps: _Steps, annotation: Annotation
) -> Counts:
    """Most matches first, then fewest steps outside them, then fewest other edits."""
    starting: dict[int, list[GoldEdit]] = {}
    for gold in annotation:
        starting.setdefault(gold.start, []).append(gold)
    # At each point, by (unchanged words in the open edit, gold insertions used at this position):
    # the least (-matches, steps, unmatched edits). With no edit open, the count is past the limit.
    closed = _MOST_UNCHANGED + 1
    best: dict[_Point, dict[tuple[int, int], tuple[int, int, int]]] = {point: {} for point in steps}
    best[0, 0][closed, 0] = (0, 0, 0)

    def offer(point: _Point, state: tuple[int, int], cost: tuple[int, int, int]) -> None:
        if state not in best[point] or cost < best[point][state]:
            best[point][state] = cost

    for point, onward in steps.items():
        matches = [
            (end, 1 << number)
            for number, gold in enumerate(starting.get(point[0], ()))
            for end in _matches(source, output, steps, point, gold)
        ]
        for (unchanged, used), (hits, length, edits) in best[point].items():
            for after, keeps in onward.items():
                still = used if after[0] == point[0] else 0
                if keeps or unchanged < closed:
                    offer(after, (min(unchanged + keeps, closed), still), (hits, length + 1, edits))
                if not keeps:
                    offer(after, (0, still), (hits, length + 1, edits + 1))
            for end, bit in matches:
                if not used & bit:
                    still = used | bit if end[0] == point[0] else 0
                    offer(end, (closed, still), (hits - 1, length, edits))
    hits, _, edits = min(best[len(source), len(output)].values())
    return Counts(-hits, edits - hits, len(annotation))
