"""`gec-lsp correct`: a line in, its correction out, with nothing kept in between."""

import sys
from argparse import Namespace
from pathlib import Path

from engine import Corrector, Hypothesis
from gec_lsp.checker import Checker, DocumentError, apply_fixes
from gec_lsp.cli.projects import Projects
from gec_lsp.cli.terminal import complain
from gec_lsp.files import decode_document


def run(arguments: Namespace) -> int:
    project = Projects(arguments).at(Path.cwd())
    options = project.options
    corrector = Corrector(arguments.model, arguments.device)
    checker = Checker(corrector, cache_size=1000)

    def answer(number: int, line: str) -> str:
        text = line.rstrip("\r\n")
        sentence = text.removeprefix("\ufeff")
        if arguments.n_best:
            best = corrector.n_best(sentence, arguments.n_best, tokenized=arguments.tokenized)
            return "".join(_moses_line(number, hypothesis) for hypothesis in best)
        if arguments.tokenized:
            corrected = corrector.correct_tokenized(
                sentence,
                sensitivity=options.sensitivity,
                dictionary=options.dictionary,
                dialect=options.dialect,
            )
        else:
            findings = checker.check(text, "plaintext", options)
            corrected = apply_fixes(text, project.undismissed(findings))
        return corrected + (line[len(text) :] or "\n")

    status = 0
    for number, data in enumerate(sys.stdin.buffer):
        try:
            output = answer(number, decode_document(data, f"stdin, line {number + 1}")).encode()
        except DocumentError as error:
            complain(str(error))
            # The line passes through, so that the rest stay beside their originals.
            output, status = b"" if arguments.n_best else data, 2
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    return status


def _moses_line(number: int, hypothesis: Hypothesis) -> str:
    features = " ".join(f"{name}= {value:.6g}" for name, value in hypothesis.features.items())
    text = hypothesis.text.replace("|", "&#124;")  # Moses's own escape for its separator.
    return f"{number} ||| {text} ||| {features} ||| {hypothesis.score:.6g}\n"
