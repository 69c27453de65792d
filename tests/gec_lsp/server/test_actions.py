import pytest

from gec_lsp.server.actions import FIX_ALL, is_wanted


def fix_titles(actions):
    return [action["title"] for action in actions if action["title"].startswith("Change")]


def test_the_preferred_fix_and_three_alternatives_from_either_end_of_the_word(editor):
    uri = editor.open("We recieve it.")
    for offset in (3, 10):
        fixes = [a for a in editor.actions(uri, offset, only=["quickfix"]) if "edit" in a]
        assert [fix.get("isPreferred") for fix in fixes] == [True, None, None, None]
        assert fixes[0]["title"] == "Change “recieve” to “receive”"
        assert editor.applied(uri, fixes[1]) == "We relieve it."
    assert editor.actions(uri, 12) == []


def test_findings_named_in_the_context_come_nearest_first(editor):
    uri = editor.open("I ate a apple and then I saw the zorble here.")
    actions = editor.actions(uri, 28, diagnostics=editor.diagnostics(uri))
    assert fix_titles(actions) == ["Change “zorble” to “marble”", "Change “a” to “an”"]


def test_fixing_a_sentence_and_fixing_what_is_confident(editor):
    uri = editor.open("She go to recieve it. I ate a apple.")
    sentence = editor.action(uri, "go", "whole sentence")
    assert editor.applied(uri, sentence) == "She goes to receive it. I ate a apple."
    (confident,) = editor.actions(uri, 0, only=["source.fixAll"])
    assert editor.applied(uri, confident) == "She go to receive it. I ate an apple."


def test_edits_are_for_the_present_text_and_carry_its_version(launch):
    editor = launch().initialize({"workspace": {"workspaceEdit": {"documentChanges": True}}})
    uri = editor.open("We recieve it.")
    editor.diagnostics(uri)
    editor.change(uri, (0, 2, "They"))
    (change,) = editor.actions(uri, 6)[0]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri, "version": 2}
    assert editor.span(uri, change["edits"][0]["range"]) == (5, 12)


@pytest.mark.parametrize(
    ("only", "wanted"),
    [
        (None, True),
        (["source"], True),
        ([FIX_ALL], True),
        (["source.fix"], False),
        (["quickfix"], False),
    ],
)
def test_kinds_are_hierarchical(only, wanted):
    assert is_wanted(FIX_ALL, only) == wanted
