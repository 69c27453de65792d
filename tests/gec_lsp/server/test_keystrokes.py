import random

import pytest

from gec_lsp.server.keystrokes import cursor_after_typing


def type_at_end(editor, uri, keys):
    """What is flagged in the first publication after the last key."""
    for key in keys:
        end = len(editor.texts[uri])
        editor.change(uri, (end, end, key))
    editor.diagnostics(uri)
    published = editor.received("textDocument/publishDiagnostics")
    first = next(each for each in published if each.get("version") == editor.versions[uri])
    spans = (editor.span(uri, diagnostic["range"]) for diagnostic in first["diagnostics"])
    return [editor.texts[uri][start:end] for start, end in spans]


@pytest.fixture
def editor(launch, tmp_path):
    """For this server, the user never pauses."""
    (tmp_path / "no-pause").touch()
    return launch().initialize()


def test_the_word_being_typed_is_flagged_only_when_it_ends(editor):
    uri = editor.open("We ")
    assert type_at_end(editor, uri, "recieve") == []
    assert type_at_end(editor, uri, " ") == ["recieve"]
    assert type_at_end(editor, uri, "i") == ["recieve"]


def test_half_a_word_does_not_get_the_word_before_it_flagged(editor):
    uri = editor.open("We recieve it, and I ate a ")
    assert type_at_end(editor, uri, "apple") == ["recieve"]
    assert type_at_end(editor, uri, " ") == ["recieve", "a"]


def test_unsure_findings_wait_for_the_end_of_the_sentence(editor):
    uri = editor.open("# We depend of it\n\n", "a.md", "markdown")
    assert type_at_end(editor, uri, "She go to recieve it ") == ["of", "recieve"]
    assert type_at_end(editor, uri, "now.") == ["of", "go", "recieve"]


def test_what_is_on_the_screen_stays_while_the_sentence_grows(editor):
    uri = editor.open("She go home")
    assert editor.flagged(uri) == ["go"]
    assert type_at_end(editor, uri, " and ") == ["go"]


def test_pasted_text_is_flagged_at_once(editor):
    uri = editor.open("All is well. ")
    assert type_at_end(editor, uri, ["She go to recieve"]) == ["go", "recieve"]


def test_asking_for_fixes_shows_what_was_held_back(editor):
    uri = editor.open("We ")
    type_at_end(editor, uri, "recieve")
    assert editor.actions(uri, 10, triggerKind=2) == []
    assert editor.applied(uri, editor.actions(uri, 10)[0]) == "We receive"
    assert editor.flagged(uri) == ["recieve"]


def test_a_pause_shows_everything(launch):
    editor = launch().initialize()
    uri = editor.open("")
    type_at_end(editor, uri, "She go to recieve")
    editor.until_flagged(uri, ["go", "recieve"])


@pytest.mark.parametrize(
    ("old", "new", "before_cursor"),
    [
        ("We rec it.", "We reci it.", "We reci"),
        ("We reci it.", "We rec it.", "We rec"),
        ("We get it.", "We r it.", "We r"),
        ("A line.", "A line.\n    ", "A line.\n    "),
        ("We ", "We get ", "We get "),
        ("We recieve it.", "We receive it.", None),
        ("We ", "We get it", None),
        ("a b c", "ax b cx", None),
    ],
)
def test_typing_is_told_from_other_edits(old, new, before_cursor):
    cursor = cursor_after_typing(old, new)
    assert (cursor and new[: cursor.offset]) == before_cursor


def test_the_cursor_is_after_a_key_that_gives_the_new_text():
    rng = random.Random(0)
    for _ in range(500):
        old, key = "".join(rng.choices("ab 😀\n", k=rng.randrange(9))), rng.choice("ab 😀\n")
        at = rng.randint(0, len(old))
        new = old[:at] + key + old[at:]
        offset = cursor_after_typing(old, new).offset
        assert new[: offset - 1] + new[offset:] == old
