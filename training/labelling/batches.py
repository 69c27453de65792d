"""Batches of sentences to label, and the answers to them. docs/labelling.md has the formats."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from engine import Edit, Register, Span
from training.data.readers import numbered_lines
from training.labelling.stand_off import Label, digest

_MARKS = {Register.PROSE: "", Register.FRAGMENT: "[h] ", Register.COMMENT: "[c] "}
_QUOTES = str.maketrans("’“”", '\'""')


class Question(NamedTuple):
    corpus: str
    text: str
    register: Register


def write_batch(path: Path, questions: Sequence[Question]) -> None:
    """`path` gets what the labeller sees. A JSON file beside it says where that came from."""
    lines = (f"{n} {_MARKS[each.register]}{each.text}\n" for n, each in enumerate(questions, 1))
    path.write_text("".join(lines), encoding="utf-8")
    path.with_suffix(".json").write_text(json.dumps([each._asdict() for each in questions]))


def read_batch(path: Path) -> list[Question]:
    rows = json.loads(path.with_suffix(".json").read_bytes())
    return [Question(row["corpus"], row["text"], Register(row["register"])) for row in rows]


def answered(batch: Path, answers: Path) -> Iterator[tuple[Question, Label | ValueError]]:
    """Each sentence that was not skipped. Of two answers with one number, the later counts."""
    given = dict(line.strip().partition(" ")[::2] for _, line in numbered_lines(answers))
    for number, question in enumerate(read_batch(batch), 1):
        if (answer := given.get(str(number), "").strip()) != "skip":
            try:
                yield question, _label(question, answer)
            except ValueError as fault:
                yield question, ValueError(f"{answers}, sentence {number}: {fault}")


def _label(question: Question, answer: str) -> Label:
    if not answer:
        raise ValueError("it has no answer")
    parts = [] if answer == "ok" else [part.strip() for part in answer.split(" | ")]
    plain = [_edit(question.text, part) for part in parts if not part.startswith("?")]
    optional = [_edit(question.text, part[1:]) for part in parts if part.startswith("?")]
    if any(a.end > b.start for a, b in pairwise(sorted(e.span for e in plain + optional))):
        raise ValueError("two edits overlap")
    return Label(question.corpus, digest(question.text), question.register, plain, optional)


def _edit(text: str, written: str) -> Edit:
    """Without the neighbouring words, which only served to find the place."""
    old, arrow, new = (side.strip() for side in written.translate(_QUOTES).partition(">"))
    if not (old and arrow) or old == new:
        raise ValueError(f"{written!r} is not of the form old>new")
    edges = [r"\b" * letter.isalnum() for letter in (old[0], old[-1])]
    places = list(re.finditer(re.escape(old).join(edges), text.translate(_QUOTES)))
    if len(places) != 1:
        raise ValueError(f"{old!r} must occur once, and not {len(places)} times")
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    new = new[head : len(new) - tail]
    span = Span(places[0].start() + head, places[0].end() - tail)
    return Edit(span, new.replace("'", "’") if "’" in text else new)
