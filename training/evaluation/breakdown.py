"""A bundle's suggestions, each judged alone: accuracy by category, and how true confidence is."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine import Category, Sensitivity
from engine.bundle.manifest import open_bundle
from engine.judge.edit_types import categorise
from engine.pipeline import Pipeline
from engine.text.alignment import TokenEdit, align, apply_token_edits, edits_of, sets_case
from engine.text.tokens import cased_key, pretokenised
from training.data.cased import marked
from training.data.examples import Example, batches
from training.data.labels import Verdict
from training.evaluation.reliability import reliability


class Outcome(NamedTuple):
    category: Category
    confidence: float
    right: bool


class Breakdown(NamedTuple):
    """`errors` has the category of each edit in the first reference, and whether it was made."""

    suggestions: list[Outcome]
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
        return reliability([outcome[1:] for outcome in self.suggestions])


@lru_cache(maxsize=1)
def _pipeline(bundle: Path) -> Pipeline:
    return Pipeline.of(*open_bundle(bundle))


def _judge(bundle: Path, level: Sensitivity, batch: Sequence[tuple[int, Example]]) -> Breakdown:
    pipeline, found = _pipeline(bundle), Breakdown([], [])
    sentences = [example.sentence() for _, example in batch]
    proposed = pipeline.proposals(sentences, level)
    for (_, example), sentence, proposals in zip(batch, sentences, proposed, strict=True):
        for edits, _, category, confidence, _ in proposals:
            verdict = example.verdict(sentence, pipeline.system.words(sentence, edits))
            if verdict is not Verdict.OPTIONAL:
                found.suggestions.append(Outcome(category, confidence, verdict is Verdict.RIGHT))
        keys = sentence.keys
        outcomes = {tuple(apply_token_edits(keys, p.edits)) for p in proposals}
        outcomes |= {tuple(apply_token_edits(keys, [e])) for p in proposals for e in p.edits}
        sides = sentence.tokens, pretokenised(" ".join(example.references[0]))
        for run in marked(*([cased_key(token.text) for token in side] for side in sides)).edits:
            category = categorise(sentence, _steps(keys, run), pipeline.system.lexicon)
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
