TEXT = "We recieve it. She go home."
PULL = {
    "workspace": {"configuration": True, "didChangeConfiguration": {"dynamicRegistration": True}}
}


def test_files_are_noticed_with_no_help_from_the_editor(editor):
    uri = editor.open(TEXT)
    assert editor.flagged(uri) == ["recieve", "go"]
    (editor.project / ".gec-lsp.toml").write_text('severities.agreement = "error"\n')
    (editor.project / ".harper-dictionary.txt").write_text("recieve\n")
    editor.until_flagged(uri, ["go"])
    editor.until(lambda: editor.diagnostics(uri)[0]["severity"] == 1)
    (editor.project / ".gec-lsp.toml").write_text('exclude = ["*.txt"]\n')
    editor.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    editor.until_flagged(uri, [])


def test_a_document_opens_with_the_settings_of_that_moment(editor):
    editor.diagnostics(editor.open(TEXT))
    (editor.project / ".gec-lsp.toml").write_text('sensitivity = "cautious"\n')
    assert editor.flagged(editor.open(TEXT, "b.txt")) == ["recieve"]


def test_each_workspace_folder_has_its_own_settings(launch):
    editor = launch()
    one, two = ({"uri": (editor.project / name).as_uri(), "name": name} for name in ("one", "two"))
    editor.settings = {two["uri"]: {"sensitivity": "cautious"}}.get
    editor.initialize(PULL, rootUri=None, workspaceFolders=[one])
    first, second = editor.open(TEXT, "one/a.txt"), editor.open(TEXT, "two/a.txt")
    assert editor.flagged(first) == editor.flagged(second) == ["recieve", "go"]
    event = {"added": [two], "removed": []}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    editor.until_flagged(second, ["recieve"])

    editor.settings = {one["uri"]: {"categories": {"spelling": False}}}.get
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    editor.until_flagged(first, ["go"])
    editor.until_flagged(second, ["recieve", "go"])
    assert editor.received("client/registerCapability")


def test_editor_settings_go_on_top_of_the_projects(launch):
    editor = launch().initialize(initializationOptions={"categories": {"spelling": True}})
    config = 'sensitivity = "cautious"\ncategories.spelling = false\n'
    (editor.project / ".gec-lsp.toml").write_text(config)
    uri = editor.open(TEXT)
    assert editor.flagged(uri) == ["recieve"]
    settings = {"gec-lsp": {"sensitivity": "eager"}, "another-server": {"x": 1}}
    editor.notify("workspace/didChangeConfiguration", {"settings": settings})
    editor.until_flagged(uri, ["recieve", "go"])
    assert not editor.messages()


def test_a_broken_file_is_told_with_the_problem_first_and_what_follows_from_it(editor):
    config = editor.project / ".gec-lsp.toml"
    config.write_text('sensitivity = "cautious"\ndialect GB\n')
    uri = editor.open(TEXT)
    assert editor.flagged(uri) == ["recieve", "go"]
    config.write_text('sensitivity = "cautious"\ndialect = "UK"\n')
    editor.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    editor.until_flagged(uri, ["recieve"])
    whole, part = editor.messages()
    assert whole.startswith("gec-lsp: not valid TOML") and "line 2" in whole
    assert "All settings in .gec-lsp.toml are off" in whole
    assert part.startswith("gec-lsp: dialect must be")
    assert "This setting in .gec-lsp.toml is off" in part


def test_wrong_settings_are_told_once_as_plain_text_and_checking_goes_on(launch):
    editor = launch()
    editor.settings = lambda scope: {"sensitivity": 3}
    editor.initialize(PULL)
    (editor.project / ".gec-lsp.toml").write_text('model = "evil"\ndialect = "[a](command:b)"\n')
    for name in ("a.txt", "b/c.txt"):
        assert editor.flagged(editor.open(TEXT, name)) == ["recieve", "go"]
    sensitivity, model, dialect = editor.messages()
    assert "sensitivity must be one of cautious, balanced, eager" in sensitivity
    assert "model is not a setting" in model
    assert "US, GB, CA, AU" in dialect and "](" not in dialect
