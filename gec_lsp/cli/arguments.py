"""The flags and subcommands. Scripts depend on them, so they only ever grow."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from glob import glob

from engine import Sensitivity
from gec_lsp import installed_version
from gec_lsp.prose import FORMATS, format_for


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    parser = _parser()
    defaults = Namespace(model=None, sensitivity=None, device="cpu")
    arguments = parser.parse_args(argv, defaults)
    if arguments.version:
        print(f"gec-lsp {installed_version()}")
        parser.exit()
    if arguments.stdio == bool(arguments.command):
        parser.error("give either a command or --stdio; try `gec-lsp check README.md`")
    if arguments.command == "check" and arguments.diff and arguments.format != "text":
        parser.error("--diff prints a diff, so it takes no --format")
    if arguments.command == "check" and sys.platform == "win32":
        arguments.paths = [path for name in arguments.paths for path in _expanded(name)]
    arguments.command = arguments.command or "serve"
    arguments.sensitivity = arguments.sensitivity and Sensitivity(arguments.sensitivity)
    return arguments


def _parser() -> ArgumentParser:
    # Without defaults here, these flags work both before and after the subcommand.
    common = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    common.add_argument(
        "--model", metavar="DIR", help="a model bundle, in place of the shipped one"
    )
    common.add_argument(
        "--sensitivity",
        choices=[level.value for level in Sensitivity],
        help="how sure a finding must be (default: the project's setting, else balanced)",
    )
    common.add_argument("--device", choices=["cpu", "cuda"], help="where the networks run")

    parser = ArgumentParser(
        prog="gec-lsp",
        description="An offline English grammar checker.",
        parents=[common],
        allow_abbrev=False,
    )
    parser.add_argument("--stdio", action="store_true", help="run the language server")
    parser.add_argument("--version", action="store_true", help="print the version")
    # Some editors' clients add this. The same number arrives in `initialize`.
    parser.add_argument("--clientProcessId", help=SUPPRESS)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, parents=[common], allow_abbrev=False
        )

    check = command("check", "check files; exits with 1 if there are findings, and 2 on an error")
    check.add_argument(
        "paths", nargs="*", default=["."], metavar="PATH", help="files, folders, or - for stdin"
    )
    check.add_argument("--format", choices=["text", "json", "github", "sarif"], default="text")
    check.add_argument(
        "--language", type=_language, metavar="ID", help="read the input as this, such as markdown"
    )
    changes = check.add_mutually_exclusive_group()
    changes.add_argument("--fix", action="store_true", help="make the preferred fixes in place")
    changes.add_argument("--diff", action="store_true", help="print the fixes as a unified diff")

    correct = command("correct", "correct each line of stdin")
    correct.add_argument("--tokenized", action="store_true", help="spaces separate the tokens")
    correct.add_argument(
        "--n-best", type=_count, metavar="N", help="print N hypotheses a line, in Moses's format"
    )
    for spreading in check, correct:
        spreading.add_argument(
            "--jobs", type=_count, metavar="N", help="the most processes (default: one per core)"
        )

    explain = command("explain", "show a sentence's alternatives and what each feature contributed")
    explain.add_argument("sentence")
    explain.add_argument("--n-best", type=_count, default=5, metavar="N", help="(default: 5)")

    doctor = command("doctor", "report the model, device, config files and dictionaries in use")
    doctor.add_argument("path", nargs="?", default=".", help="a file or folder (default: .)")
    return parser


def _expanded(name: str) -> list[str]:
    """Windows's shells leave `*` and `?` to the program, and brackets mean nothing to them."""
    return sorted(glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207 - it may be absolute


def _language(name: str) -> str:
    if format_for(name, None) is None:
        raise ArgumentTypeError(f"{name!r} is unknown; the formats are {', '.join(FORMATS)}")
    return name


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
