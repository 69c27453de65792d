import json
from pathlib import Path

import pytest

import training
from engine import Corrector
from training.all import main as train
from training.data.corpora import read_corpora
from training.mine import main

SAMPLE = Path(training.__file__).parent / "sample"
WRONG, RIGHT = "Each worker have a queue.", "Each worker has a queue."


@pytest.fixture
def out(tmp_path):
    return tmp_path / "team"


@pytest.fixture
def mined(out):
    """Call it with the command's arguments to get the pairs and the text."""

    def run(*arguments):
        assert main([*map(str, arguments), "--out", str(out)]) == 0
        lines = {c.kind: c.path.read_text("utf-8").splitlines() for c in read_corpora(out)}
        return [tuple(json.loads(row).values()) for row in lines.get("pairs", ())], lines["text"]

    return run


def test_history_gives_pairs_and_the_last_commit_gives_text(repository, mined):
    repository.commit({"a.md": f"{WRONG} It waits for 5 seconds.\n\nIt recieves a job.\n"})
    repository.commit({"a.md": f"{RIGHT} It waits for 9 seconds.\n\nIt recieves a job.\n"}, "Typo")
    repository.commit({"a.md": f"{RIGHT} It waits for 9 seconds.\n\nIt receives\na job.\n"})
    (repository.path / "a.md").write_text("This draft is not committed.")
    assert mined(repository.path) == (
        [("It recieves a job.", "It receives a job.", False), (WRONG, RIGHT, True)],
        [f"{RIGHT} It waits for 9 seconds.", "It receives a job."],
    )
    assert repository.git("status", "--short") == "M a.md"


def test_branches_renames_and_odd_names_are_followed(repository, mined):
    rest = "\n\nThe rest of this page stays just as it was.\n" * 5
    repository.commit({"old.md": WRONG + rest})
    repository.git("switch", "--quiet", "--create", "fix")
    (repository.path / "old.md").unlink()
    repository.commit({"größe und form.MD": RIGHT + rest}, ":100644 is an odd subject")
    repository.git("switch", "--quiet", "main")
    repository.commit({"code.py": "x = 1"})
    repository.git("merge", "--quiet", "--no-edit", "fix")
    assert mined(repository.path)[0] == [(WRONG, RIGHT, False)]


def test_a_change_that_was_undone_is_no_correction(repository, mined):
    for text in RIGHT, WRONG, RIGHT:
        repository.commit({"a.md": text})
    assert mined(repository.path) == ([], [RIGHT])


def test_saving_a_file_another_way_changes_nothing(repository, mined):
    repository.commit({"a.md": f'It\'s a "big"\njob.\n\n{WRONG}\n'})
    repository.commit({"a.md": f"\ufeffIt’s a “big”\r\njob.\r\n\r\n{RIGHT}\r\n"})
    assert mined(repository.path) == ([(WRONG, RIGHT, False)], ['It\'s a "big" job.', RIGHT])


def test_nothing_about_people_or_commits_is_kept(repository, mined, out):
    page = "{}\n\nAsk Wilhelmina Okonkwo for {} key. Thanks go to Tobias Lindqvist for it."
    repository.commit({"a.md": page.format(WRONG, "an"), "AUTHORS.md": "It is by Ada Quill."})
    message = (
        "Fix the grammar for Project Heron\n\nCo-authored-by: Tobias Lindqvist <t@example.org>"
    )
    commit = repository.commit({"a.md": page.format(RIGHT, "a")}, message)
    assert mined(repository.path) == ([(WRONG, RIGHT, True)], [RIGHT])
    written = "".join(path.read_text() for path in out.iterdir()).lower()
    private = "okonkwo", "lindqvist", "quill", "@", "heron", commit, repository.path.name
    assert [word for word in private if word in written] == []


def test_files_can_be_chosen_by_folder_and_by_pattern(repository, new_repository, mined):
    names = "docs/a.md", "docs/Drafts/b.md", "docs/vendor/c.md", "d.md"
    for verb in "have", "has":
        repository.commit({name: f"Each worker {verb} `{name}` open." for name in names})
    other = new_repository("other")
    other.commit({"a.rst": RIGHT})
    pairs, text = mined(repository.path / "docs", other.path, "--exclude", "/Drafts/")
    assert text == ["Each worker has `docs/a.md` open.", RIGHT]
    assert [target for _, target, _ in pairs] == text[:1]


