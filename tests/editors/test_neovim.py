import re
import shutil
import subprocess
from pathlib import Path

from gec_lsp.prose import FORMATS, format_for


def test_a_session_in_real_neovim(program, editors, project, environment, tmp_path):
    text = "🎉 You will recieve a letter.\n\nI beleive that it is true.\n"
    (project / "letter.md").write_text(text, encoding="utf-8")
    plugin = shutil.copytree(editors / "neovim", tmp_path / "plugin")
    script = Path(__file__).with_name("neovim_session.lua")
    command = [program("nvim"), "--clean", "--headless", "-n", "-l", script, plugin]
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, text=True, timeout=180
    )
    assert (done.returncode, done.stdout) == (0, "done"), done.stderr


def test_the_filetypes_are_exactly_the_formats(editors):
    config = (editors / "neovim/lsp/gec_lsp.lua").read_text()
    filetypes = re.findall(r"'(.+?)'", re.search(r"filetypes = \{(.*?)\}", config, re.DOTALL)[1])
    # Neovim has no file type for notebooks.
    assert {format_for(filetype, None) for filetype in filetypes} == set(FORMATS) - {"jupyter"}
