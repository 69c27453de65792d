import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import training
from engine import Corrector, Register
from engine.bundle.manifest import DEFAULT_BUNDLE, open_bundle, sha256_of
from training.all import main
from training.data.corpora import read_corpora
from training.data.held_out import Exclusions
from training.errors import TrainingError
from training.labelling.stand_off import Label, digest, sentences_of, write_labels
from training.ngram import programs
from training.profiles import read_profile
from training.stages import Stages, checkpoint_path

SAMPLE = Path(training.__file__).parent / "sample"


def contents(folder):
    return {path.name: sha256_of(path) for path in folder.iterdir()}


def test_a_stage_runs_once_for_the_same_content(tmp_path):
    runs, source, stages = [], tmp_path / "source", Stages(tmp_path / "cache")

    def copy(output, path):
        runs.append(path.read_text())
        (output / "copy").write_text(path.read_text())

    for text, version in ("a", 1), ("a", 1), ("b", 1), ("b", 2), ("a", 1):
        source.write_text(text)
        assert (stages.run(copy, version, source) / "copy").read_text() == text
    assert runs == ["a", "b", "b"]


def test_a_failed_stage_leaves_its_checkpoint_and_no_result(tmp_path):
    def fragile(output):
        checkpoint = checkpoint_path(output, "step")
        if not checkpoint.exists():
            checkpoint.touch()
            (output / "half").touch()
            raise KeyboardInterrupt
        (output / "whole").touch()

    with pytest.raises(KeyboardInterrupt):
        Stages(tmp_path).run(fragile, 1)
    assert list(contents(Stages(tmp_path).run(fragile, 1))) == ["whole"]


def test_a_run_that_is_killed_again_and_again_gives_the_same_bundle(kenlm_programs, tmp_path):
    command = [sys.executable, "-m", "training.all", "--cache", "cache"]
    for moment in "Stage lexicon", "NNJM epoch 1", "MERT iteration 1", "Stage findings":
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
            assert any(line.startswith(moment) for line in run.stderr)
            run.kill()
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "MERT" not in done.stderr
    assert "--data" in done.stdout
    # In the same environment, since the networks' last bits depend on the number of threads.
    subprocess.run([*command, "--cache", "other", "--out", "whole"], cwd=tmp_path, check=True)
    assert contents(tmp_path / "build/tiny") == contents(tmp_path / "whole")


@pytest.mark.parametrize("metric", ["bleu", "gleu"])
def test_other_metrics_tune_on_a_held_out_split(kenlm_programs, tmp_path, capsys, metric):
    data = shutil.copytree(SAMPLE, tmp_path / "data")
    listing = data / "corpora.toml"
    listing.write_text(listing.read_text().replace('role = "tune"', ""))
    (data / "sample-words-copyright.txt").write_text("A notice")
    places = ["--data", str(data), "--out", str(tmp_path / "out"), "--cache", str(tmp_path)]
    assert main(["--profile", "tiny", "--metric", metric, *places]) == 0
    assert f"MERT iteration 2: {metric}" in capsys.readouterr().err
    assert (
        Corrector(tmp_path / "out").correct("She ate a apple.", sensitivity="eager")
        == "She ate an apple."
    )
    card = (tmp_path / "out/MODEL_CARD.md").read_text()
    assert "| sample-text | text | train | MIT |" in card
    assert "sample-words-copyright.txt" in card


def test_a_tuning_corpus_counts_by_its_importance(kenlm_programs, tmp_path):
    data = shutil.copytree(SAMPLE, tmp_path / "data")
    (data / "hard.jsonl").write_text('{"source": "It is big.", "target": "It was huge."}\n' * 20)
    with (data / "corpora.toml").open("a") as listing:
        listing.write('[[corpus]]\nname = "hard"\nkind = "pairs"\n')
        listing.write('path = "hard.jsonl"\nrole = "tune"\n')
    tiny = (SAMPLE.parent / "profiles/tiny.toml").read_text()
    tiny = tiny.replace("iterations = 2", "iterations = 0\nMORE")

    def score(setting):
        (tmp_path / "mine.toml").write_text(tiny.replace("MORE", setting))
        places = ["--data", data, "--out", tmp_path / "out", "--cache", tmp_path / "cache"]
        arguments = ["--profile", tmp_path / "mine.toml", "--without", "nnglm", "nnjm", *places]
        assert main(list(map(str, arguments))) == 0
        return json.loads((tmp_path / "out/training.json").read_bytes())["mert"][0]["score"]

    assert score("") < score("importance = { hard = 0 }") == score('corpora = ["sample-tune"]')


