import json
import sys

import pytest

from gec_lsp.cli import progress
from gec_lsp.cli.reports import REPORTS

TEXT = "\ufeffAll is well.\r\r😀\tYou will recieve a letter.\n"


def test_text_underlines_the_words_on_screen(cli, write):
    write("a.txt", TEXT)
    head, line, underline = cli("check").out.splitlines()
    assert head.startswith("a.txt:3:12: ") and head.endswith(" [spelling]")
    assert line == "    3 | 😀 You will recieve a letter."
    assert underline == "      |             ^^^^^^^"


def test_long_lines_are_cropped_and_control_characters_are_not_passed_on(cli, write):
    write("\x1b[2J.txt", "All is well. " * 30 + "\x07 You will recieve it. " + "All is well. " * 30)
    out = cli("check").out
    line, underline = out.splitlines()[1:3]
    assert "\x1b" not in out and "\x07" not in out
    assert line.count("…") == 2 and line[underline.index("^") :].startswith("recieve")


def test_colour_only_on_a_terminal_that_wants_it(cli, write, monkeypatch):
    write("a.txt")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    assert "^\x1b[0m" in cli("check").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli("check").out


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_run_shows_progress_on_a_terminal(cli, write, monkeypatch, terminal):
    write("a.txt")
    monkeypatch.setattr(progress, "DELAY_S", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert ("%|" in cli("check").err) == terminal


def test_json_counts_code_points(cli, write):
    write("a.txt", TEXT)
    (finding,) = json.loads(cli("check", "--format", "json").out)
    assert TEXT[finding["start"] : finding["end"]] == finding["text"] == "recieve"
    assert (finding["path"], finding["line"], finding["column"]) == ("a.txt", 3, 12)
    assert (finding["replacements"][0], finding["category"]) == ("receive", "spelling")
    assert 0 < finding["confidence"] <= 1 and "receive" in finding["message"]


def test_a_files_name_cannot_forge_a_github_command(cli, write):
    write("a,b::c%\n.txt", TEXT)
    write(".gec-lsp.toml", 'severities.spelling = "hint"')
    (line,) = cli("check", "--format", "github").out.splitlines()
    place = "file=a%2Cb%3A%3Ac%25%0A.txt,line=3,endLine=3,col=12,endColumn=18"
    assert line.startswith(f"::notice {place},title=gec-lsp (spelling)::")


def test_sarif(cli, write):
    write("my notes.txt", TEXT)
    log = json.loads(cli("check", "--format", "sarif").out)
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    region = {"startLine": 3, "startColumn": 12, "endLine": 3, "endColumn": 19}
    place = {"artifactLocation": {"uri": "my%20notes.txt"}, "region": region}
    assert result["locations"] == [{"physicalLocation": place}]
    replacement = {"deletedRegion": region, "insertedContent": {"text": "receive"}}
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [replacement]


def test_sarif_describes_every_rule_as_code_scanning_requires(cli, write):
    write(".gec-lsp.toml", 'rules = [{ find = "letter" }]')
    write("a.txt")
    (run,) = json.loads(cli("check", "--format", "sarif").out)["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert {result["ruleId"] for result in run["results"]} == {"spelling", "letter"} <= set(rules)
    for key in "shortDescription", "fullDescription", "help":
        assert all(0 < len(rule[key]["text"]) <= 1024 for rule in rules.values())


def test_findings_past_githubs_limit_go_to_the_log_and_the_summary(cli, write, monkeypatch):
    write(".gec-lsp.toml", 'severities.spelling = "error"\nrules = [{ find = "simply" }]')
    write("docs/##[a].txt", "You will recieve a letter.\n\n" * 12 + "It is simply late.")
    monkeypatch.chdir("docs")
    _, out, err = cli("check", "--format", "github")
    lines = out.splitlines()
    assert [line.split()[0] for line in lines] == ["::error"] * 10 + ["error:"] * 2 + ["::warning"]
    assert lines[0].startswith("::error file=docs/##[a].txt,line=1,")
    assert lines[10].startswith("error: docs/## [a].txt:21:10: ")
    assert "2 findings got a plain line" in err


def test_every_report_shows_a_manual_fix_and_says_that_it_is_one(cli, write):
    write("a.md", "# How to recieve mail\n\nYou will recieve [it](#how-to-recieve-mail).\n")
    reports = {form: cli("check", "--format", form).out for form in REPORTS}
    for out in *reports.values(), cli("check", "--interactive", stdin="s\ns\n").out:
        assert out.count("This fix is not made automatically.") == 1
    found = [(each["replacements"][0], each["automatic"]) for each in json.loads(reports["json"])]
    assert found == [("receive", False), ("receive", True)]
    heading, _ = json.loads(reports["sarif"])["runs"][0]["results"]
    assert heading["fixes"] and heading["properties"]["automatic"] is False
