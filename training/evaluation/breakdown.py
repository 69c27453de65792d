"""A bundle's suggestions, each judged alone: accuracy by category, and how true confidence is."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine import Category, Sensitivity
from engine.bundle.manifest import open_bundle
from engine.presenting.categories import categorise
from engine.proposer import Proposer
from engine.text.alignment import TokenEdit, align, apply_token_edits, edits_of, sets_case
from engine.text.tokens import cased_key, pretokenised
from training.data.cased import marked
from training.data.examples import Example, batches

_BINS = 10


class Verdict(NamedTuple):
    category: Category
    confidence: float
    right: bool


class Breakdown(NamedTuple):
    """`errors` has the category of each edit in the first reference, and whether it was made."""

    suggestions: list[Verdict]
    errors: list[tuple[Category, bool]]

    def by_category(self) -> list[list[str]]:
        """Rows of text under a header."""
        made, errors = Counter(v[::2] for v in self.suggestions), Counter(self.errors)
        rows = [["Category", "Suggestions", "Precision", "Errors", "Recall"]]
        for category in Category:
            row = [category.value]
            for counts in made, errors:
                total = counts[category, True] + counts[category, False]
                row += str(total), f"{100 * counts[category, True] / total:.0f}" if total else ""
            rows += [row] if row[2] or row[4] else []
        return rows

    def reliability(self) -> list[tuple[float, float, int]]:
        """For each tenth of the scale that is in use: mean confidence, share right, and count."""
        values = np.array([verdict[1:] for verdict in self.suggestions]).reshape(-1, 2)
        bins = (values[:, 0] * _BINS).astype(int).clip(max=_BINS - 1)
        groups = (values[bins == number] for number in np.unique(bins))
        return [(group[:, 0].mean(), group[:, 1].mean(), len(group)) for group in groups]


@lru_cache(maxsize=1)
def _proposer(bundle: Path) -> Proposer:
    return Proposer.of(*open_bundle(bundle))


def _judge(bundle: Path, level: Sensitivity, batch: Sequence[tuple[int, Example]]) -> Breakdown:
    proposer, found = _proposer(bundle), Breakdown([], [])
    sentences = [example.sentence() for _, example in batch]
    proposed = proposer.propose(sentences, level)
    for (_, example), sentence, proposals in zip(batch, sentences, proposed, strict=True):
        for edits, _, category, confidence in proposals:
            right = example.accepts(sentence, proposer.system.words(sentence, edits))
            found.suggestions.append(Verdict(category, confidence, right))
        keys = sentence.keys
        outcomes = {tuple(apply_token_edits(keys, p.edits)) for p in proposals}
        outcomes |= {tuple(apply_token_edits(keys, [e])) for p in proposals for e in p.edits}
        sides = sentence.tokens, pretokenised(" ".join(example.references[0]))
        for run in marked(*([cased_key(token.text) for token in side] for side in sides)).edits:
            category = categorise(sentence, _steps(keys, run), proposer.system.lexicon)
            found.errors.append((category, tuple(apply_token_edits(keys, [run])) in outcomes))
    return found


def _steps(keys: Sequence[str], run: TokenEdit) -> Sequence[TokenEdit]:
    if sets_case(keys, run):
        return [run]
    return edits_of(align(keys[run.start : run.end], run.words), run.words, run.start) or [run]


def breakdown(
    workers: Executor, bundle: Path, examples: Sequence[Example], level: Sensitivity
) -> Breakdown:
    work, whole = batches(examples), Breakdown([], [])
    done = workers.map(partial(_judge, bundle, level), work)
    for part in tqdm(done, "categories", len(work), leave=False, disable=None):
        whole.suggestions.extend(part.suggestions)
        whole.errors.extend(part.errors)
    return whole
