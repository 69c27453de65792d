def test_adding_words_clears_them_from_every_document(editor):
    first, second = (editor.open("We recieve the zorble.", name) for name in ("a.txt", "b/c.txt"))
    editor.run(editor.action(first, "zorble", "project dictionary"))
    editor.until_flagged(second, ["recieve"])
    editor.run(editor.action(second, "recieve", "user dictionary"))
    editor.until_flagged(first, [])
    assert (editor.project / ".gec-lsp-dictionary.txt").read_text() == "zorble\n"
    assert (editor.user / "dictionary.txt").read_text() == "recieve\n"


def test_adding_a_word_decodes_only_the_sentences_that_hold_it(editor):
    uri = editor.open("We recieve it. We saw the zorble. All is well.")
    editor.run(editor.action(uri, "zorble", "project dictionary"))
    editor.until_flagged(uri, ["recieve"])
    assert editor.checked()[3:] == ["We saw the zorble."]


def test_a_dismissal_outlasts_edits_and_restarts_and_covers_one_finding(editor, launch):
    uri = editor.open("Then we all recieve it at home. They recieve more.")
    editor.run(editor.action(uri, "recieve", "Dismiss"))
    editor.change(uri, (0, 4, "It rains.\n\nLater"))
    (left,) = editor.diagnostics(uri)
    assert editor.span(uri, left["range"])[0] == editor.texts[uri].rindex("recieve")
    restarted = launch().initialize()
    assert restarted.diagnostics(restarted.open(editor.texts[uri])) == [left]
    assert list(editor.project.iterdir()) == []


def test_a_configured_project_keeps_its_own_dismissals_and_categories(editor):
    config = editor.project / "pyproject.toml"
    config.write_text('[tool.gec-lsp]\ndialect = "GB"  # Ours.\n')
    uri = editor.open("We recieve it. I ate a apple.")
    editor.run(editor.action(uri, "a apple", "Turn off"))
    editor.until_flagged(uri, ["recieve"])
    editor.run(editor.action(uri, "recieve", "Dismiss"))
    editor.until_flagged(uri, [])
    assert "# Ours." in config.read_text() and "article = false" in config.read_text()
    assert "recieve" in (editor.project / ".gec-lsp-dismissed.txt").read_text()
    assert not editor.user.exists()


def test_with_no_project_everything_goes_to_the_users_folder(launch):
    editor = launch().initialize(rootUri=None)
    uri = editor.open("We recieve it.", "untitled:1")
    assert not any("project" in action["title"] for action in editor.actions(uri, 4))
    editor.run(editor.action(uri, "recieve", "Turn off"))
    editor.until_flagged(uri, [])
    assert "spelling = false" in (editor.user / "config.toml").read_text()


def test_a_link_cannot_direct_a_write_out_of_the_project(editor):
    outside = editor.folder / "profile"
    outside.write_text("# mine\n")
    for name in (".gec-lsp-dictionary.txt", ".gec-lsp.toml", ".gec-lsp-dismissed.txt"):
        (editor.project / name).symlink_to(outside)
    uri = editor.open("We recieve it.")
    for title in ("project dictionary", "Dismiss", "Turn off"):
        editor.run(editor.action(uri, "recieve", title))
    assert outside.read_text() == "# mine\n"
    assert ["leads out of the project" in message for message in editor.messages()] == [True] * 3


def test_wrong_arguments_are_refused(editor):
    uri = editor.open("We recieve it.")
    command = {"command": "gec-lsp.addToDictionary"}
    for arguments in (None, [uri], [uri, 1, "user"], ["untitled:closed", "word", "user"]):
        request = editor.request("workspace/executeCommand", command | {"arguments": arguments})
        assert editor.answer(request)["error"]["code"] == -32602
    editor.ask("workspace/executeCommand", command | {"arguments": [uri, "two\nlines", "user"]})
    assert "single word" in editor.messages()[0]
    assert not editor.user.exists()
