from urllib.parse import quote


def status(editor, uri=None):
    return editor.ask("gec-lsp/status", {"uri": uri})


def test_a_clean_file_is_checked(editor):
    (editor.project / ".gec-lsp.toml").write_text('sensitivity = "eager"\n')
    assert status(editor, editor.open("All is well.")) == {
        "modelError": None,
        "notChecked": None,
        "sensitivity": "eager",
        "problems": [],
        "unread": [],
    }
    assert status(editor, "untitled:never-opened") is None


def test_it_says_why_a_file_is_not_checked(editor):
    (editor.project / ".gec-lsp.toml").write_text('exclude = ["old/"]\nformats.python = false\n')
    reasons = {
        ("old/a.txt", "plaintext"): "“exclude”",
        ("a.py", "python"): "turns python off",
        ("a.xyz", "xyz"): "this type of file",
        (".gec-lsp-dictionary.txt", "plaintext"): "own files",
    }
    for (name, language), reason in reasons.items():
        uri = editor.open("# We recieve it.", name, language)
        assert reason in status(editor, uri)["notChecked"]
        assert editor.flagged(uri) == []
    assert not editor.messages()


def test_it_counts_the_sentences_that_were_not_read(editor):
    long = "We go " + "on and " * 1000 + "on.\n\n"
    assert "longer than 5,000" in status(editor, editor.open(long))["notChecked"]
    partly = status(editor, editor.open(f"{long}All is well.", "b.txt"))
    assert partly["notChecked"] is None
    assert partly["unread"] == ["Sentences not read: 1 (longer than 5,000 characters)."]


def test_the_name_decides_when_the_editor_calls_a_file_plain_text(editor):
    for name in "a.csv", "a.yaml", "a.cmake", "CMakeLists.txt":
        assert editor.flagged(editor.open("We recieve it.\n", name, "plaintext")) == []
        assert editor.flagged(editor.open("We recieve it.\n", name, "text")) == []
    assert editor.flagged(editor.open("We recieve it.\n", "NOTES", "text")) == ["recieve"]


def test_an_editor_that_shows_the_status_gets_no_pop_up_for_the_model(launch, gec_lsp, tmp_path):
    editor = launch(gec_lsp, "--stdio", "--model", tmp_path / "absent")
    editor.initialize({"experimental": {"gecLspStatus": True}})
    assert "absent" in status(editor)["modelError"]
    assert "model" in status(editor, editor.open("We recieve it."))["notChecked"]
    assert not editor.messages()


def test_the_source_control_box_is_a_commit_message_of_its_own_repository(editor):
    inner = editor.project / "an inner one"
    (inner / ".git").mkdir(parents=True)
    (inner / ".gec-lsp-dictionary.txt").write_text("zorble\n")
    query = quote(f"rootUri={quote(inner.as_uri(), safe='')}")
    text = "Let us recieve the zorble\n\nSigned-off-by: recieve"
    uri = editor.open(text, f"vscode-scm:git/scm0/input?{query}", "scminput")
    assert editor.flagged(uri) == ["recieve"]
    assert editor.flagged(editor.open(text, "vscode-scm:x", "scminput")) == ["recieve", "zorble"]
