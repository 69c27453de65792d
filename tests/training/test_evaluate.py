import json
from pathlib import Path

import numpy as np
import pytest

import training
from engine import Category
from training.evaluate import main
from training.evaluation.breakdown import Breakdown, Outcome
from training.evaluation.significance import interval, paired_bootstrap, sign_test

SAMPLE = Path(training.__file__).parent / "sample"
ON_SAMPLE = ["--data", str(SAMPLE), "--corpus", "sample-tune"]


def counts(right, wrong):
    return np.array([[1.0, 1, 1]] * right + [[0, 1, 1]] * wrong)


def test_the_interval_holds_the_score_and_narrows_with_data():
    (low, high), (lower, higher) = interval(counts(500, 500)), interval(counts(50, 50))
    assert lower < low < 0.5 < high < higher
    assert high - low == pytest.approx(2 * 1.96 * 0.5 / 1000**0.5, rel=0.15)


@pytest.mark.parametrize("test", [sign_test, paired_bootstrap])
def test_only_a_gain_is_significant(test):
    assert test(counts(70, 30), counts(50, 50)) < 0.01
    assert test(counts(50, 50), counts(50, 50)) == 1
    assert test(counts(50, 50), counts(70, 30)) > 0.99


def test_files_and_a_bundle_are_compared_and_reported(tiny_model, tmp_path, capsys):
    pairs = [json.loads(row) for row in (SAMPLE / "tune.jsonl").read_text().splitlines()]
    files = [tmp_path / "source", tmp_path / "<b>target"]
    for file, side in zip(files, ("source", "target"), strict=True):
        file.write_bytes(
            "".join(pair[side] + "\r\n" for pair in pairs).encode("utf-8-sig") + b"\r\n"
        )
    report = tmp_path / "report.html"
    assert main([*map(str, files), str(tiny_model), *ON_SAMPLE, "--html", str(report)]) == 0
    unchanged, perfect, ours = (row.split() for row in capsys.readouterr().out.splitlines()[-3:])
    assert (unchanged[3], perfect[1:4]) == ("0.00", ["100.00"] * 3)
    assert 50 < float(ours[3]) < 100
    assert float(ours[-1]) < 0.01
    html = report.read_text("utf-8")
    for part in "NNJM: development loss", "MERT: score", "lm_general", "<del>a</del> <ins>an</ins>":
        assert part in html
    assert 'alt="Reliability"' in html
    assert "&lt;b&gt;target" in html
    assert "<b>" not in html


def test_a_file_of_the_wrong_length_is_refused(tmp_path, capsys):
    (tmp_path / "short").write_text("One line\n")
    assert main([str(tmp_path / "short"), *ON_SAMPLE]) == 2
    assert "has 1 lines, but sample-tune has 24" in capsys.readouterr().err


def test_a_bundle_is_scored_by_category(tiny_model, tmp_path, capsys):
    pairs = [("She ate a apple.", "She ate an apple."), ("He has a orange.", "He has a orange.")]
    pairs += [("We sat at the garden.", "We sat in the garden.")]
    rows = (json.dumps({"source": source, "target": target}) for source, target in pairs)
    (tmp_path / "pairs").write_text("\n".join(rows))
    listing = 'corpus = [{name = "few", kind = "pairs", path = "pairs", role = "test"}]'
    (tmp_path / "corpora.toml").write_text(listing)
    assert main([str(tiny_model), "--data", str(tmp_path), "--categories"]) == 0
    table = [row.split() for row in capsys.readouterr().out.splitlines()[-2:]]
    assert table == [["article", "2", "50", "1", "100"], ["preposition", "0", "1", "0"]]


def test_reliability_compares_confidence_with_the_share_that_is_right():
    verdicts = [(0.12, False), (0.18, True), (0.92, True), (1.0, True)]
    points = Breakdown([Outcome(Category.ARTICLE, *each) for each in verdicts], []).reliability()
    assert np.allclose(points, [(0.15, 0.5, 2), (0.96, 1, 2)])
