"""A project's own terms, rules and baseline, as an editor meets them."""

import pytest

CONFIG = """
terms = ["PyWidget"]

[[rules]]
find = ["master list"]
use = "main list"
severity = "error"

[[rules]]
name = "filler"
find = ["simply"]
message = "Leave out [this](command:x) word."
"""
TEXT = "We simply keep the master\nlist in Pywidget."


@pytest.fixture
def uri(editor):
    (editor.project / ".gec-lsp.toml").write_text(CONFIG)
    return editor.open(TEXT)


def test_rules_and_terms_are_flagged_and_fixed(editor, uri):
    found = editor.diagnostics(uri)
    assert [d["code"] for d in found] == ["filler", "master-list", "term"]
    assert found[1]["severity"] == 1
    (action,) = editor.actions(uri, 0, only=["source.fixAll"])
    assert editor.applied(uri, action) == "We simply keep the main\nlist in PyWidget."


def test_a_rule_with_no_fix_has_no_corrected_sentence(editor, uri):
    assert not any(a["title"].startswith("Change") for a in editor.actions(uri, 4))
    hover = editor.hover(uri, 4)["contents"]["value"]
    assert "Reason: " in hover and "Corrected" not in hover


def test_a_rule_can_be_dismissed_and_turned_off(editor, uri):
    editor.run(editor.action(uri, "master", "Dismiss"))
    editor.until_flagged(uri, ["simply", "Pywidget"])
    editor.run(editor.action(uri, "simply", "Turn off “filler”"))
    editor.until_flagged(uri, ["Pywidget"])
    assert not editor.messages()


def test_an_unknown_word_can_be_added_to_the_dictionary(launch):
    editor = launch().initialize(initializationOptions={"unknown_words": True})
    uri = editor.open("We all saw the quuxify in the garden.")
    assert editor.flagged(uri) == ["quuxify"]
    editor.run(editor.action(uri, "quuxify", "project dictionary"))
    editor.until_flagged(uri, [])


def test_the_baseline_holds_back_old_findings_from_underlines_and_from_fix_all(editor):
    uri = editor.open("We recieve it. I ate a apple.")
    _, fingerprint, _ = editor.action(uri, "recieve", "Dismiss")["command"]["arguments"]
    (editor.project / ".gec-lsp-baseline.txt").write_text(f"v1 a.txt {fingerprint}\n")
    assert editor.flagged(editor.open(editor.texts[uri], "b.txt")) == ["recieve", "a"]
    editor.until_flagged(uri, ["a"])
    (action,) = editor.actions(uri, 0, only=["source.fixAll"])
    assert editor.applied(uri, action) == "We recieve it. I ate an apple."
