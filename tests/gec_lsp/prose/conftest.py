import re

import pytest
from stub_corrector import StubCorrector

from engine import PLACEHOLDER, Category, Edit, Fix, Span, Suggestion
from gec_lsp.checking.checker import Checker, CheckOptions, apply_fixes
from gec_lsp.prose.formats import extract


def shared_start(one, other):
    shortest = min(len(one), len(other))
    return next((i for i in range(shortest) if one[i] != other[i]), shortest)


class ScriptedCorrector(StubCorrector):
    """Rewrites the given phrases with the least change, as the engine does."""

    def __init__(self, script):
        self.script = script

    def check(self, passage, **settings):
        pattern = "|".join(re.escape(old).replace(r"\ ", r"\s+") for old in self.script)
        return [
            self.suggestion(match.start(), match[0])
            for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", passage.text)
            if match[0] not in passage.dictionary
        ]

    def suggestion(self, start, old):
        new = self.script[" ".join(old.split())]
        head = shared_start(old, new)
        tail = shared_start(old[head:][::-1], new[head:][::-1])
        text = new[head : len(new) - tail]
        side = "previous" if head and not text.endswith(" ") else "next"
        edit = Edit(Span(start + head, start + len(old) - tail), text, side)
        category = Category.ARTICLE if " " in old else Category.SPELLING
        return Suggestion(Span(start, start + len(old)), (Fix(new, (edit,)),), category, 0.9)


@pytest.fixture
def findings():
    def check(format, text, script):
        return Checker(ScriptedCorrector(script)).check(text, format, CheckOptions())

    return check


@pytest.fixture
def fixed(findings):
    return lambda format, text, script: apply_fixes(text, findings(format, text, script))


@pytest.fixture
def blocks():
    """A document's blocks, with § for a placeholder, and a leading ¬ if asked to mark fragments."""

    def read(format, text, *, fragments=False, macros=None):
        return [
            "¬" * (fragments and block.fragment)
            + " ".join(block.content.text.replace(PLACEHOLDER, "§").split())
            for block in extract(text, format, macros).blocks
        ]

    return read
