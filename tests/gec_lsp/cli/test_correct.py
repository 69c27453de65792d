import re
import subprocess

import pytest

from engine import Corrector

WRONG, RIGHT = "You will recieve a letter.", "You will receive a letter."


def test_one_line_out_for_each_line_in(cli):
    lines = f"\ufeff{WRONG}\r\n\n  \nSee `recieve`\u2028for more.\n{WRONG}"
    assert cli("correct", stdin=lines) == (0, lines.replace(WRONG, RIGHT) + "\n", "")


def test_it_makes_the_changes_that_check_fix_makes(cli, write):
    write(".gec-lsp-dictionary.txt", "beleive")
    line = "I beleive that she ate a apple in the the garden, and we will recieve it.\n"
    file = write("a.txt", line)
    cli("check", "--fix")
    assert cli("correct", stdin=line).out == file.read_text() != line
    assert "beleive" in file.read_text()


def test_each_line_is_answered_before_the_next_and_a_bad_one_passes_through(gec_lsp):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([gec_lsp, "correct"], bufsize=0, **pipes) as process:
        for line, answer in [(b"Caf\xe9\n",) * 2, (f"{WRONG}\n".encode(), f"{RIGHT}\n".encode())]:
            process.stdin.write(line)
            assert process.stdout.readline() == answer
        assert b"stdin, line 1: not UTF-8" in process.communicate()[1]
    assert process.returncode == 2


def test_tokenized(cli):
    out = cli("correct", "--tokenized", stdin="\ufeffYou did n't recieve it .\n\n").out
    assert out == "You did n't receive it .\n\n"


def test_n_best_lists_are_in_mosess_format(cli):
    out = cli("correct", "--n-best", "3", stdin=f"{WRONG}\nThis ||| is fine.\n").out
    rows = [line.split(" ||| ") for line in out.splitlines()]
    assert rows[0][:2] == ["0", RIGHT] and rows[-1][0] == "1"
    weights = Corrector().weights
    for _, _, features, score in rows:
        total = sum(weights[n] * float(value) for n, value in re.findall(r"(\S+)= (\S+)", features))
        assert total == pytest.approx(float(score), abs=1e-2)
