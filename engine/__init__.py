"""Plain English text in, suggestions out. These names are the whole public API."""

from engine.bundle.manifest import ModelError
from engine.corrector import Corrector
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
from engine.text.tokens import PLACEHOLDER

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
    "split_sentences",
]
