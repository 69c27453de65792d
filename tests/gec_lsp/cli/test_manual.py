"""The manual's examples work, and its reference says what the code has."""

import json
import re
import shlex
import subprocess
from argparse import SUPPRESS, _SubParsersAction
from dataclasses import fields
from pathlib import Path

import pytest

from gec_lsp.checking.options import Rule
from gec_lsp.cli.arguments import argument_parser, parse_arguments
from gec_lsp.project.config_file import OWN, parse_config
from gec_lsp.project.settings import Settings

DOCS = Path(__file__).parents[3] / "docs"
PAGES = {
    name: (DOCS / f"{name}.md").read_text(encoding="utf-8")
    for name in ("adopting", "command-line", "configuration")
}
COMMAND = re.compile(r"(?:(.+) \| )?gec-lsp (.+?)(?: >> (\S+))?")
README = """The Frobnicator is a tool. We made the Frobnicator for you.

You can start the Frobnicator now. We recieve your questions every day.
"""


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def first_column(page, heading):
    """What stands as code in the first cells of the tables under a heading."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ [A-Za-z]|\Z)", PAGES[page], re.M | re.S)
    cells = re.findall(r"^\| (.*?) \|", section[1], re.MULTILINE)
    return {code.replace("\\|", "|") for cell in cells for code in re.findall("`(.*?)`", cell)}


def flags(parser):
    def usage(action):
        value = "|".join(action.choices or ()) or action.metavar or ""
        return f"{action.option_strings[0]} {value}"

    shown = (a for a in parser._actions if a.option_strings and a.help != SUPPRESS)
    return {usage(action).strip() for action in shown} - {"-h"}


@pytest.fixture
def shell(cli):
    """Runs a line of an example, with gec-lsp in this process, and returns what it shows."""

    def output(line):
        return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout

    def run(line):
        if not (command := COMMAND.fullmatch(line)):
            return output(line)
        source, arguments, target = command.groups()
        status, out, err = cli(*shlex.split(arguments), stdin=output(source) if source else "")
        assert status in (0, 1), err
        if target:
            with Path(target).open("a") as file:
                file.write(out)
        return err if target else out + err

    return run


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_print_what_they_show(page, shell, write, git):
    for name in "README.md", "logo.png", *["CHANGELOG.md"] * (page == "adopting"):
        write(name, README)
    git("add", ".")
    git("commit", "-m", "Start")
    for language, text in blocks(page):
        if language == "toml":
            assert parse_config(Path(OWN), text)[1] == []
            if text.startswith(f"# {OWN}"):
                write(OWN, text)
        for step in text.split("$ ")[1:] if language == "console" else ():
            line, _, shown = step.partition("\n")
            # `...` stands for any text, and a finding's wording may change.
            shown = re.sub(r"(?<=: warning: ).*(?= \[)", "...", shown)
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            assert re.fullmatch(pattern, printed := shell(line), re.DOTALL), (line, printed)


@pytest.mark.parametrize("page", PAGES)
def test_the_other_commands_have_real_flags(page):
    scripts = "".join(text for language, text in blocks(page) if language in ("sh", "yaml"))
    inline = re.findall("`gec-lsp ((?!dismiss`)[^`]+)`", PAGES[page])
    for arguments in re.findall(r"(?:^|run: )gec-lsp (.+)", scripts, re.MULTILINE) + inline:
        assert parse_arguments(shlex.split(arguments)).command == arguments.split()[0]


def test_the_reference_has_every_command_with_exactly_its_flags():
    top = argument_parser()
    common = first_column("command-line", "Every command")
    assert flags(top) == common | first_column("command-line", "gec-lsp")
    (commands,) = (action for action in top._actions if isinstance(action, _SubParsersAction))
    for name, parser in commands.choices.items():
        assert flags(parser) == common | first_column("command-line", rf"gec-lsp {name}\b[^\n]*")


def test_the_reference_has_exactly_the_settings_and_categories():
    assert first_column("configuration", "Settings") == {each.name for each in fields(Settings)}
    assert first_column("configuration", "House rules") == {each.name for each in fields(Rule)}
    assert first_column("configuration", "Categories") == set(Settings().category_names)


def test_the_reference_has_exactly_the_keys_of_a_json_report(cli, write):
    write("a.md")
    (finding,) = json.loads(cli("check", "--format", "json").out)
    assert first_column("command-line", "JSON") == set(finding)
