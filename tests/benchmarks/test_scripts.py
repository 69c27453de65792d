"""The benchmarks name parts of the engine and speak the protocol, so they can fall behind."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(script, *arguments):
    command = [sys.executable, ROOT / "benchmarks" / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_stage_is_found_and_the_shares_add_up():
    result = run("stages.py", ROOT / "examples" / "essay.txt")
    assert (result.returncode, result.stderr) == (0, "")
    *shares, total = map(int, re.findall(r"(\d+)%", result.stdout))
    assert abs(sum(shares) - total) <= len(shares) / 2


def test_the_stand_in_editor_gets_an_answer_to_each_edit():
    result = run("server_memory.py", "--edits", "20")
    assert (result.stdout.count(" edits "), result.stderr) == (20, "")
