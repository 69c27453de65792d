"""Plain English text in, suggestions out. These names are the whole public API."""

from typing import TYPE_CHECKING

from engine.bundle.manifest import ModelError
from engine.presenting.kinds import error_kinds
from engine.suggestions import (
    Category,
    Dialect,
    Fix,
    Hypothesis,
    Passage,
    Register,
    Sensitivity,
    Suggestion,
)
from engine.text.sentences import split_sentences
from engine.text.spans import Edit, Span, apply_edits
from engine.text.tokens import PLACEHOLDER, split_tokens

if TYPE_CHECKING:
    from engine.corrector import Corrector

__all__ = [
    "PLACEHOLDER",
    "Category",
    "Corrector",
    "Dialect",
    "Edit",
    "Fix",
    "Hypothesis",
    "ModelError",
    "Passage",
    "Register",
    "Sensitivity",
    "Span",
    "Suggestion",
    "apply_edits",
    "error_kinds",
    "split_sentences",
    "split_tokens",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`Corrector` brings in NumPy, which a run whose results are all cached does not need."""
        if name != "Corrector":
            raise AttributeError(f"module 'engine' has no attribute {name!r}")
        from engine.corrector import Corrector

        return Corrector
