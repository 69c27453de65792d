import pytest

from engine import Category
from gec_lsp.checking.explanations import EXPLANATIONS


def hover(editor, uri, offset):
    position = editor.position(editor.texts[uri], offset)
    return editor.ask("textDocument/hover", {"textDocument": {"uri": uri}, "position": position})


def test_code_message_and_a_severity_that_follows_confidence(editor):
    found = editor.diagnostics(editor.open("We recieve it. She go home. We depend of it."))
    assert [(d["source"], d["code"], d["severity"]) for d in found] == [
        ("gec-lsp", "spelling", 2),
        ("gec-lsp", "agreement", 3),
        ("gec-lsp", "preposition", 4),
    ]
    assert "recieve" in found[0]["message"] and "receive" in found[0]["message"]


def test_hover_gives_the_corrected_sentence_and_an_example(editor):
    uri = editor.open("All is well. She go home.")
    contents = hover(editor, uri, 17)["contents"]
    assert contents["kind"] == "plaintext"
    assert contents["value"].startswith("She goes home.\n")
    assert all(part in contents["value"] for part in EXPLANATIONS[Category.AGREEMENT])
    assert hover(editor, uri, 16) is hover(editor, uri, 2) is None


def test_the_users_words_stay_text_in_a_markdown_hover(launch):
    editor = launch().initialize({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
    uri = editor.open("She go to the <b>shop</b> with a ```` and ![an image](x) today.")
    fence, sentence, closing = hover(editor, uri, 4)["contents"]["value"].split("\n")[:3]
    assert "<b>shop</b>" in sentence
    assert fence == f"{closing}text"
    assert set(closing) == {"`"} and len(closing) >= 3 and closing not in sentence


@pytest.mark.parametrize("category", Category)
def test_every_category_is_explained(category):
    assert EXPLANATIONS[category].wrong != EXPLANATIONS[category].right
