"""The flags and subcommands. Scripts depend on them, so they only ever grow."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from glob import glob

from engine import Sensitivity
from gec_lsp import installed_version
from gec_lsp.checking.options import Severity
from gec_lsp.prose import FORMATS, format_for


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    parser = argument_parser()
    # A command that reads documents may lack some of the flags that `check` has.
    lacking = {"changed": None, "no_baseline": False, "skip_unknown": False}
    defaults = Namespace(model=None, sensitivity=None, device="cpu", **lacking)
    arguments = parser.parse_args(argv, defaults)
    if arguments.version:
        print(f"gec-lsp {installed_version()}")
        parser.exit()
    if arguments.stdio == bool(arguments.command):
        parser.error("give either a command or --stdio; try `gec-lsp check README.md`")
    if conflict := _conflict(arguments):
        parser.error(conflict)
    if "paths" in arguments and sys.platform == "win32":
        arguments.paths = [path for name in arguments.paths for path in _expanded(name)]
    arguments.command = arguments.command or "serve"
    arguments.sensitivity = arguments.sensitivity and Sensitivity(arguments.sensitivity)
    return arguments


def _conflict(flags: Namespace) -> str | None:
    """What is wrong with this combination of flags, if anything is."""
    if flags.command == "baseline" and "-" in flags.paths:
        return "a baseline records the findings of files, so it cannot read stdin"
    if flags.command == "correct" and flags.only_sure and (flags.tokenized or flags.n_best):
        return "--only-sure does not go with --tokenized or --n-best"
    if flags.command != "check":
        return None
    piped, formatted = "-" in flags.paths, flags.format != "text"
    if flags.diff and formatted:
        return "--diff prints a diff, so it takes no --format"
    if flags.fix and piped and (formatted or len(flags.paths) > 1):
        return "--fix prints stdin's fixed text, so `-` takes no other path and no --format"
    if flags.interactive and (piped or formatted):
        return "--interactive reads your answers from stdin, so it takes no `-` and no --format"
    if flags.changed is not None and (piped or not flags.changed):
        return "--changed needs a revision, such as origin/main, and files in place of stdin"
    if flags.only_sure and not (flags.fix or flags.diff):
        return "--only-sure chooses among fixes, so it needs --fix or --diff"
    return None


def argument_parser() -> ArgumentParser:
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
    baseline = command("baseline", "record today's findings, so that check reports only new ones")
    unknown = command("unknown-words", "list the words that are in no dictionary, by frequency")
    correct = command("correct", "correct each line of stdin")
    for reading in check, baseline, unknown:
        reading.add_argument(
            "paths", nargs="*", default=["."], metavar="PATH", help="files, folders, or - for stdin"
        )
        reading.add_argument(
            "--language", type=_language, metavar="ID", help="read the input as this format"
        )
    _add_check_flags(check)
    unknown.add_argument(
        "--min-count", type=_count, default=1, metavar="N", help="leave out words with fewer uses"
    )
    correct.add_argument("--tokenized", action="store_true", help="spaces separate the tokens")
    correct.add_argument(
        "--n-best", type=_count, metavar="N", help="print N hypotheses a line, in Moses's format"
    )
    for fixing in check, correct:
        fixing.add_argument(
            "--only-sure", action="store_true", help="make only the fixes that are safe unattended"
        )
    for caching in check, baseline:
        caching.add_argument("--no-cache", action="store_true", help="do not use the result cache")
    for spreading in check, baseline, correct:
        spreading.add_argument(
            "--jobs", type=_count, metavar="N", help="the most cores to use (default: all)"
        )

    dismiss = command("dismiss", "stop reporting findings, given their fingerprints")
    dismiss.add_argument(
        "fingerprints",
        nargs="+",
        type=_fingerprint,
        metavar="FINGERPRINT",
        help="from a JSON or SARIF report",
    )
    dismiss.add_argument("--note", default="", metavar="TEXT", help="a reason, stored beside it")

    explain = command("explain", "show a sentence's alternatives and what each feature contributed")
    explain.add_argument("sentence")
    explain.add_argument("--n-best", type=_count, default=5, metavar="N", help="(default: 5)")

    doctor = command("doctor", "report the model, device, config files and dictionaries in use")
    doctor.add_argument("path", nargs="?", default=".", help="a file or folder (default: .)")
    return parser


def _add_check_flags(check: ArgumentParser) -> None:
    check.add_argument(
        "--format",
        choices=["text", "json", "github", "sarif"],
        default="text",
        help="the form of the report",
    )
    check.add_argument(
        "--fail-on",
        type=str.lower,
        choices=[severity.value for severity in Severity],
        default=Severity.HINT.value,
        help="the least severity that exits with 1 (default: hint)",
    )
    check.add_argument("--changed", metavar="REV", help="check only lines that differ from REV")
    check.add_argument(
        "--no-baseline", action="store_true", help="report the baseline's findings too"
    )
    check.add_argument(
        "--skip-unknown", action="store_true", help="pass over named files of an unknown format"
    )
    changes = check.add_mutually_exclusive_group()
    changes.add_argument("--fix", action="store_true", help="make the preferred fixes in place")
    changes.add_argument("--diff", action="store_true", help="print the fixes as a unified diff")
    changes.add_argument("--interactive", action="store_true", help="decide on each finding")


def _expanded(name: str) -> list[str]:
    """Windows's shells leave `*` and `?` to the program, and brackets mean nothing to them."""
    return sorted(glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207 - it may be absolute


def _language(name: str) -> str:
    if format_for(name, None) is None:
        raise ArgumentTypeError(f"{name!r} is unknown; the formats are {', '.join(FORMATS)}")
    return name


def _fingerprint(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{16}", fingerprint := text.strip().lower()):
        advice = "`gec-lsp check --format json` gives each finding's"
        raise ArgumentTypeError(f"{text!r} is not a fingerprint of 16 hexadecimal digits; {advice}")
    return fingerprint


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
