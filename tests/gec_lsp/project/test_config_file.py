import pytest

from engine import Category
from gec_lsp.project.config_file import OWN, PYPROJECT, disable_category, parse_config


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.mark.parametrize("text", ["[tool.ruff]\n", "tool = 1\n", '[project]\nneeds = ["gec-lsp"\n'])
def test_a_pyproject_without_our_table_is_not_ours_even_if_broken(tmp_path, text):
    assert parse_config(tmp_path / PYPROJECT, text) is None


def test_broken_toml_is_told_with_its_line(tmp_path):
    _, (problem,) = parse_config(tmp_path / PYPROJECT, "[tool.gec-lsp]\ndialect = GB\n")
    assert "pyproject.toml: not valid TOML" in problem and "line 2" in problem


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (OWN, "# Note"),
        (OWN, "# Note\r\n[severities]\r\narticle = 'error'\r\n"),
        (OWN, "categories.pronoun = false  # Note\n"),
        (OWN, "[categories]  # Note\nspelling = true\n"),
        (PYPROJECT, "[tool.gec-lsp]  # Note\n\n[tool.ruff]\nfix = true\n"),
        (PYPROJECT, "[tool.gec-lsp.severities]  # Note\narticle = 'error'\n"),
        (PYPROJECT, "[tool]\ngec-lsp.dialect = 'GB'  # Note\n"),
        (PYPROJECT, "[tool]\ngec-lsp = { dialect = 'GB' }  # Note\n"),
        (
            PYPROJECT,
            "[tool.gec-lsp]\n[tool.a]\n[tool.gec-lsp.categories]\npronoun = false # Note\n",
        ),
    ],
)
def test_turning_off_a_category_keeps_the_rest(tmp_path, name, text):
    path = tmp_path / name
    path.write_bytes(text.encode())
    before, _ = parse_config(path, text)
    disable_category(path, Category.SPELLING)
    after, problems = parse_config(path, path.read_text())
    assert after.categories == before.categories | {Category.SPELLING: False}
    assert (after.severities, after.dialect, problems) == (before.severities, before.dialect, [])
    assert "# Note" in path.read_text()


@pytest.mark.parametrize("text", ["dialect = GB\n", "categories = ['article']\n"])
def test_a_file_that_is_not_understood_is_left_alone(tmp_path, text):
    (tmp_path / OWN).write_text(text)
    with pytest.raises(ValueError, match="by hand"):
        disable_category(tmp_path / OWN, Category.SPELLING)
    assert (tmp_path / OWN).read_text() == text
