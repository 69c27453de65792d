import re

import pytest
from stub_corrector import StubCorrector

from engine import Category, Edit, Fix, Span, Suggestion
from gec_lsp.checking.checker import Checker

UNKNOWN = re.compile(r"(?i)\b(?:frob|pywi|zor|kat)\w*")
VARIANTS = {"colour": "color", "colours": "colors", "centre": "center"}
VARIANTS |= {us: gb for gb, us in VARIANTS.items()}


class ScriptedCorrector(StubCorrector):
    """`script` maps a pattern to its replacement and category."""

    def __init__(self, script):
        self.script = script

    def knows(self, word):
        return not UNKNOWN.search(word)

    def unfamiliar_words(self, text):
        return UNKNOWN.findall(text.lower())

    def dialect_variants(self, word):
        return [VARIANTS[word]] if word in VARIANTS else []

    def check(self, passage, **settings):
        for pattern, (new, category) in self.script.items():
            for match in re.finditer(rf"\b{pattern}\b", passage.text):
                if match[0].lower() not in passage.dictionary:
                    span = Span(*match.span())
                    yield Suggestion(span, (Fix(new, (Edit(span, new),)),), Category(category), 0.9)


@pytest.fixture
def scripted():
    """Makes a checker whose model follows a script."""
    return lambda script=(): Checker(ScriptedCorrector(dict(script)))
