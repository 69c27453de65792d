import json
from pathlib import Path


def fingerprints(cli):
    findings = json.loads(cli("check", "--format", "json").out)
    return {finding["text"]: finding["fingerprint"] for finding in findings}


def test_a_fingerprint_from_a_report_dismisses_its_finding_wherever_it_moves(cli, write):
    write(".gec-lsp.toml", 'rules = [{ find = "simply" }]')
    text = "You will recieve a letter. It is simply late. I do not beleive the story."
    write("a.md", text)
    before = fingerprints(cli)
    status = cli("dismiss", before["recieve"].upper(), before["simply"], "--note", "a\nquote")[0]
    assert status == 0
    assert f"v1 {before['recieve']} a quote\n" in Path(".gec-lsp-dismissed.txt").read_text()
    write("a.md", f"# Title\n\n{text}")
    assert fingerprints(cli) == {"beleive": before["beleive"]}


def test_a_dismissal_outlasts_a_fix_of_the_next_word(cli, write):
    write(".gec-lsp.toml", 'rules = [{ find = "letter", use = "message" }]')
    file = write("a.md")
    cli("dismiss", fingerprints(cli)["recieve"])
    for _ in range(2):
        assert cli("check", "--fix").status == 0
        assert file.read_text() == "You will recieve a message.\n"
