"""`gec-lsp correct`: a line in, its correction out, in order and in constant memory."""

import sys
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from engine import Corrector, Hypothesis
from gec_lsp.checking.checker import Checker, CheckOptions, DocumentError, Finding
from gec_lsp.checking.fixing import SURE, fix_all
from gec_lsp.checking.reading import Obstacle
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.cli.batches import Batch, batches
from gec_lsp.cli.jobs import usable_cores
from gec_lsp.cli.projects import Projects
from gec_lsp.cli.terminal import complain
from gec_lsp.files.reading import decode_document

SPREAD_FROM_BYTES = 30_000
"""Less text than this is corrected before other processes would repay loading the model."""
BATCHES_PER_WORKER = 8
"""In hand at a time: enough that one slow batch leaves no core idle."""


@dataclass(frozen=True)
class _Task:
    """All that an answer depends on besides its line."""

    model: str | None
    device: str
    options: CheckOptions
    suppressions: Suppressions
    fix_from: float
    tokenized: bool
    n_best: int | None


class _Answer(NamedTuple):
    output: bytes
    problem: str | None = None


def run(arguments: Namespace) -> int:
    project = Projects(arguments).at(Path.cwd())
    fixing = project.options, project.suppressions(None), SURE if arguments.only_sure else 0.0
    task = _Task(arguments.model, arguments.device, *fixing, arguments.tokenized, arguments.n_best)
    _load(task.model, task.device)  # A bad model is reported without waiting for input.
    workers = usable_cores(arguments)
    # Python aborts if it exits while a thread waits on the buffered stream.
    stdin = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    status = 0
    with closing(_answers(task, batches(stdin.read), workers)) as answers:
        for output, problem in answers:
            if problem:
                complain(problem)
                status = 2
            sys.stdout.buffer.write(output)
            sys.stdout.buffer.flush()
    return status


def _answers(task: _Task, stream: Iterator[Batch], workers: int) -> Generator[_Answer, None, None]:
    """From this process, until the input has proved long and comes faster than it is answered."""
    for batch in stream:
        if workers > 1 and batch.backlog and batch.received >= SPREAD_FROM_BYTES:
            from gec_lsp.cli.workers import spread  # Slow to import, and short runs never need it.

            work, rest = partial(_answer_batch, task), chain([batch], stream)
            with closing(spread(work, rest, workers, ahead=BATCHES_PER_WORKER * workers)) as done:
                yield from chain.from_iterable(done)
            return
        yield from _answer_lines(task, batch)


def _answer_batch(task: _Task, batch: Batch, _advance: object) -> list[_Answer]:
    return list(_answer_lines(task, batch))


def _answer_lines(task: _Task, batch: Batch) -> Iterator[_Answer]:
    for number, data in enumerate(batch.lines, batch.first):
        try:
            line = decode_document(data, f"stdin, line {number + 1}")
            yield _Answer(_corrected(task, number, line).encode())
        except DocumentError as error:
            # The line passes through, so that the rest stay beside their originals.
            yield _Answer(b"" if task.n_best else data, str(error))


@lru_cache(maxsize=1)
def _load(model: str | None, device: str) -> tuple[Corrector, Checker]:
    corrector = Corrector(model, device)
    return corrector, Checker(corrector, cache_size=1000)


def _corrected(task: _Task, number: int, line: str) -> str:
    (corrector, checker), options = _load(task.model, task.device), task.options
    text = line.rstrip("\r\n")
    sentence = text.removeprefix("\ufeff")
    if task.n_best:
        best = corrector.n_best(sentence, task.n_best, tokenized=task.tokenized)
        return "".join(_moses_line(number, hypothesis) for hypothesis in best)
    if task.tokenized:
        corrected = corrector.correct_tokenized(
            sentence,
            sensitivity=options.sensitivity,
            dictionary=options.dictionary,
            dialect=options.dialect,
        )
    else:
        check = partial(_findings, checker, options, number)
        corrected = fix_all(text, check, task.suppressions, task.fix_from).text
    return corrected + (line[len(text) :] or "\n")


def _findings(checker: Checker, options: CheckOptions, number: int, text: str) -> list[Finding]:
    review = checker.review(checker.sentences(text, "plaintext", options), options)
    if review.unread:
        raise DocumentError(f"stdin, line {number + 1}: not checked because of {Obstacle.FAILED}")
    return review.findings


def _moses_line(number: int, hypothesis: Hypothesis) -> str:
    features = " ".join(f"{name}= {value:.6g}" for name, value in hypothesis.features.items())
    text = hypothesis.text.replace("|", "&#124;")  # Moses's own escape for its separator.
    return f"{number} ||| {text} ||| {features} ||| {hypothesis.score:.6g}\n"
