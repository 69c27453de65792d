import random

import pytest

PIECES = [
    *("We recieve it. ", "I ate a apple. ", "She go home. ", "They depend of us. ", "zorble "),
    *("\n", "\n\n", "\r\n", "\r", "\f", "\u2028", " ", "😀", "é", "中", "e", "*", "`", "# ", "- "),
    *("```\n", "<!-- gec-lsp: ignore-next-line -->\n", "% ", "$", "{", "}", '"""'),
]
LANGUAGES = {"a.md": "markdown", "b.txt": "plaintext", "c.py": "python", "d.tex": "latex"}


def random_edit(rng, text):
    def boundary(offset):
        """No position lies between the two characters of one line break."""
        return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")

    start = rng.randint(0, len(text))
    end = min(len(text), start + rng.choice([0, 0, 1, 5, len(text) // 20]))
    return boundary(start), boundary(end), "".join(rng.choices(PIECES, k=rng.randrange(4)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_after_random_edits_diagnostics_equal_those_of_a_fresh_open(launch, encoding):
    rng = random.Random(encoding)
    editor = launch().initialize(encoding=encoding)
    start = "".join(rng.choices(PIECES[:8], k=30))
    names = {editor.open(start, name, language): name for name, language in LANGUAGES.items()}
    requests, expected = [], {}
    for _ in range(1500):
        uri = rng.choice(list(names))
        text, dice = editor.texts[uri], rng.random()
        if dice < 0.02:
            editor.close(uri)
            requests.append(
                editor.request("textDocument/codeAction", editor.action_params(uri, 0, 0))
            )
            editor.open(text, names[uri], LANGUAGES[names[uri]])
        elif dice < 0.17:
            only = rng.choice([None, ["quickfix"], ["source.fixAll"]])
            params = editor.action_params(uri, *random_edit(rng, text)[:2], only=only)
            requests.append(editor.request("textDocument/codeAction", params))
        elif dice < 0.25 and requests:
            editor.notify("$/cancelRequest", {"id": rng.choice(requests[-3:])})
        elif dice < 0.26:
            editor.diagnostics(uri)
        else:
            first = random_edit(rng, text)
            second = random_edit(rng, text[: first[0]] + first[2] + text[first[1] :])
            editor.change(uri, *[first, second][: rng.randint(1, 2)])

    for request in requests:
        assert editor.answer(request).get("error", {"code": -32800})["code"] == -32800
    fresh = launch().initialize(encoding=encoding)
    for uri, name in names.items():
        fresh.open(editor.texts[uri], name, LANGUAGES[name])
        for client in (editor, fresh):
            client.actions(uri, 0, only=["source.fixAll"])  # This waits for the whole document.
        expected[uri] = fresh.diagnostics(uri)
        assert editor.diagnostics(uri) == expected[uri]
        published = editor.received("textDocument/publishDiagnostics")
        versions = [p["version"] for p in published if p["uri"] == uri and "version" in p]
        assert versions == sorted(versions)
    assert any(expected.values())
    assert not editor.messages()
    assert "failed" not in editor.stderr
