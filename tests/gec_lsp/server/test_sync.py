import pytest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_incremental_edits_after_wide_characters(launch, encoding):
    editor = launch().initialize(encoding=encoding)
    assert editor.capabilities["capabilities"]["positionEncoding"] == encoding
    assert "diagnosticProvider" not in editor.capabilities["capabilities"]
    uri = editor.open("\ufeffA page\f ends\u2028 here.\r\n😀 Zoë will get it.\rWe ate a pear.")
    get, pear = editor.texts[uri].index("get"), editor.texts[uri].index("pear")
    editor.change(uri, (get, get + 3, "recieve"), (pear + 4, pear + 8, "apple"))
    assert editor.flagged(uri) == ["recieve", "a"]


def test_whole_text_changes_and_closing(editor):
    uri = editor.open("All is well.")
    assert editor.flagged(uri) == []
    item = editor.item(uri, "We recieve it.")
    changes = [{"text": item["text"]}]
    editor.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})
    assert editor.flagged(uri) == ["recieve"]
    editor.close(uri)
    cleared = {"uri": uri, "diagnostics": []}
    editor.until(lambda: editor.received("textDocument/publishDiagnostics")[-1] == cleared)


def test_a_formatters_thousands_of_edits(editor):
    uri = editor.open("All  is well.\n\n" * 4000 + "We recieve it.")
    spaces = [
        ({"line": 2 * n, "character": 3}, {"line": 2 * n, "character": 4}) for n in range(4000)
    ]
    changes = [{"range": {"start": start, "end": end}, "text": "\n"} for start, end in spaces[::-1]]
    item = editor.item(uri, editor.texts[uri].replace("  ", "\n "))
    editor.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})
    editor.until_flagged(uri, ["recieve"])


def test_documents_that_are_not_ordinary_files(launch):
    editor = launch().initialize(rootUri=None)
    for uri in ["untitled:Untitled-1", "file://", "file:///C%3A/a%20b.txt", "file:///a%00/b.txt"]:
        assert editor.flagged(editor.open("We recieve it.", uri)) == ["recieve"]
    assert editor.flagged(editor.open("We recieve it.", "a.unknown", "unknown")) == []


def test_two_unnamed_buffers_get_no_fixes_since_they_share_a_uri(editor):
    editor.open("We recieve it.", "file://")
    assert editor.actions(editor.open("We recieve them.", "file://"), 4) == []


def test_notebook_cells_follow_the_notebooks_project(launch):
    sync = {"notebookDocument": {"synchronization": {}}}
    editor = launch().initialize(sync, rootUri=None)
    assert editor.capabilities["capabilities"]["notebookDocumentSync"]
    (editor.project / ".gec-lsp-dictionary.txt").write_text("zorble\n")
    notebook = {"uri": (editor.project / "a.ipynb").as_uri(), "version": 1}
    opened = notebook | {"notebookType": "jupyter", "cells": [{"kind": 1, "document": "cell:1"}]}
    cell = editor.item("cell:1", "We recieve the zorble.", "markdown")
    params = {"notebookDocument": opened, "cellTextDocuments": [cell]}
    editor.notify("notebookDocument/didOpen", params)
    assert editor.flagged("cell:1") == ["recieve"]

    added = editor.item("cell:2", "x = 1  # We all ate a apple today.", "python")
    edited = editor.item("cell:1", "We get the zorble.")
    edit = {"range": editor.range(cell["text"], 3, 10), "text": "get"}
    cells = {
        "structure": {"array": {"start": 1, "deleteCount": 0}, "didOpen": [added]},
        "textContent": [{"document": edited, "changes": [edit]}],
    }
    params = {"notebookDocument": notebook, "change": {"cells": cells}}
    editor.notify("notebookDocument/didChange", params)
    assert (editor.flagged("cell:1"), editor.flagged("cell:2")) == ([], ["a"])

    params = {"notebookDocument": notebook, "cellTextDocuments": [cell, added]}
    editor.notify("notebookDocument/didClose", params)
    cleared = {"uri": "cell:2", "diagnostics": []}
    editor.until(lambda: cleared in editor.received("textDocument/publishDiagnostics"))


def test_the_settings_leave_out_a_notebook_or_a_language_in_it(editor):
    config = 'exclude = ["old.ipynb"]\nformats = { python = false, latex = ["a.*"] }\n'
    (editor.project / ".gec-lsp.toml").write_text(config)
    cells = {"markdown": "It is 5% of what we recieve.", "python": "# We all recieve it today."}
    assert list(map(editor.flagged, editor.open_notebook(cells))) == [["recieve"], []]
    assert list(map(editor.flagged, editor.open_notebook(cells, "old.ipynb"))) == [[], []]
