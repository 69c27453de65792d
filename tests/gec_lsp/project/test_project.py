import pytest

from engine import Dialect, Sensitivity
from gec_lsp.project.config_file import disable_category
from gec_lsp.project.project import Project
from gec_lsp.project.settings import Settings


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file under a folder that holds `config` and the repository `repo`."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (tmp_path / "repo" / ".git").mkdir(parents=True)

    def write(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))

    return write


@pytest.fixture
def load(tmp_path, write):
    return lambda folder="repo", **flags: Project(tmp_path / folder, Settings(**flags))


def test_the_nearest_config_goes_between_the_users_and_the_flags(write, load, tmp_path):
    write("config/gec-lsp/config.toml", 'dialect = "AU"\nsensitivity = "eager"')
    write("repo/.gec-lsp.toml", 'dialect = "US"')
    write("repo/docs/pyproject.toml", '\ufeff[tool.gec-lsp]\r\nsensitivity = "cautious"\r\n')
    write("repo/docs/deep/pyproject.toml", "[tool.ruff]")
    project = load("repo/docs/deep")
    assert (project.options.dialect, project.options.sensitivity) == (Dialect.AU, "cautious")
    assert (project.root, project.problems) == (tmp_path / "repo/docs", [])
    assert load("repo/docs", sensitivity=Sensitivity.BALANCED).options.sensitivity == "balanced"


def test_the_search_stops_at_the_top_of_the_repository(write, load, tmp_path):
    write(".gec-lsp.toml", 'dialect = "US"')
    assert (load().options.dialect, load().root) == (None, tmp_path / "repo")


def test_word_lists_from_everywhere_as_people_save_them(write, load):
    write("config/gec-lsp/dictionary.txt", "\ufeffone\r\n\r\n  Two \r\n")
    write("config/harper-ls/dictionary.txt", "three")
    write("repo/.harper-dictionary.txt", "# Names\nO’Four  # a person\nc#\n")
    write("repo/.vscode/ltex.dictionary.en-GB.txt", "five\n-removed\n")
    write("repo/docs/.gec-lsp-dictionary.txt", "six, SEVEN\r")
    write("repo/.gec-lsp.toml", 'dictionaries = ["lists/words.txt"]')
    write("repo/lists/words.txt", "eight")
    words = load("repo/docs").options.dictionary
    assert words >= {"one", "two", "three", "o'four", "c#", "five", "six", "seven", "eight"}
    assert not words & {"names", "person", "removed", "-removed", ""}


def test_unreadable_and_missing_files_are_named(write, load):
    write("repo/.gec-lsp.toml", 'dictionaries = ["absent.txt", "latin.txt"]')
    write("repo/.gec-lsp-dictionary.txt", "word", "utf-16")
    write("repo/latin.txt", "café", "latin-1")
    utf16, absent, latin = load().problems
    assert "UTF-16" in utf16 and "absent.txt is not a file" in absent and "not UTF-8" in latin


def test_dismissals_of_a_later_format_are_passed_over(write, load):
    write("repo/.gec-lsp-dismissed.txt", "v1 0a1b A note\r\n\r\nv2 ffff\r\n<<<<<<< HEAD\r\n")
    assert load().dismissed == {"0a1b"}


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("docs/a.md", "markdown"),
        ("docs/notes/a.txt", "markdown"),
        ("docs/old/a.md", None),
        ("docs/old/keep.md", "markdown"),
        ("docs/a.py", None),
        ("docs/words.txt", None),
        ("src/a.md", None),
        (".git/COMMIT_EDITMSG", "gitcommit"),
    ],
)
def test_which_files_are_checked_as_what(write, load, tmp_path, name, format):
    config = """
        include = ["docs/"]
        exclude = ["docs/old/*", "!keep.md"]
        dictionaries = ["docs/words.txt"]
        formats = { python = false, markdown = ["*.txt"] }
    """
    write("repo/.gec-lsp.toml", config)
    write("repo/docs/words.txt", "")
    path = tmp_path / "repo" / name
    project = load(path.parent)
    found = project.format_of(path, None)
    assert (None if project.skips(path, found) else found) == format


@pytest.mark.parametrize(
    "name",
    [
        "repo/.gec-lsp.toml",
        "repo/.vscode/ltex.dictionary.en-US.txt",
        "config/gec-lsp/dismissed.txt",
    ],
)
def test_a_new_file_makes_a_project_stale(write, load, name):
    project = load()
    write("repo/unrelated.md", "")
    assert not project.is_stale()
    write(name, "")
    assert project.is_stale()


@pytest.mark.parametrize("target", [".git/config", ".GIT/config"])
def test_a_link_into_gits_own_files_is_not_written_through(load, tmp_path, target):
    (tmp_path / "repo/words").symlink_to(target)
    with pytest.raises(ValueError, match="leads out of the project"):
        load().own_file("words")


@pytest.mark.parametrize("marker", [".git", ".git/HEAD", ".gec-lsp.toml"])
def test_exclude_protects_a_project_inside_unless_the_user_works_there(write, tmp_path, marker):
    write("repo/.gec-lsp.toml", 'exclude = ["vendor/"]')
    write(f"repo/vendor/lib/{marker}", "")
    path = tmp_path / "repo/vendor/lib/docs/a.md"

    def skipped(folder):
        return Project(path.parent, Settings(), None, tmp_path / folder).skips(path, "markdown")

    folders = "config", "repo", "repo/vendor", "repo/vendor/lib"
    assert list(map(skipped, folders)) == [True, True, True, False]
    assert Project(path.parent, Settings(), tmp_path / "repo").skips(path, "markdown")


def test_include_leaves_out_a_submodule_but_not_a_project_with_its_own_config(
    write, load, tmp_path
):
    write("repo/.gec-lsp.toml", 'include = ["docs/"]')
    write("repo/theirs/.git", "")
    write("repo/ours/.gec-lsp.toml", "")
    assert load("repo/theirs").skips(tmp_path / "repo/theirs/a.md", "markdown")
    assert not load("repo/ours").skips(tmp_path / "repo/ours/a.md", "markdown")


def test_tables_in_another_letter_case_are_read_and_written(write, load, tmp_path):
    write("repo/pyproject.toml", "[Tool.GEC_LSP.Categories]\nArticle = true\nPronoun = false\n")
    disable_category(tmp_path / "repo/pyproject.toml", "article")
    assert (load().options.disabled, load().problems) == ({"article", "pronoun"}, [])
    write("repo/.gec-lsp.toml", "[Categories]\narticle = false\n[categories]\npronoun = false")
    assert "categories is set twice" in load().problems[0]


def test_a_category_may_be_a_rule_of_any_layer(write, load):
    write("config/gec-lsp/config.toml", 'rules = [{ find = "simply" }]')
    write("repo/.gec-lsp.toml", "categories = { simply = false, term = false, comma = false }")
    in_editor, in_file = load(severities={"simply": "hint", "just": "hint"}).problems
    assert in_editor.startswith("editor settings: severities.just is not a category; ")
    assert ".gec-lsp.toml: categories.comma is not a category" in in_file
    assert in_file.endswith("word-order, term, simply")
