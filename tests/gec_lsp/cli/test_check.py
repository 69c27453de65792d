import json
import subprocess
import sys

import pytest

from gec_lsp.cli import jobs

WRONG, RIGHT = "You will recieve a letter.", "You will receive a letter."
RULES = 'rules = [{ find = "master list", use = "main list" }, { find = "simply" }]'


def paths(result):
    return [finding["path"] for finding in json.loads(result.out)]


def test_exit_codes(cli, write):
    write("good.md", RIGHT)
    write("bad.md")
    assert cli("check", "good.md") == (0, "", "Checked 1 file: 0 findings.\n")
    assert cli("check").status == 1
    assert cli("check", "--format", "json", "good.md") == (0, "[]\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a command or --stdio"),
        (["check", "--language", "word"], "markdown"),
        (["check", "--fix", "--diff"], "not allowed"),
        (["check", "--diff", "--format", "json"], "takes no --format"),
        (["check", "--fix", "-", "a.md"], "no other path"),
        (["check", "--only-sure"], "needs --fix or --diff"),
        (["check", "--interactive", "-"], "answers from stdin"),
        (["check", "--changed", "HEAD", "-"], "in place of stdin"),
        (["check", "--fail-on", "fatal"], "information"),
        (["baseline", "-"], "cannot read stdin"),
        (["dismiss", "recieve"], "not a fingerprint"),
        (["correct", "--n-best", "0"], "above 0"),
        (["check", "--model", "absent", "a.md"], "absent"),
        (["--model", "absent", "correct"], "absent"),
    ],
)
def test_misuse_is_explained(cli, write, arguments, message):
    write("a.md")
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_file_that_cannot_be_checked_does_not_stop_the_others(cli, write):
    write("latin.md", "Café".encode("latin-1"))
    write("data.xyz")
    write("z.md")
    result = cli("check", "--format", "json", "absent.md", "latin.md", "data.xyz", "z.md", "./z.md")
    assert (result.status, paths(result)) == (2, ["z.md"])
    assert all(words in result.err for words in ("absent.md: No such", "not UTF-8", "--language"))


def test_stdin_and_language(cli):
    text = f"```\n{WRONG}\n```\n\n{WRONG}\n"
    result = cli("check", "--format", "json", "--language", "markdown", "-", stdin=text)
    assert [(f["path"], f["line"]) for f in json.loads(result.out)] == [("-", 5)]
    assert cli("check", "--fix", "-", stdin=f"{WRONG}\r\n")[:2] == (0, f"{RIGHT}\r\n")


def test_the_projects_settings_words_and_dismissals_apply(cli, write):
    for name in ("old/a.md", "words/a.md", "dismissed/a.md", "kept.md"):
        write(name)
    write(".gec-lsp.toml", 'exclude = ["old"]\nseverities.spelling = "error"\ncolour = 1')
    write("words/.gec-lsp-dictionary.txt", "RECIEVE")
    (result,) = json.loads(cli("check", "--format", "sarif", "kept.md").out)["runs"][0]["results"]
    write("dismissed/.gec-lsp-dismissed.txt", f"v1 {result['partialFingerprints']['gec-lsp/v1']}")
    status, out, err = cli("check", ".", "old/a.md")
    assert (status, out.count(": error: "), out.split(":")[0]) == (1, 1, "kept.md")
    assert err.count("colour is not a setting") == 1
    assert "left out 1 file" in err


def test_fix_changes_only_the_errors(cli, write):
    file = write("a.md", f"\ufeff# Title\r\n\r\n😀 {WRONG} See `recieve`.")
    clean = write("b.md", RIGHT)
    before = clean.stat().st_ino
    assert cli("check", "--fix") == (0, "", "Checked 2 files: 1 finding fixed, 0 left.\n")
    assert file.read_bytes().decode() == f"\ufeff# Title\r\n\r\n😀 {RIGHT} See `recieve`."
    assert clean.stat().st_ino == before


def test_language_does_not_turn_a_folders_code_into_prose(cli, write):
    code, notes = write("a.py", f'text = "{WRONG}"\n'), write("b.txt", f"```\n{WRONG}\n```\n")
    assert cli("check", "--fix", "--language", "markdown").status == 0
    assert WRONG in code.read_text() and WRONG in notes.read_text()


def test_what_fix_leaves_is_placed_in_the_fixed_file(cli, write):
    write(".gec-lsp.toml", RULES)
    file = write("a.md", "Open the master list. It is simply long.")
    status, out, _ = cli("check", "--fix", "--format", "json")
    (left,) = json.loads(out)
    assert (status, file.read_text()) == (1, "Open the main list. It is simply long.")
    assert file.read_text()[left["start"] : left["end"]] == "simply"


