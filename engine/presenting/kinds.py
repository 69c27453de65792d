"""The kinds of error, as `kinds.toml` lists them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.suggestions import Category


class Kind(NamedTuple):
    """A part of a category, with a sentence that has the error and the same sentence corrected."""

    category: Category
    summary: str
    wrong: str
    right: str


@cache
def _data() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))


@cache
def error_kinds() -> Mapping[str, Kind]:
    """Every kind that a suggestion can have, by name."""
    return MappingProxyType(
        {
            name: Kind(Category(kind["category"]), kind["summary"], kind["wrong"], kind["right"])
            for name, kind in _data()["kinds"].items()
        }
    )


def reason_for(name: str, facts: Mapping[str, str]) -> str:
    """The kind's most exact reason. An empty fact counts as unknown."""
    kind = _data()["kinds"][name]
    exact = (template for fact, template in kind.get("when", {}).items() if facts.get(fact))
    template: str = next(exact, None) or kind["reason"]
    return template.format_map(facts)


def confused_meanings(first: str, second: str) -> tuple[str, str] | None:
    """What tells the two words apart, if they are often mistaken for each other."""
    tables = (table for table in _data()["confused"] if first in table and second in table)
    return next(((table[first], table[second]) for table in tables), None)
