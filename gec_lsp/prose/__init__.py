"""Finds the prose in a document, with a map from each of its characters back to the source."""

from gec_lsp.prose.formats import FORMATS, format_for
from gec_lsp.prose.limits import DocumentError

LATEX_MACRO_ROLES = ("ignore", "word", "text")
"""What the `latex_macros` setting may say that a macro stands for."""

__all__ = ["FORMATS", "LATEX_MACRO_ROLES", "DocumentError", "format_for"]
