"""The real server around a corrector of a few rules, whose pace a test controls through files.

scripted_server.py FOLDER: each checked sentence is appended to FOLDER/checked. Loading waits while
FOLDER/hold-load exists, and a sentence with the word "hold" waits while FOLDER/hold does. With
FOLDER/no-pause, no silence counts as a pause in typing.
"""

import os
import re
import sys
import time
from pathlib import Path

from stub_corrector import StubCorrector

from engine import Category, Edit, Fix, Span, Suggestion
from gec_lsp.project.settings import Settings
from gec_lsp.server import scheduler
from gec_lsp.server.handlers import serve

CONTROL = Path(sys.argv[1])
RULES = {
    r"\brecieve\b": (Category.SPELLING, 0.99, ["receive", "relieve", "revive", "reeve", "recite"]),
    r"\bzorble\b": (Category.SPELLING, 0.9, ["marble"]),
    r"\baple\b": (Category.SPELLING, 0.99, ["apple"]),
    r"\ba(?= apple)": (Category.ARTICLE, 0.95, ["an"]),
    r"(?<=She )go\b": (Category.AGREEMENT, 0.6, ["goes"]),
    r"(?<=depend )of\b": (Category.PREPOSITION, 0.3, ["on"]),
}
KINDS = {Category.AGREEMENT: {"kind": "singular-subject", "reason": "“She” is singular."}}


def wait_while(name):
    while (CONTROL / name).exists():
        time.sleep(0.005)


class ScriptedCorrector(StubCorrector):
    def __init__(self):
        wait_while("hold-load")

    def knows(self, word):
        return word != "quuxify"

    def check(self, passage, *, sensitivity, dialect):
        text = passage.text
        with (CONTROL / "checked").open("a", encoding="utf-8") as log:
            print(text, file=log)
        if "hold" in text:
            wait_while("hold")
        if "explode" in text:
            raise ValueError(text)
        if "chatter" in text:
            print("from Python", flush=True)
            os.write(1, b"from C\n")
        threshold = {"cautious": 0.8, "balanced": 0.25, "eager": 0}[sensitivity]
        for pattern, (category, confidence, words) in RULES.items():
            for match in re.finditer(pattern, text):
                if confidence >= threshold and match[0] not in passage.dictionary:
                    span = Span(*match.span())
                    fixes = tuple(Fix(word, (Edit(span, word),)) for word in words)
                    yield Suggestion(span, fixes, category, confidence, **KINDS.get(category, {}))


if (CONTROL / "no-pause").exists():
    scheduler.TYPING_PAUSE_S = 3600
serve(ScriptedCorrector, Settings())
