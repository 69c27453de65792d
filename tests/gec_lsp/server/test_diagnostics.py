from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from engine import Category, error_kinds
from gec_lsp.checking.explanations import EXPLANATIONS


def test_code_message_and_a_severity_that_follows_confidence(editor):
    found = editor.diagnostics(editor.open("We recieve it. She go home. We depend of it."))
    assert [(d["source"], d["code"], d["severity"]) for d in found] == [
        ("gec-lsp", "spelling", 2),
        ("gec-lsp", "agreement", 3),
        ("gec-lsp", "preposition", 4),
    ]
    assert "recieve" in found[0]["message"] and "receive" in found[0]["message"]


def test_hover_labels_the_reason_the_corrected_sentence_and_the_confidence(editor):
    uri = editor.open("All is well. She go home.")
    contents = editor.hover(uri, 17)["contents"]
    assert contents["kind"] == "plaintext"
    parts = dict(part.split(": ", 1) for part in contents["value"].split("\n\n"))
    assert list(parts) == ["Reason", "Corrected sentence", "Confidence", "Example"]
    assert (parts["Corrected sentence"], parts["Confidence"]) == ("She goes home.", "60%")
    assert parts["Reason"] == "“She” is singular."
    assert error_kinds()["singular-subject"].right in parts["Example"]
    assert editor.hover(uri, 16) is editor.hover(uri, 2) is None


def test_hover_admits_an_unsure_kind_and_explains_the_category(editor):
    hover = editor.hover(editor.open("We depend of it."), 11)["contents"]["value"]
    assert f"not known. {EXPLANATIONS[Category.PREPOSITION].rule}" in hover


def test_a_diagnostic_links_to_its_section_of_an_installed_page(editor):
    found = editor.diagnostics(editor.open("She go home. We depend of it."))
    links = [urlsplit(each["codeDescription"]["href"]) for each in found]
    assert [link.fragment for link in links] == ["singular-subject", "preposition"]
    for link in links:
        assert link.scheme == "file"
        assert f"## {link.fragment}\n" in Path(url2pathname(link.path)).read_text("utf-8")


def test_the_users_words_stay_text_in_a_markdown_hover(launch):
    editor = launch().initialize({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
    uri = editor.open("She go to the <b>shop</b> with a ```` and ![an image](x) today.")
    hover = editor.hover(uri, 4)["contents"]["value"]
    fence, sentence, closing = hover.split("**Corrected sentence:**\n")[1].split("\n")[:3]
    assert "<b>shop</b>" in sentence
    assert fence == f"{closing}text"
    assert set(closing) == {"`"} and len(closing) >= 3 and closing not in sentence


@pytest.mark.parametrize("category", Category)
def test_every_category_is_explained(category):
    assert EXPLANATIONS[category].wrong != EXPLANATIONS[category].right
