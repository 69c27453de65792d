import re

import pytest

from gec_lsp.cli.arguments import parse_arguments


@pytest.fixture
def hooks(editors):
    return (editors.parent / ".pre-commit-hooks.yaml").read_text().split("- id: ")[1:]


def test_each_hook_runs_a_real_command_and_states_the_version_that_its_stages_need(hooks):
    assert len(hooks) == 2
    for hook in hooks:
        assert (
            parse_arguments(re.search(r"entry: gec-lsp (.+)", hook)[1].split()).command == "check"
        )
        assert 'minimum_pre_commit_version: "3.2.0"' in hook


def test_the_hook_passes_over_what_a_check_of_the_folder_passes_over(hooks):
    exclude = re.search(r"exclude: (.+)", hooks[0])[1]
    names = ["a.md", ".github/a.md", "docs/a.b.md", ".a.md", "a/.tox/b.md", "node_modules/a.md"]
    assert [name for name in names if not re.search(exclude, name)] == names[:3]
