import re

import pytest

from gec_lsp.prose import format_for

SUFFIXES = "md mdx qmd tex rst typ adoc htm txt pyi mjs cts tsx rs go h cpp java lua sh json toml"
NAMES = ["CMakeLists.txt", "docs/dev-requirements.txt", *(f"a.{s}" for s in SUFFIXES.split())]


@pytest.mark.parametrize("name", NAMES)
def test_the_hook_passes_on_the_files_that_check_can_read(editors, name):
    hooks = (editors.parent / ".pre-commit-hooks.yaml").read_text()
    files = re.search(r"files: >-\s+(.+?\$)\n", hooks, re.DOTALL)[1]
    exclude = re.search(r"exclude: (.+)", hooks)[1]
    passed = bool(re.search(files, name)) and not re.search(exclude, name)
    assert passed == (format_for(None, name) is not None)
