import pytest

from gec_lsp.server.actions import FIX_ALL

APPLIES_EDITS = {"workspace": {"applyEdit": True}}


@pytest.fixture
def editor(launch):
    return launch().initialize(APPLIES_EDITS)


def request_fixes(editor, uri):
    params = {"command": "gec-lsp.fixDocument", "arguments": [uri]}
    return editor.request("workspace/executeCommand", params)


def fix(editor, uri):
    """What the user is told."""
    assert "error" not in editor.answer(request_fixes(editor, uri))
    return editor.messages()[-1].removeprefix("gec-lsp: ")


def fixed(editor, uri):
    (params,) = editor.received("workspace/applyEdit")
    return editor.applied(uri, params)


def test_it_says_how_many_it_fixed_and_how_many_are_left(editor):
    for text, told in {
        "We recieve a apple. She go home.": "fixed 2 findings; 1 finding is left.",
        "We recieve it.": "fixed 1 finding; no findings are left.",
        "She go home. We depend of it.": "there are no confident fixes; 2 findings are left.",
        "All is well.": "there is nothing to fix.",
    }.items():
        assert fix(editor, editor.open(text)) == told


def test_an_error_that_a_fix_brings_to_light_is_fixed_too(editor):
    uri = editor.open("She go to eat a aple.")
    (action,) = editor.actions(uri, 0, only=["source.fixAll"])
    assert fix(editor, uri) == "fixed 2 findings; 1 finding is left."
    assert fixed(editor, uri) == editor.applied(uri, action) == "She go to eat an apple."


def test_the_menus_entry_carries_its_edit_for_any_client(launch):
    editor = launch().initialize()
    uri = editor.open("She go to recieve a apple.")
    action = editor.action(uri, "go", "all confident grammar fixes (2)")
    assert action["kind"] == FIX_ALL
    assert editor.applied(uri, action) == "She go to receive an apple."


def test_it_waits_for_the_model(launch, tmp_path):
    (tmp_path / "hold-load").touch()
    editor = launch().initialize(APPLIES_EDITS)
    uri = editor.open("We recieve it.")
    waiting = request_fixes(editor, uri)
    (tmp_path / "hold-load").unlink()
    editor.answer(waiting)
    assert fixed(editor, uri) == "We receive it."


def test_text_that_changes_meanwhile_is_left_alone(editor):
    (editor.folder / "hold").touch()
    uri = editor.open("We hold and recieve it.")
    waiting = request_fixes(editor, uri)
    editor.ask("textDocument/codeAction", editor.action_params(uri, 0, 0, triggerKind=2))
    editor.change(uri, (0, 2, "They"))
    (editor.folder / "hold").unlink()
    editor.answer(waiting)
    assert editor.messages() == ["gec-lsp: nothing was fixed, because the text changed meanwhile."]
    assert not editor.received("workspace/applyEdit")


def test_it_says_why_it_could_not_fix(editor):
    assert "does not read this type" in fix(editor, editor.open("We recieve it.", "a.xyz", "xyz"))
    assert "is not checked" in fix(editor, "git:/never/opened.md")
    editor.accepts_edits = False
    assert "the editor refused" in fix(editor, editor.open("We recieve it."))


def test_it_says_when_the_model_has_failed(launch, gec_lsp, tmp_path):
    editor = launch(gec_lsp, "--stdio", "--model", tmp_path / "absent").initialize(APPLIES_EDITS)
    assert "model could not be loaded" in fix(editor, editor.open("We recieve it."))


def test_a_fix_that_could_break_a_link_is_only_offered(editor):
    uri = editor.open("# We recieve it\n\nSee [above](#we-recieve-it).\n", "a.md", "markdown")
    assert fix(editor, uri) == "there are no confident fixes; 1 finding is left."
    assert "isPreferred" not in editor.action(uri, "recieve", "to “receive”")


def test_a_notebook_is_fixed_as_a_whole(editor):
    other = editor.open("We recieve it.")
    cells = {"markdown": "We recieve it.", "python": "recieve = 1  # We all ate a apple today."}
    first, second, _ = editor.open_notebook(cells | {"raw": "We recieve it."})
    assert fix(editor, first) == "fixed 2 findings; no findings are left."
    assert fixed(editor, first) == "We receive it."
    assert fixed(editor, second) == "recieve = 1  # We all ate an apple today."
    assert other not in editor.received("workspace/applyEdit")[0]["edit"]["changes"]
