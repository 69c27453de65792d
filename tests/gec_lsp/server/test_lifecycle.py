import subprocess
import sys

import pytest

HOVER = {"textDocument": {"uri": "untitled:x"}, "position": {"line": 0, "character": 0}}


def error_code(editor, method, params=None):
    return editor.answer(editor.request(method, params))["error"]["code"]


def test_initialize_is_answered_while_the_model_loads(launch, tmp_path):
    (tmp_path / "hold-load").touch()
    editor = launch().initialize({"window": {"workDoneProgress": True}})
    uri = editor.open("We recieve it.")
    editor.until(lambda: editor.received("$/progress"))
    assert not editor.received("textDocument/publishDiagnostics")
    (tmp_path / "hold-load").unlink()
    assert editor.flagged(uri) == ["recieve"]
    editor.until(lambda: len(editor.received("$/progress")) == 2)
    assert [p["value"]["kind"] for p in editor.received("$/progress")] == ["begin", "end"]


def test_every_request_is_answered_at_every_stage(launch):
    editor = launch()
    assert error_code(editor, "textDocument/hover", HOVER) == -32002
    editor.initialize()
    assert error_code(editor, "initialize", {"capabilities": {}}) == -32600
    assert error_code(editor, "textDocument/hover", {"position": "nowhere"}) == -32602
    assert error_code(editor, "textDocument/rename", HOVER | {"newName": "x"}) == -32601
    assert error_code(editor, "no/such/method", {}) == -32601
    assert editor.ask("textDocument/hover", HOVER) is None
    assert editor.ask("shutdown") is None
    assert editor.ask("shutdown", {}) is None
    assert error_code(editor, "textDocument/hover", HOVER) == -32600
    editor.notify("exit")
    assert editor.process.wait(30) == 0


def test_header_names_are_read_in_any_letter_case_and_order(editor):
    content_type = b"content-type: application/vscode-jsonrpc; charset=utf-8"
    for header in b"content-length: %d", b"CONTENT-LENGTH:%d", b"Content-length:  %d ":
        for editor.header in header, content_type + b"\r\n" + header:
            assert editor.ask("textDocument/hover", HOVER) is None


def test_bad_notifications_cost_nothing_and_raise_no_pop_up(editor):
    editor.write(b"{not json")
    editor.write(b"[1, 2]")
    editor.notify("textDocument/didOpen", {"textDocument": "private words"})
    unopened = {"textDocument": {"uri": "untitled:x", "version": 2}}
    editor.notify("textDocument/didChange", unopened | {"contentChanges": [{"text": "private"}]})
    editor.notify("textDocument/didClose", unopened)
    editor.notify("$/cancelRequest", {"id": 999})
    assert editor.flagged(editor.open("We recieve it.")) == ["recieve"]
    assert not editor.messages()
    assert "private" not in editor.stderr


@pytest.mark.parametrize("how", ["exit", "end of input"])
def test_it_ends_with_1_without_shutdown_even_in_mid_check(editor, how):
    (editor.folder / "hold").touch()
    uri = editor.open("Please hold the line.")
    editor.request("textDocument/codeAction", editor.action_params(uri, 0, 0))
    editor.until(editor.checked)
    editor.notify("exit") if how == "exit" else editor.process.stdin.close()
    assert editor.process.wait(30) == 1
    assert editor.stderr == ""


def test_shutdown_answers_the_requests_that_are_waiting(editor):
    (editor.folder / "hold").touch()
    uri = editor.open("Please hold the line.")
    waiting = editor.request("textDocument/codeAction", editor.action_params(uri, 0, 0))
    editor.ask("shutdown")
    assert editor.answer(waiting)["error"]["code"] == -32800


def test_it_ends_when_the_editors_process_does(launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        editor = launch().initialize(processId=parent.pid)
        assert editor.flagged(editor.open("We recieve it.")) == ["recieve"]
        parent.communicate(b"\n")
    assert editor.process.wait(30) == 1


def test_an_editor_outside_the_container_is_not_taken_for_dead(launch):
    editor = launch().initialize(processId=2**31 - 2)
    assert editor.flagged(editor.open("We recieve it.")) == ["recieve"]


def test_a_failure_costs_one_sentence_and_its_text_is_not_logged(editor):
    uri = editor.open("Private things explode here. The chatter goes on. We recieve it.")
    assert editor.flagged(uri) == ["recieve"]
    assert "ValueError" in editor.stderr and "Private" not in editor.stderr
    assert "from Python" in editor.stderr and "from C" in editor.stderr


def test_a_bad_model_is_told_once_and_requests_are_still_answered(launch, gec_lsp, tmp_path):
    editor = launch(gec_lsp, "--stdio", "--model", tmp_path / "absent").initialize()
    uri = editor.open("We recieve it.")
    assert editor.diagnostics(uri) == editor.actions(uri, 4) == []
    (message,) = editor.messages()
    assert "absent" in message


@pytest.mark.installed
@pytest.mark.usefixtures("among_namesakes")
def test_the_shipped_model_finds_and_fixes_an_error(launch, gec_lsp):
    editor = launch(gec_lsp, "--stdio").initialize(encoding="utf-8", rootUri=None)
    uri = editor.open("😀 You will **recieve** a letter.\n", "untitled:1", "markdown")
    assert editor.flagged(uri) == ["recieve"]
    preferred, *_ = editor.actions(uri, 14)
    assert editor.applied(uri, preferred) == "😀 You will **receive** a letter.\n"
