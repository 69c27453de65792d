"""Plain English text in, suggestions out. These names are the whole public API."""

from engine.suggestions import Category, Dialect, Fix, Hypothesis, Sensitivity, Suggestion
from engine.text.spans import Edit, Span, apply_edits

__all__ = [
    "Category",
    "Dialect",
    "Edit",
    "Fix",
    "Hypothesis",
    "Sensitivity",
    "Span",
    "Suggestion",
    "apply_edits",
]
