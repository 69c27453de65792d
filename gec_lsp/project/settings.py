"""The settings, which have the same names and values in a config file and in an editor."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from engine import Category, Dialect, Sensitivity, error_kinds
from gec_lsp.checking.options import TERM, Rule, Severity
from gec_lsp.project.globs import is_pattern
from gec_lsp.prose import FORMATS, LATEX_MACRO_ROLES

Choice = TypeVar("Choice", bound=str)
_MACRO = re.compile(r"\\?[A-Za-z@]+\*?(?:\{\}|\[\])*")


@dataclass(frozen=True)
class Settings:
    """One layer of settings. What is None or empty is left to the layers below."""

    sensitivity: Sensitivity | None = None
    dialect: Dialect | None = None
    categories: dict[str, bool] = field(default_factory=dict)
    severities: dict[str, Severity] = field(default_factory=dict)
    formats: dict[str, bool | tuple[str, ...]] = field(default_factory=dict)
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    dictionaries: tuple[str, ...] = ()
    latex_macros: dict[str, str] = field(default_factory=dict)
    terms: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    unknown_words: bool | None = None

    @property
    def category_names(self) -> list[str]:
        """The names that `categories` and `severities` can take."""
        return list(dict.fromkeys([*Category, TERM, *(rule.name for rule in self.rules)]))

    def under(self, upper: "Settings") -> "Settings":
        """`upper` wins for single values and for each key of a table; lists add up."""
        merged: dict[str, Any] = {}
        for name in (setting.name for setting in fields(self)):
            low, high = getattr(self, name), getattr(upper, name)
            if isinstance(low, dict):
                merged[name] = low | high
            elif isinstance(low, tuple):
                merged[name] = low + high
            else:
                merged[name] = low if high is None else high
        return Settings(**merged)


def parse_settings(table: object, source: str) -> tuple[Settings, list[str]]:
    """The valid settings, and a message for each wrong one. `source` says where they are from.

    A category may be a rule of another layer, so its name is left to `unknown_categories`.
    """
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

    def rules(tables: object) -> Iterator[Rule]:
        if not isinstance(tables, list):
            raise ValueError(f"must be a list of tables, each under [[rules]], not {tables!r}")
        for number, each in enumerate(tables, 1):
            path, before = f"rules[{number}]", len(problems)
            parts = entries(path, each, _rule_part)
            if len(problems) > before:
                continue  # What is left of the rule could make fixes that nobody asked for.
            if "find" in parts:
                parts.setdefault("name", _default_name(parts["find"][0]))
                yield Rule(**parts)
            else:
                problems.append(f"{source}: {path}.find is missing; it must list the phrases")

    def setting(key: str, value: object) -> tuple[str, object]:
        name = _name(key, [each.name for each in fields(Settings)], "setting")
        if name in _VALUES:
            return name, _VALUES[name](value)
        return name, tuple(rules(value)) if name == "rules" else entries(name, value, _TABLES[name])

    return Settings(**({} if table in _UNSET else entries("", table, setting))), problems


def _is_built_in(name: str) -> bool:
    return name in Settings().category_names or name in error_kinds()


def unknown_categories(layer: Settings, names: Collection[str], source: str) -> list[str]:
    """A message for each name in the layer's tables that is not among `names`, nor a kind."""
    choices = f"the choices are a kind of error from the manual, or {', '.join(names)}"
    return [
        f"{source}: {table}.{name} is not a category; {choices}"
        for table, given in (("categories", layer.categories), ("severities", layer.severities))
        for name in given
        if name not in names and name not in error_kinds()
    ]


def _folded(name: object) -> str:
    return str(name).strip().lower().replace("_", "-")


def find_name(text: object, choices: Iterable[Choice]) -> Choice | None:
    """The choice that `text` names. Letter case does not matter, and `_` stands for `-`."""

    return next((choice for choice in choices if _folded(choice) == _folded(text)), None)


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


def _phrases(value: object) -> tuple[str, ...]:
    phrases = tuple(" ".join(phrase.split()) for phrase in _strings(value))
    if not all(phrase.isprintable() and phrase for phrase in phrases):
        raise ValueError(f"must hold words or phrases, and no empty one, not {value!r}")
    return phrases


def _rule_part(key: str, value: object) -> tuple[str, object]:
    name = _name(key, _RULE_PARTS, "part of a rule")
    return name, _RULE_PARTS[name](value)


def _rule_name(value: object) -> str:
    name = _folded(value)
    if not isinstance(value, str) or not re.fullmatch(r"\w+(?:-\w+)*", name):
        raise ValueError(f"must be letters and digits with hyphens between, not {value!r}")
    if _is_built_in(name):
        raise ValueError(f"must differ from the name of a built-in category, not {value!r}")
    return name


def _default_name(phrase: str) -> str:
    name = "-".join(re.findall(r"\w+", _folded(re.sub("['’]", "", phrase))))
    return name if name and not _is_built_in(name) else f"{name}-rule".lstrip("-")


def _message(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be a string, not {value!r}")
    return " ".join(value.split())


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
    "terms": _phrases,
    "unknown_words": _switch,
}
_RULE_PARTS: dict[str, Callable[[object], object]] = {
    "find": _phrases,
    "use": _phrases,
    "name": _rule_name,
    "message": _message,
    "severity": lambda value: _choice(value, Severity),
}
_TABLES: dict[str, Callable[[str, object], tuple[object, object]]] = {
    "categories": lambda key, value: (_folded(key), _switch(value)),
    "severities": lambda key, value: (_folded(key), _choice(value, Severity)),
    "formats": _format,
    "latex_macros": _macro,
}
