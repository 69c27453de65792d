"""The evaluation report: one HTML file that needs nothing else."""

import base64
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from engine.bundle.manifest import NETWORKS, open_bundle
from engine.text.alignment import DELETE, INSERT, KEEP, align, steps_of
from training.data.examples import Tokens
from training.evaluation.breakdown import Breakdown
from training.evaluation.results import Result, comparison
from training.start import RECORDS

_EXAMPLES = 20
_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>gec-lsp evaluation</title>
<style>
body { font: 15px/1.5 sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border-bottom: 1px solid #ddd; padding: .2em .7em; text-align: left }
del { background: #fdd } ins { background: #dfd; text-decoration: none }
</style>
<h1>gec-lsp evaluation</h1>"""


def _table(rows: Sequence[Sequence[str]]) -> str:
    """The cells are HTML already."""
    cells = ("".join(f"<{'td' if i else 'th'}>{c}" for c in row) for i, row in enumerate(rows))
    return f"<table><tr>{'<tr>'.join(cells)}</table>"


def _text_table(rows: Iterable[Sequence[str]]) -> str:
    return _table([list(map(escape, row)) for row in rows])


def _image(axes: Axes) -> str:
    svg = io.BytesIO()
    cast(Figure, axes.figure).savefig(svg, format="svg", metadata={"Date": None})
    encoded = base64.b64encode(svg.getvalue()).decode()
    return f'<img alt="{escape(axes.get_title())}" src="data:image/svg+xml;base64,{encoded}">'


def _chart(title: str, axis: str, first: int, values: Sequence[float]) -> str:
    axes = Figure(figsize=(3.6, 2.4), layout="constrained").add_subplot(title=title, xlabel=axis)
    axes.plot(range(first, first + len(values)), values, marker=".")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _image(axes)


def _reliability_diagram(title: str, points: Sequence[tuple[float, float, int]]) -> str:
    """Each point is labelled with its number of suggestions."""
    axes = Figure(figsize=(4, 4), layout="constrained").add_subplot(
        title=title, xlabel="confidence", ylabel="share that is right"
    )
    axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
    axes.plot([point[0] for point in points], [point[1] for point in points], marker="o")
    for confidence, right, count in points:
        axes.annotate(str(count), (confidence, right), (4, -10), textcoords="offset points")
    return _image(axes)


def _difference(source: Tokens, target: Tokens) -> str:
    words = []
    for step, i, j in steps_of(align(source, target)):
        if step != INSERT:
            words.append(escape(source[i]) if step == KEEP else f"<del>{escape(source[i])}</del>")
        if step not in (KEEP, DELETE):
            words.append(f"<ins>{escape(target[j])}</ins>")
    return " ".join(words)


def _examples(result: Result) -> str:
    """Evenly spaced among the changed sentences, so that none is picked for its looks."""
    changed = [
        [
            _difference(e.source, output),
            _difference(e.source, e.references[0]),
            f"{c[0]:.0f} of {c[1]:.0f}",
        ]
        for e, output, c in zip(result.examples, result.outputs, result.counts, strict=True)
        if list(e.source) != list(output)
    ]
    sample = changed[:: max(len(changed) // _EXAMPLES, 1)][:_EXAMPLES]
    return _table([["Output", "First reference", "Right"], *sample])


def _training(bundle: Path) -> Iterator[str]:
    yield f"<h2>Training of {escape(str(bundle))}</h2>"
    records = json.loads((bundle / RECORDS).read_bytes()) if (bundle / RECORDS).exists() else {}
    for name in (name for name in NETWORKS if name in records):
        for part in "training", "development":
            losses = [epoch[part] for epoch in records[name]["curve"]]
            yield _chart(f"{name.upper()}: {part} loss", "epoch", 1, losses)
        figures = ([key, f"{value:.3f}"] for key, value in records[name]["held out"].items())
        yield _text_table([[f"{name.upper()} on held-out pairs", ""], *figures])
    for name, phase in records.get("tagger", {}).items():
        last = {f"{part} loss": loss for part, loss in phase["curve"][-1].items()}
        figures = ([key, f"{value:.3f}"] for key, value in (last | phase["held out"]).items())
        yield _text_table([[name, f"{phase['subwords']:,} subwords"], *figures])
    if "mert" in records:
        scores = [100 * iteration["score"] for iteration in records["mert"]]
        yield _chart("MERT: score on the tuning set", "iteration", 0, scores)
    for corpus, points in records.get("judge", {}).get("reliability", {}).items():
        yield _reliability_diagram(f"The judge on {corpus}, cross-validated", points)
    weights = ([name, f"{weight:.3f}"] for name, weight in open_bundle(bundle)[0].weights.items())
    yield _text_table([["Feature", "Weight"], *weights])


def html_report(
    results: Mapping[str, Sequence[Result]], breakdowns: Mapping[str, Breakdown]
) -> str:
    """By corpus: a result for each system, and the last system's breakdown if it is a bundle."""
    parts = [_HEAD]
    for corpus, systems in results.items():
        parts += f"<h2>{escape(corpus)}</h2>", _text_table(comparison(systems))
        parts += (
            f"<h3>Corrections by {escape(str(systems[-1].system))}</h3>",
            _examples(systems[-1]),
        )
        if breakdown := breakdowns.get(corpus):
            parts += (
                _text_table(breakdown.by_category()),
                _reliability_diagram("Reliability", breakdown.reliability()),
            )
    for system in dict.fromkeys(result.system for each in results.values() for result in each):
        if system.is_dir():
            parts += _training(system)
    return "\n".join(parts)
