def test_it_reports_what_is_in_use(cli, write, project):
    write("docs/.gec-lsp.toml", 'dialect = "GB"\nexclude = ["a.md"]')
    write(".harper-dictionary.txt", "one\ntwo\n")
    write("docs/a.md")
    status, out, _ = cli("doctor", "docs/a.md")
    assert status == 0
    expected = [
        "default_model",
        "cpu",
        str(project / "docs/.gec-lsp.toml"),
        "(2 words)",
        "left out",
    ]
    assert [words for words in expected if words not in out] == []


def test_it_reports_every_problem(cli, write):
    write(".gec-lsp.toml", 'dialect = "Scots"')
    status, out, _ = cli("doctor", "--model", "absent")
    assert status == 2 and "dialect must be one of" in out and "absent" in out
