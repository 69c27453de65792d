"""`gec-lsp doctor`: what is in use, and what is wrong with it."""

import platform
from argparse import Namespace

from engine import Corrector, ModelError
from gec_lsp import installed_version
from gec_lsp.cli.projects import absolute
from gec_lsp.cli.terminal import counted, printable
from gec_lsp.files.atomic import cache_folder
from gec_lsp.project.dictionary import parse_words
from gec_lsp.project.project import USER_CONFIG, Project, user_file
from gec_lsp.project.settings import Settings


def run(arguments: Namespace) -> int:
    path = absolute(arguments.path)
    flags = Settings(sensitivity=arguments.sensitivity)
    project = Project(path if path.is_dir() else path.parent, flags, None, absolute("."))
    problems = [*project.problems, *([] if path.exists() else [f"{path} does not exist"])]

    _row("Version", f"gec-lsp {installed_version()}, Python {platform.python_version()}")
    try:
        corrector = Corrector(arguments.model, arguments.device)
        _row("Model", str(corrector.path), corrector.description)
        _row("Device", str(corrector.device))
    except ModelError as error:
        problems.append(str(error))
    _row("User folder", str(user_file(USER_CONFIG).parent))
    _row("Cache folder", str(cache_folder()))
    _row("Project", str(project.root or "none"))
    _row("Config files", *map(str, project.config_files))
    lists = project.dictionaries.items()
    _row("Dictionaries", *(f"{p} ({counted(len(parse_words(text)), 'word')})" for p, text in lists))
    _row("Dismissed", counted(len(project.dismissed), "finding"))
    _row("Baseline", str(project.baseline or "none"))
    _row("Terms", counted(len(project.options.terms), "term"))
    _row("Rules", *dict.fromkeys(rule.name for rule in project.options.rules))
    _row("Sensitivity", project.options.sensitivity)
    _row("Dialect", project.options.dialect or "any")
    _row("Turned off", *sorted(project.options.disabled))
    if path.is_file():
        format = project.format_of(path, None)
        skipped = ", left out by the settings" if project.skips(path, format) else ""
        _row("Format", (format or "unknown") + skipped)
    _row("Problems", *problems)
    return 2 if problems else 0


def _row(label: str, *values: str) -> None:
    for index, value in enumerate(values or ["none"]):
        print(f"{'' if index else label:14}{printable(value)}")