def test_what_cannot_be_read_is_reported(repository, mined, tmp_path, capsys):
    repository.commit({"a.md": WRONG})
    repository.commit({"a.md": RIGHT, "b.md": b"The caf\xe9 is open."})
    repository.git("clone", "--quiet", "--depth=1", repository.path.as_uri(), tmp_path / "shallow")
    assert mined(tmp_path / "shallow") == ([], [RIGHT])
    messages = capsys.readouterr().err
    assert "b.md: not UTF-8" in messages
    assert "--unshallow" in messages


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "absent: "),
        ("plain", "plain: not a git repository"),
        ("empty", "has no commit"),
        ("code", "found no English"),
    ],
)
def test_a_bad_repository_leaves_the_last_result(
    repository, new_repository, mined, out, tmp_path, capsys, name, message
):
    repository.commit({"a.md": RIGHT})
    mined(repository.path)
    before = {path: path.read_bytes() for path in out.iterdir()}
    (tmp_path / "plain").mkdir()
    new_repository("empty")
    new_repository("code").commit({"code.py": "x = 1"})
    assert main([str(tmp_path / name), "--out", str(out)]) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in out.iterdir()} == before


def test_a_folder_of_other_corpora_is_not_replaced(repository, out, capsys):
    repository.commit({"a.md": RIGHT})
    out.mkdir()
    (out / "corpora.toml").write_text("# My own list")
    assert main([str(repository.path), "--out", str(out)]) == 2
    assert "Choose another --out" in capsys.readouterr().err
    assert [path.read_text() for path in out.iterdir()] == ["# My own list"]


def build(tmp_path, *folders):
    data = [argument for folder in folders for argument in ("--data", str(folder))]
    places = "--out", str(tmp_path / "bundle"), "--cache", str(tmp_path / "cache")
    return train(["--profile", "tiny", *data, *places])


def test_a_history_adapts_a_bundle(repository, mined, out, tiny_model, tmp_path):
    page = "\n\n".join(
        f"{who} the {{0}} {when}."
        for who in ("We restart", "They check", "You stop")
        for when in ("every day", "at night", "after lunch")
    )
    for word in "zorblaxx", "zorblax":
        repository.commit({"a.md": page.format(word)})
    assert len(mined(repository.path)[0]) == 9
    assert build(tmp_path, SAMPLE, out) == 0
    adapted, plain = Corrector(tmp_path / "bundle"), Corrector(tiny_model)
    wrong, right = "We check the zorblaxx every day.", "We check the zorblax every day."
    assert (plain.knows("zorblax"), adapted.knows("zorblax")) == (False, True)
    assert [c.correct(wrong, sensitivity="eager") for c in (plain, adapted)] == [wrong, right]
    assert "| team-edits | pairs | train | internal |" in (
        (tmp_path / "bundle/MODEL_CARD.md").read_text()
    )


def test_a_few_pairs_alone_are_refused(repository, mined, out, kenlm_programs, tmp_path, capsys):
    for text, message in (WRONG, "needs a corpus of kind pairs"), (RIGHT, "too few"):
        repository.commit({"a.md": text})
        mined(repository.path)
        assert "too few corrections" in capsys.readouterr().out
        assert build(tmp_path, out) == 2
        assert message in capsys.readouterr().err


def test_folders_that_clash_are_refused(repository, mined, out, tmp_path, capsys):
    repository.commit({"a.md": RIGHT})
    mined(repository.path)
    assert build(tmp_path, out, out) == 2
    assert "both have a corpus named team-docs" in capsys.readouterr().err
    other = tmp_path / "other"
    assert main([str(repository.path), "--name", "other", "--out", str(other)]) == 0
    for folder in out, other:
        (folder / "SOURCES.md").write_text("Credits")
    assert build(tmp_path, out, other) == 2
    assert "both have a SOURCES.md" in capsys.readouterr().err
