"""The settings, which have the same names and values in a config file and in an editor."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar

from engine import Category, Dialect, Sensitivity
from gec_lsp.project.globs import is_pattern
from gec_lsp.prose import FORMATS, LATEX_MACRO_ROLES

Choice = TypeVar("Choice", bound=str)
_MACRO = re.compile(r"\\?[A-Za-z@]+\*?(?:\{\}|\[\])*")


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


@dataclass(frozen=True)
class Settings:
    """One layer of settings. What is None or empty is left to the layers below."""

    sensitivity: Sensitivity | None = None
    dialect: Dialect | None = None
    categories: dict[Category, bool] = field(default_factory=dict)
    severities: dict[Category, Severity] = field(default_factory=dict)
    formats: dict[str, bool | tuple[str, ...]] = field(default_factory=dict)
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    dictionaries: tuple[str, ...] = ()
    latex_macros: dict[str, str] = field(default_factory=dict)

    def under(self, upper: "Settings") -> "Settings":
        """`upper` wins for single values and for each key of a table; lists add up."""
        merged: dict[str, Any] = {}
        for name in (setting.name for setting in fields(self)):
            low, high = getattr(self, name), getattr(upper, name)
            if isinstance(low, dict):
                merged[name] = low | high
            else:
                merged[name] = low + high if isinstance(low, tuple) else high or low
        return Settings(**merged)


def parse_settings(table: object, source: str) -> tuple[Settings, list[str]]:
    """The valid settings, and a message for each wrong one. `source` says where they are from."""
    problems: list[str] = []

    def entries(path: str, table: object, read: Callable[[str, object], Any]) -> dict[Any, Any]:
        if not isinstance(table, Mapping):
            problems.append(f"{source}: {path or 'the settings'} must be a table, not {table!r}")
            return {}
        pairs, prefix = [], f"{path}." if path else ""
        for key, value in table.items():
            try:
                if value not in _UNSET:
                    pairs.append(read(key, value))
            except ValueError as error:
                problems.append(f"{source}: {prefix}{key} {error}")
        if len(found := dict(pairs)) < len(pairs):
            twice = Counter(name for name, _ in pairs).most_common(1)[0][0]
            problems.append(f"{source}: {prefix}{twice} is set twice, in different spellings")
        return found

    def setting(key: str, value: object) -> tuple[str, object]:
        name = _name(key, [*_VALUES, *_TABLES], "setting")
        if name in _VALUES:
            return name, _VALUES[name](value)
        return name, entries(name, value, _TABLES[name])

    return Settings(**({} if table in _UNSET else entries("", table, setting))), problems


def find_name(text: object, choices: Iterable[Choice]) -> Choice | None:
    """The choice that `text` names. Letter case does not matter, and `_` stands for `-`."""

    def folded(word: object) -> str:
        return str(word).strip().lower().replace("_", "-")

    return next((choice for choice in choices if folded(choice) == folded(text)), None)


def _name(key: str, names: Iterable[Choice], kind: str) -> Choice:
    if (name := find_name(key, names)) is None:
        raise ValueError(f"is not a {kind}; the choices are {', '.join(names)}")
    return name


def _choice(value: object, choices: Iterable[Choice]) -> Choice:
    if (choice := find_name(value, choices)) is None:
        raise ValueError(f"must be one of {', '.join(choices)}, not {value!r}")
    return choice


def _dialect(value: object) -> Dialect:
    """Language tags such as `en-GB` are accepted too."""
    tagged = (d for d in Dialect if find_name(value, [f"en-{d}"]))
    return next(tagged, None) or _choice(value, Dialect)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, not {value!r}")
    return value


def _strings(value: object) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(f"must be a list of strings, not {value!r}")
    return tuple(items)


def _globs(value: object) -> tuple[str, ...]:
    # In a .gitignore file, `./docs` would match nothing.
    patterns = tuple(re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in _strings(value))
    if not all(map(is_pattern, patterns)):
        raise ValueError(f"must hold patterns as in a .gitignore file, not {value!r}")
    return patterns


def _format(key: str, value: object) -> tuple[str, bool | tuple[str, ...]]:
    name = _name(key, FORMATS, "format")
    if not isinstance(value, bool | list):
        raise ValueError(f"must be true, false or a list of file patterns, not {value!r}")
    return name, value if isinstance(value, bool) else _globs(value)


def _macro(key: str, value: object) -> tuple[str, str]:
    if not _MACRO.fullmatch(key):
        # In double quotes, TOML reads the `\t` of `\todo` as a tab.
        raise ValueError(r"is not a macro's name; write it like '\todo' or '\todo{}'")
    return key, _choice(value, LATEX_MACRO_ROLES)


# Editors send these for what the user has not set, and Lua cannot tell an empty table from a list.
_UNSET: tuple[object, ...] = (None, "", [], {})
_VALUES: dict[str, Callable[[object], object]] = {
    "sensitivity": lambda value: _choice(value, Sensitivity),
    "dialect": _dialect,
    "include": _globs,
    "exclude": _globs,
    "dictionaries": _strings,
}
_TABLES: dict[str, Callable[[str, object], tuple[object, object]]] = {
    "categories": lambda key, value: (_name(key, Category, "category"), _switch(value)),
    "severities": lambda key, value: (_name(key, Category, "category"), _choice(value, Severity)),
    "formats": _format,
    "latex_macros": _macro,
}
