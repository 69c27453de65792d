"""Reads the data files. docs/synthetic-errors.md describes their notation."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from training.synthetic.inflection import forms_of

DATA = Path(__file__).with_name("data")
_RULE = re.compile(r"([^][]*)\[([^][>]*)>([^][]*)\]([^][]*)")
_CARRIED = re.compile(r"([^{]*)\{(\D.*)\}(.*)")
_REPEATS = {"?": (0, 1), "*": (0, 1, 2)}

# The keys and tags that one token may have.
Slot = frozenset[str]


class Rule(NamedTuple):
    """Between `before` and `after`, one of `wrong` is written for `right`."""

    kind: str
    rate: float
    rare: bool
    before: tuple[str, ...]
    right: tuple[str, ...]
    after: tuple[str, ...]
    wrong: tuple[tuple[str, ...], ...]
    # A correct sentence that the rule applies to, or nothing.
    carrier: str


def lines_of(path: Path) -> list[str]:
    lines = map(str.strip, path.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def entries_of(path: Path) -> list[str]:
    """A line may hold several entries, with ";;" between them."""
    return [entry.strip() for line in lines_of(path) for entry in line.split(";;")]


@cache
def _classes() -> dict[str, list[str]]:
    classes: dict[str, list[str]] = {}
    for name, *members in map(str.split, lines_of(DATA / "classes.txt")):
        classes.setdefault(name, []).extend(members)
    return classes


@cache
def slot(element: str) -> Slot:
    """What an element such as "go~/DET/NN" matches."""
    found: set[str] = set()
    for choice in element.split("/"):
        if choice in _classes():
            found.update(*map(slot, _classes()[choice]))
        elif choice.endswith("~"):
            forms = forms_of(choice[:-1])
            found.update([choice[:-1]], *(forms[tag] for tag in forms if tag[0] in "VN"))
        else:
            found.add(choice)
    return frozenset(found)


def expansions(elements: tuple[str, ...]) -> Iterator[list[Slot]]:
    """The slots, for each way of repeating or leaving out the elements that allow it."""
    choices = [
        [[slot(element[:-1])] * count for count in _REPEATS[element[-1]]]
        if element[-1] in _REPEATS
        else [[slot(element)]]
        for element in elements
    ]
    return ([each for part in parts for each in part] for parts in product(*choices))


def parse_rule(entry: str, kind: str, rate: float, rare: bool = False) -> Rule:
    carried = _CARRIED.fullmatch(entry)
    if not (parts := _RULE.fullmatch(carried[2] if carried else entry)):
        raise ValueError(f"This rule needs one [right>wrong]: {entry}")
    carrier = "".join((carried[1], *parts.group(1, 2, 4), carried[3])) if carried else ""
    before, right, after = (
        tuple((part.lower() if carried else part).split()) for part in parts.group(1, 2, 4)
    )
    wrong = tuple(tuple(way.split()) for way in parts[3].split("|"))
    return Rule(kind, rate, rare, before, right, after, wrong, carrier)


@cache
def all_rules() -> list[Rule]:
    rules = []
    for path in sorted(DATA.glob("rules/*.txt")):
        for entry in entries_of(path):
            if entry.startswith("="):
                _, kind, rate, *rare = entry.split()
            else:
                rules.append(parse_rule(entry, kind, float(rate), bool(rare)))
    return rules
