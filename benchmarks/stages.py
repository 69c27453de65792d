"""CPU time in each stage of checking one Markdown document, once the model is loaded.

    python benchmarks/stages.py DOCUMENT [--model DIR]

A stage's time leaves out the stages that it calls, so the rows add up to the whole check.
"""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from gec_lsp.checking.checker import Checker, CheckOptions

# isort: split
# gec_lsp goes first, since it limits NumPy's threads as it does for the program.
from engine import Corrector

REST = "The rest"
# A function is named in the module that calls it, and a method in its class.
STAGES = {
    "Markup": ["gec_lsp.checking.reading.extract"],
    "Sentences and tokens": [
        "gec_lsp.checking.reading.Reader._split_and_weigh",
        "engine.corrector.split_sentences",
        "engine.corrector.tokenise",
    ],
    "Tagger": ["engine.tagger.model.Tagger.odds"],
    "Options": ["engine.candidates.collector.OptionCollector.chart"],
    "Search, with the n-gram models": [
        "engine.search.decoder.Decoder.decode",
        "engine.search.decoder.Decoder.redecode",
    ],
    "NNJM": [
        "engine.features.networks.Joint.bind",
        "engine.features.networks._JointContext.extend",
        "engine.features.networks._JointContext.finish",
    ],
    "NNGLM": ["engine.features.networks.GlobalLexicon.score"],
}


class Stopwatch:
    """Charges each moment to the innermost stage that is running."""

    def __init__(self) -> None:
        self.seconds = dict.fromkeys([*STAGES, REST], 0.0)
        self._stage: str | None = None
        self._since = 0.0

    def timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **keywords: Any) -> Any:
            outer = self._switch(stage)
            try:
                return function(*arguments, **keywords)
            finally:
                self._switch(outer)

        return call

    def _switch(self, stage: str | None) -> str | None:
        left, now = self._stage, time.process_time()
        if left:
            self.seconds[left] += now - self._since
        self._stage, self._since = stage, now
        return left


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("document", type=Path)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    text, options = arguments.document.read_text(encoding="utf-8"), CheckOptions()

    stopwatch = Stopwatch()
    with ExitStack() as patches:
        for stage, names in STAGES.items():
            for name in names:
                patches.enter_context(patch(name, stopwatch.timed(stage, resolve_name(name))))
        checker = Checker(Corrector(arguments.model))
        checker.check("This sentence loads the parser.", "markdown", options)
        stopwatch.seconds = dict.fromkeys(stopwatch.seconds, 0.0)
        stopwatch.timed(REST, checker.check)(text, "markdown", options)
        seconds = stopwatch.seconds | {"Total": sum(stopwatch.seconds.values())}
        if not (count := len(checker.sentences(text, "markdown", options))):
            parser.error(f"{arguments.document} has no English sentence")

    print(f"| Stage, for {count:,} sentences | CPU s | ms a sentence | Share |\n|---|--:|--:|--:|")
    for stage, spent in seconds.items():
        share = spent / seconds["Total"]
        print(f"| {stage} | {spent:.2f} | {1000 * spent / count:.2f} | {share:.0%} |")


if __name__ == "__main__":
    main()
