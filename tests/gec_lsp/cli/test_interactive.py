from pathlib import Path

import pytest

RULES = """rules = [
    { find = "big", use = ["large", "huge"] },
    { find = "car", use = "vehicle" },
    { find = "simply" },
]"""


@pytest.fixture
def answer(cli, write):
    write(".gec-lsp.toml", RULES)
    return lambda keys: cli("check", "--interactive", stdin="\n".join(keys.split()))


def test_every_answer(answer, write, cli):
    first = write("a.md", "It is big.\r\n\r\nThey are big.\r\n\r\nThat was big.\r\n")
    second = write("b.md", "It is simply late. You will recieve a letter. We recieve many.\n")
    status, out, err = answer("a what 2 s a d w")
    assert first.read_bytes() == b"It is large.\r\n\r\nThey are huge.\r\n\r\nThat was big.\r\n"
    assert Path(".gec-lsp-dictionary.txt").read_text() == "recieve\n"
    assert "simply" in second.read_text()
    assert "[a] accept “large”  [2] use “huge”  [s] skip  [d] dismiss  [q] quit" in out
    assert (status, err) == (1, "Checked 2 files: 2 findings fixed, 1 left.\n")
    assert "1 finding." in cli("check").err


@pytest.mark.parametrize("keys", ["a q a", "a"])
def test_stopping_loses_nothing(answer, write, keys):
    file = write("a.md", "It is big. They are big.")
    write("b.md")
    status, _, err = answer(keys)
    assert (status, file.read_text()) == (1, "It is large. They are big.")
    assert "Stopped with 1 more file to check." in err


def test_a_dismissal_outlasts_a_fix_of_the_next_word(answer, write, cli):
    file = write("a.md", "It is a big car.")
    assert answer("d a").status == cli("check").status == 0
    assert file.read_text() == "It is a big vehicle."
