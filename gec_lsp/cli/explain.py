"""`gec-lsp explain`: why the model prefers one version of a sentence to another."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from engine import Corrector, Hypothesis, Sensitivity
from gec_lsp.checking.checker import Checker
from gec_lsp.cli.projects import Projects
from gec_lsp.cli.terminal import paint, printable

_EVIDENCE_SHOWN = 6


def run(arguments: Namespace) -> int:
    project = Projects(arguments).at(Path.cwd())
    corrector = Corrector(arguments.model, arguments.device)
    sentence = " ".join(arguments.sentence.split())
    found = Checker(corrector).check(sentence, "plaintext", project.options)
    findings = project.suppressions(None).shown(found)
    print(paint(f"Findings at {project.options.sensitivity} sensitivity", "1"))
    for finding in findings:
        print(f"  {printable(finding.message)} (confidence {finding.confidence:.2f})")
    if not findings:
        print("  None.")

    print(
        paint("\nThe evidence that weighed most (what it adds to the log odds of being right)", "1")
    )
    for suggestion in corrector.check(sentence, sensitivity=Sensitivity.EAGER):
        change = f"“{suggestion.span.of(sentence)}” to “{suggestion.fixes[0].text}”"
        print(f"  {printable(change)} (confidence {suggestion.confidence:.2f})")
        for name, weight in suggestion.evidence[:_EVIDENCE_SHOWN]:
            print(f"    {weight:+6.2f} {printable(name)}")

    hypotheses = corrector.n_best(sentence, arguments.n_best)
    print(paint("\nAlternatives, best first", "1"))
    for rank, hypothesis in enumerate(hypotheses, 1):
        unchanged = "  (unchanged)" if hypothesis.text == sentence else ""
        print(f"  #{rank} {printable(hypothesis.text)}{unchanged}")
    print(paint("\nWhat each feature adds to the score (its weight times its value)", "1"))
    print(*_table(hypotheses, corrector.weights), sep="\n")
    return 0


def _table(hypotheses: list[Hypothesis], weights: Mapping[str, float]) -> list[str]:
    """The features that tell the hypotheses apart the most come first."""
    shares = {
        name: [weight * hypothesis.features.get(name, 0.0) + 0.0 for hypothesis in hypotheses]
        for name, weight in weights.items()
    }
    rows = sorted(
        ((n, s) for n, s in shares.items() if any(s)), key=lambda r: min(r[1]) - max(r[1])
    )
    rows.append(("score", [hypothesis.score for hypothesis in hypotheses]))
    width = max(len(name) for name, _ in rows)
    header = " " * width + "".join(f"#{rank + 1}".rjust(9) for rank in range(len(hypotheses)))
    lines = (name.ljust(width) + "".join(f"{v:9.3f}" for v in values) for name, values in rows)
    return [f"  {line}" for line in (header, *lines)]