def test_only_a_bundle_is_ever_replaced(tiny_model, tmp_path, capsys):
    out = shutil.copytree(tiny_model, tmp_path / "out")
    arguments = ["--out", str(out), "--cache", str(tiny_model.parent / "cache")]
    assert main(arguments) == 0
    (out / "thesis.txt").write_text("years of work")
    assert main(arguments) == 2
    assert "holds thesis.txt" in capsys.readouterr().err
    assert contents(out).items() > contents(tiny_model).items()
    assert (out / "thesis.txt").read_text() == "years of work"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[mert]\nrun = 3", "run"),
        ('[mert]\nmetric = "f1"', "metric"),
        ('[search]\nsources = ["magic"]', "magic"),
        ("[weights]\nlm_general = 1\nluck = 2", "luck"),
        ("[mert", "line 1|end of document"),
    ],
)
def test_a_wrong_profile_is_explained(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(TrainingError, match=f"mine.toml: .*({message})"):
        read_profile(str(tmp_path / "mine.toml"))


@pytest.mark.parametrize(
    "text",
    [
        "[mert]\nimportance = { essays = 2 }",
        '[mert]\ncorpora = ["essays"]',
        "[[tagger.phases]]\npasses = {}\npasses_of = { essays = 2 }\nlabels = 'given'\n"
        "learning_rate = 1\nbatch_size = 1\ndropout = 0\nseed = 1",
    ],
)
def test_a_name_that_matches_no_corpus_is_an_error(tmp_path, capsys, text):
    (tmp_path / "mine.toml").write_text(text)
    assert main(["--profile", str(tmp_path / "mine.toml"), "--data", str(SAMPLE)]) == 2
    assert "named essays" in capsys.readouterr().err


def test_a_run_can_stop_early(kenlm_programs, tmp_path, capsys):
    assert (
        main(["--until", "lexicon", "--cache", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
    )
    stages = {path.name.partition("-")[0] for path in tmp_path.glob("*-*")}
    assert stages == {"hold_out", "prepare_pairs", "prepare_text", "lexicon"}
    assert "Stopped after lexicon" in capsys.readouterr().out
    assert (
        main(["--until", "teacher", "--cache", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
    )
    assert not [*tmp_path.glob("nnglm-*"), *tmp_path.glob("out")]


def test_the_shipped_model_can_be_continued_and_forgets_nothing(tmp_path):
    out = tmp_path / "more"
    assert main(["--profile", "tiny", "--start", "--cache", str(tmp_path), "--out", str(out)]) == 0
    text = "The list of open questions are rather long."
    assert Corrector(out).correct(text, sensitivity="eager") == text.replace("are", "is")
    before, after = contents(DEFAULT_BUNDLE), contents(out)
    assert all(before[name] != after[name] for name in ("tagger.data", "nnjm.bin", "phrases.bin"))
    assert all(before[name] == after[name] for name in ("general.kenlm", "SOURCES.md"))
    assert "CC BY-SA 4.0" in (out / "MODEL_CARD.md").read_text()


def test_a_judge_can_be_fitted_to_a_bundle_whose_models_stay(tmp_path):
    old, out = Path(__file__).parents[1] / "engine/bundle/released/format-3", tmp_path / "out"
    assert main(["--judge", str(old), "--cache", str(tmp_path / "cache"), "--out", str(out)]) == 0
    before, after = (open_bundle(folder)[0] for folder in (old, out))
    assert (models(after), after.weights) == (models(before), before.weights)
    assert after.judge["margin"] > 0 == len(after.calibration)


def test_a_bundle_is_retuned_on_a_round_of_labels_that_trains_nothing(tmp_path):
    old, out = Path(__file__).parents[1] / "engine/bundle/released/format-3", tmp_path / "out"
    sample = Path(training.__file__).parent / "sample"
    corpus = next(each for each in read_corpora(sample) if each.kind == "text")
    texts = list(sentences_of(corpus))[:20]
    labels = [Label(corpus.name, digest(text), Register.PROSE, [], []) for text in texts]
    write_labels(tmp_path / "ours.jsonl", labels)
    tiny = (sample.parent / "profiles/tiny.toml").read_text()
    chosen = f"tuning_labels = [{json.dumps(str(tmp_path / 'ours.jsonl'))}]"
    (tmp_path / "p.toml").write_text(tiny.replace("tuning_labels = []", chosen))
    flags = ["--profile", tmp_path / "p.toml", "--data", sample, "--cache", tmp_path / "cache"]
    assert main([*map(str, ["--retune", old, "--out", out, *flags])]) == 0

    before, after = (open_bundle(folder)[0] for folder in (old, out))
    assert models(after) == models(before)
    assert after.weights.keys() == before.weights.keys() and after.weights != before.weights
    assert {each["name"]: each["role"] for each in after.corpora}["ours"] == "tune"
    (held_out,) = (tmp_path / "cache").glob("hold_out-*")
    assert set(Exclusions.of(held_out).sentences(corpus, texts)) == set()


def models(manifest):
    return {name: file["sha256"] for name, file in manifest.files.items()}


def test_missing_build_tools_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.setattr(programs, "user_cache_path", lambda name: tmp_path)
    with pytest.raises(TrainingError, match=r"without a C\+\+ compiler.*train extra"):
        programs.kenlm_program("lmplz")
