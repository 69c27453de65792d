import json
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def test_everything_that_was_released_is_still_offered():
    released = json.loads((FOLDER / "interface.json").read_bytes())
    today = json.loads(subprocess.check_output([sys.executable, FOLDER / "interface.py"]))
    for name, members in released.items():
        if name.startswith(("flags", "fields")):
            assert set(members) <= set(today[name]), name
        else:
            assert today[name][: len(members)] == members, name
