FILLER = "".join(f"This is sentence number {n} of the text.\n\n" for n in range(150))


def publications(editor):
    return editor.received("textDocument/publishDiagnostics")


def test_a_short_documents_first_publication_is_complete(editor):
    editor.diagnostics(editor.open("We recieve it. " + FILLER[:2000] + ". I ate a apple."))
    assert [len(publication["diagnostics"]) for publication in publications(editor)] == [2]


def test_only_the_changed_sentence_is_checked_again(editor):
    uri = editor.open("We recieve it. All is well. I ate a apple.")
    editor.diagnostics(uri)
    editor.change(uri, (15, 18, "Nothing"))
    assert editor.flagged(uri) == ["recieve", "a"]
    assert editor.checked()[3:] == ["Nothing is well."]


def test_results_for_old_text_are_never_published(editor):
    (editor.folder / "hold").touch()
    uri = editor.open("We hold and recieve it. This one is never reached.")
    editor.until(editor.checked)
    waiting = editor.request("textDocument/codeAction", editor.action_params(uri, 13, 13))
    editor.change(uri, (0, len(editor.texts[uri]), "I ate a apple."))
    assert editor.answer(waiting)["result"] == []
    (editor.folder / "hold").unlink()
    assert editor.flagged(uri) == ["a"]
    assert [publication["version"] for publication in publications(editor)] == [2]


def test_a_closed_document_stays_clear(editor):
    (editor.folder / "hold").touch()
    uri = editor.open("We hold and recieve it.")
    editor.until(editor.checked)
    editor.close(uri)
    editor.until(lambda: publications(editor))
    (editor.folder / "hold").unlink()
    editor.diagnostics(editor.open("All is well.", "b.txt"))
    assert [p["diagnostics"] for p in publications(editor) if p["uri"] == uri] == [[]]


def test_requests_are_served_and_cancelled_during_a_check(editor):
    ready = editor.open("We recieve it.")
    editor.diagnostics(ready)
    (editor.folder / "hold").touch()
    busy = editor.open("Please hold the line.", "b.txt")
    editor.until(lambda: len(editor.checked()) == 2)
    assert editor.actions(ready, 4)
    assert editor.actions(busy, 0, triggerKind=2) == []
    waiting = editor.request("textDocument/codeAction", editor.action_params(busy, 0, 0))
    editor.notify("$/cancelRequest", {"id": waiting})
    assert editor.answer(waiting)["error"]["code"] == -32800
    (editor.folder / "hold").unlink()
    assert editor.flagged(busy) == []


def test_a_long_document_shows_its_first_findings_early(editor):
    (editor.folder / "hold").touch()
    uri = editor.open(f"We recieve it.\n\n{FILLER}Please hold a apple.")
    assert editor.flagged(uri) == ["recieve"]
    fix_all = editor.action_params(uri, 0, 0, only=["source.fixAll"])
    waiting = editor.request("textDocument/codeAction", fix_all)
    (editor.folder / "hold").unlink()
    editor.until_flagged(uri, ["recieve", "a"])
    assert len(editor.answer(waiting)["result"][0]["edit"]["changes"][uri]) == 2


def test_new_settings_put_flagged_sentences_first_so_that_nothing_flickers(editor):
    uri = editor.open(f"Please hold the line.\n\n{FILLER}We recieve the zorble.")
    editor.until_flagged(uri, ["recieve", "zorble"])
    before = len(publications(editor))
    (editor.folder / "hold").touch()
    editor.run(editor.action(uri, "zorble", "user dictionary"))
    editor.until_flagged(uri, ["recieve"])
    assert [len(p["diagnostics"]) for p in publications(editor)[before:]] == [1]


def test_a_document_past_a_limit_is_told_once(editor):
    uri = editor.open("x" * 20_000_001)
    assert editor.diagnostics(uri) == []
    editor.change(uri, (0, 0, "more "))
    assert editor.diagnostics(uri) == []
    (message,) = editor.messages()
    assert "a.txt is not checked" in message