def test_fix_diff_and_correct_all_go_on_until_nothing_is_left(cli, write):
    write(".gec-lsp.toml", 'rules = [{ find = "receive a letter", use = "get mail" }]')
    file = write("a.txt")
    assert "+You will get mail.\n" in cli("check", "--diff").out
    assert cli("correct", stdin=file.read_text()).out == "You will get mail.\n"
    assert cli("check", "--fix").err == "Checked 1 file: 2 findings fixed, 0 left.\n"
    assert file.read_text() == "You will get mail.\n"
    assert cli("check", "--diff")[:2] == (0, "")


def test_only_sure_leaves_the_less_sure_fixes(cli, write):
    write(".gec-lsp.toml", 'terms = ["Frobnicator"]')
    text = "We use the frobnicator here. We like the Frobnicater a lot.\n"
    file = write("a.txt", text)
    status, out, _ = cli("check", "--fix", "--only-sure")
    assert (status, file.read_text()) == (1, text.replace("frob", "Frob"))
    assert "Frobnicater" in out
    assert cli("correct", "--only-sure", stdin=text).out == file.read_text()


def test_fail_on_sets_the_least_severity_that_fails(cli, write):
    write("a.md")
    write(".gec-lsp.toml", 'severities.spelling = "information"')
    levels = "error", "warning", "information", "hint"
    assert [cli("check", "--fail-on", level).status for level in levels] == [0, 0, 1, 1]
    assert "recieve" in cli("check", "--fail-on", "error").out


@pytest.mark.parametrize("named", [".", "vendor/lib/a.md"])
def test_exclude_protects_a_submodule_from_fix(cli, write, named):
    write(".gec-lsp.toml", 'exclude = ["vendor/"]')
    write("vendor/lib/.git", "gitdir: ../../.git/modules/lib")
    file = write("vendor/lib/a.md", WRONG)
    assert (cli("check", "--fix", named).status, file.read_text()) == (0, WRONG)


def test_skip_unknown_lets_a_hook_name_any_file(cli, write):
    write("a.xyz")
    write("b.md")
    result = cli("check", "--skip-unknown", "--format", "json", "a.xyz", "b.md")
    assert (result.status, paths(result)) == (1, ["b.md"])


def test_fix_holds_back_when_a_setting_that_might_protect_the_file_is_unreadable(cli, write):
    write(".gec-lsp.toml", "exclude = [quotes.md]")
    file = write("quotes.md", WRONG)
    status, out, err = cli("check", "--fix")
    assert (status, file.read_text()) == (2, WRONG)
    assert "quotes.md was not fixed" in err and "recieve" in out


def test_fix_does_not_overwrite_a_file_that_was_saved_meanwhile(cli, write, monkeypatch):
    def check_then_save(*arguments):
        outcome = check(*arguments)
        write("a.md", "Newer work.")
        return outcome

    file, check = write("a.md"), jobs.Runner.outcome
    monkeypatch.setattr(jobs.Runner, "outcome", check_then_save)
    assert "changed while" in cli("check", "--fix").err
    assert file.read_text() == "Newer work."


@pytest.mark.parametrize("mode", [[], ["--diff"]])
def test_several_processes_give_what_one_gives(cli, write, monkeypatch, mode):
    for number in range(5):
        write(f"{number}.md", f"{WRONG} It is number {number}.")
    write("2.md", b"\xff")
    write("3.md", RIGHT)
    alone = cli("check", "--no-cache", *mode)
    cli("check", "3.md")
    monkeypatch.setattr(jobs, "BYTES_PER_WORKER", 1)
    monkeypatch.setattr(jobs, "load_checker", None)  # Only a new process can check anything now.
    assert cli("check", "--jobs", "2", *mode) == alone
    if not mode:
        assert "absent" in cli("check", "--jobs", "2", "--model", "absent").err


def test_several_threads_give_what_one_gives(cli, write, monkeypatch):
    write("a.md", "".join(f"She will recieve {n} letter on the the desk.\n\n" for n in range(40)))
    flags = "check", "--no-cache", "--format", "json"
    alone = cli(*flags)
    jobs.load_checker.cache_clear()
    monkeypatch.setattr(jobs, "BYTES_PER_THREAD", 1)
    assert cli(*flags, "--jobs", "4") == alone


def test_a_closed_pipe_ends_the_run_quietly(write, gec_lsp):
    write("a.md", f"{WRONG}\n\n" * 3000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([gec_lsp, "check"], **pipes) as process:
        assert process.stdout.readline().startswith(b"a.md:1:10:")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_checking_imports_no_server_library_and_opens_no_socket(write):
    write("a.md")
    script = """if True:
        import sys
        sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
        from gec_lsp.cli import main
        main(["check", "--diff"])
        print(*{"pygls", "lsprotocol", "torch"} & sys.modules.keys(), end="")
    """
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert out == f"--- a.md\n+++ a.md\n@@ -1 +1 @@\n-{WRONG}\n+{RIGHT}\n"
