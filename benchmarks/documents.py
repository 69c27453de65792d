"""Markdown documents of a chosen length, drawn from the user's text."""

import random
import re
from collections.abc import Iterable
from pathlib import Path


def read_paragraphs(files: Iterable[Path]) -> list[str]:
    """Shuffled, so that documents of any length are alike, and distinct, so that no cache helps."""
    texts = (file.read_text(encoding="utf-8-sig") for file in files)
    found = {" ".join(part.split()) for text in texts for part in re.split(r"\n\s*\n", text)}
    paragraphs = sorted(found - {""})
    random.Random(0).shuffle(paragraphs)
    return paragraphs


def document(paragraphs: Iterable[str], words: int) -> str:
    """Exactly `words` words, a paragraph to a line. Raises ValueError if there are too few."""
    lines, missing = [], words
    for paragraph in paragraphs:
        taken = paragraph.split()[:missing]
        lines.append(" ".join(taken))
        if not (missing := missing - len(taken)):
            return "\n\n".join(lines) + "\n"
    raise ValueError(f"{words:,} words are needed, and the text has {words - missing:,}")
