import re
import subprocess

import psutil
import pytest

from engine import Corrector
from gec_lsp.cli import correct

WRONG, RIGHT = "You will recieve a letter.", "You will receive a letter."
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
LONG_ENOUGH = 2 * correct.SPREAD_FROM_BYTES // len(WRONG)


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
    with subprocess.Popen([gec_lsp, "correct"], bufsize=0, **PIPES) as process:
        for line, answer in [(b"Caf\xe9\n",) * 2, (f"{WRONG}\n".encode(), f"{RIGHT}\n".encode())]:
            process.stdin.write(line)
            assert process.stdout.readline() == answer
        assert b"stdin, line 1: not UTF-8" in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.parametrize("mode", [[], ["--tokenized"], ["--n-best", "2"]])
def test_several_processes_give_what_one_gives(cli, write, monkeypatch, mode):
    write(".gec-lsp-dictionary.txt", "beleive")
    lines = [f"I beleive that we will recieve {n} letters .\r\n".encode() for n in range(12)]
    lines[7] = b"Caf\xe9\n"
    alone = cli("correct", *mode, stdin=b"".join(lines))
    assert alone.status == 2 and "line 8" in alone.err and "receive 11" in alone.out
    monkeypatch.setattr("gec_lsp.cli.batches.BATCH_BYTES", 60)
    monkeypatch.setattr(correct, "SPREAD_FROM_BYTES", 1)
    monkeypatch.setattr(correct, "_corrected", None)  # Only a new process can correct anything now.
    assert cli("correct", "--jobs", "2", *mode, stdin=b"".join(lines)) == alone


def test_workers_start_only_for_a_backlog_and_a_later_line_is_still_answered(gec_lsp):
    with subprocess.Popen([gec_lsp, "correct", "--jobs", "2"], **PIPES) as process:

        def exchange(count):
            process.stdin.write(f"{WRONG}\n".encode() * count)
            process.stdin.flush()
            assert {process.stdout.readline() for _ in range(count)} == {f"{RIGHT}\n".encode()}
            return len(psutil.Process(process.pid).children(recursive=True))

        at_first = exchange(1)
        assert exchange(100) == at_first
        assert {exchange(30) for _ in range(LONG_ENOUGH // 30)} == {at_first}
        assert exchange(500) > at_first
        exchange(1)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_a_closed_pipe_ends_the_workers_quietly_though_stdin_is_open(gec_lsp):
    with subprocess.Popen([gec_lsp, "correct", "--jobs", "2"], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(f"{WRONG}\n".encode() * LONG_ENOUGH)
        process.stdin.flush()
        # Workers share stderr, so it ends only when they all have.
        assert (process.stderr.read(), process.wait()) == (b"", 141)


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
