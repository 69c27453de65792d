"""What a check depends on besides the document and the model."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from engine import Dialect, Sensitivity

TERM = "term"
"""The category of findings that come from the `terms` setting."""


class Severity(StrEnum):
    """From the most severe to the least."""

    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"

    def reaches(self, least: "Severity") -> bool:
        return list(Severity).index(self) <= list(Severity).index(least)


@dataclass(frozen=True, slots=True)
class Rule:
    """A house rule. Its `name` is the category of its findings, and `use` may be empty."""

    name: str
    find: tuple[str, ...]
    use: tuple[str, ...] = ()
    message: str | None = None
    severity: Severity | None = None


@dataclass(frozen=True, slots=True)
class CheckOptions:
    """`disabled` holds categories, kinds and names of rules.

    `latex_macros` pairs a macro, such as `\\todo{}`, with one of `LATEX_MACRO_ROLES`. Git's
    settings in `folder` say how a commit message marks its comments.
    """

    sensitivity: Sensitivity = Sensitivity.BALANCED
    dialect: Dialect | None = None
    dictionary: frozenset[str] = frozenset()
    disabled: frozenset[str] = frozenset()
    latex_macros: tuple[tuple[str, str], ...] = ()
    terms: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    unknown_words: bool = False
    folder: Path | None = field(default=None, compare=False)
