import shutil
import subprocess
import sys

import pytest

from gec_lsp.cli import jobs

TEXT = "You will recieve a letter. It is simply late.\n\nDer Hund und die Katze schlafen dort.\n"


@pytest.fixture
def without_model(monkeypatch):
    return lambda: monkeypatch.setattr(jobs, "load_checker", None)


def test_a_second_run_gives_the_same_reports_without_the_model(cli, write, without_model):
    write(".gec-lsp.toml", 'rules = [{ find = "simply", severity = "hint" }]')
    write("a.md", TEXT)
    commands = [["check", "--format", format] for format in ("text", "json", "github", "sarif")]
    cold = [cli(*command, "--no-cache") for command in [*commands, ["check", "--diff"]]]
    cli("check", "--diff")
    without_model()
    assert [cli(*command) for command in [*commands, ["check", "--diff"]]] == cold
    assert cli("baseline").status == cli("check").status == 0
    assert cli("check", "--no-cache").status == 2


def test_a_cached_run_imports_nothing_heavy(cli, write):
    write("a.md", TEXT)
    script = """if True:
        import sys
        from gec_lsp.cli import main
        main(["check", "--format", "json"])
        print(*{"numpy", "onnxruntime", "kenlm"} & sys.modules.keys(), file=sys.stderr, end="!")
    """
    cold, warm = (subprocess.run([sys.executable, "-c", script], capture_output=True) for _ in "12")
    assert b"numpy" in cold.stderr and warm.stderr.endswith(b"\n!")
    assert warm.stdout == cold.stdout


def test_no_cache_writes_nothing(cli, write, cache_home):
    write("a.md")
    cli("check", "--no-cache")
    assert list(cache_home.iterdir()) == []


def test_a_cache_folder_that_cannot_be_made_stops_nothing(cli, write, cache_home):
    shutil.rmtree(cache_home)
    cache_home.write_text("A file.")
    write("a.md")
    assert cli("check") == cli("check", "--no-cache")
    assert cli("baseline").status == cli("check").status == 0
