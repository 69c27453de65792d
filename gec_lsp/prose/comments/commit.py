"""Commit messages, as git hands them to an editor."""

import re
import subprocess
from pathlib import Path

from gec_lsp.prose.blocks import Prose
from gec_lsp.prose.comments.text import read_comment
from gec_lsp.prose.lines import Line, split_lines
from gec_lsp.prose.source_map import MappedText

_END = re.compile(r"^(?:(\S+) -{8,} >8 -{8,}|diff --git .*)$", re.MULTILINE)
_ADVICE = re.compile(r"^([^\w\s]\S*) Please enter ", re.MULTILINE)
# With core.commentChar set to auto, git takes one of these, and its comments come last.
_CHOSEN_BY_GIT = re.compile(r"([#;@!$%^&|:])(?:\s|$)")
_SUBJECT_PREFIX = re.compile(r"(?:\[[^\]]*\](?!\()\s*|[\w./,-]+(?:\([^()]*\))?!?:\s+)*")
_WRITTEN_BY_GIT = re.compile(
    r"Merge (?:(?:remote-tracking )?branch|tag|commit|pull request) |Revert \""
    r"|(?:fixup|squash|amend)! "
    r"|This reverts commit |\(cherry picked from "
)
_TRAILER = re.compile(r"(?:\w+(?:-\w+)+|(?i:fixes|closes|resolves|refs?|cc|link|bug|see)): ")
_ANY_TRAILER = re.compile(r"[\w-]+(?:: | #)")


def extract(source: MappedText, prose: Prose) -> None:
    end = _END.search(source.text)
    mark = (end and end[1]) or _comment_mark(source.text, prose.folder)
    lines = []
    for line in split_lines(source.text, 0, end.start() if end else None):
        if line.text.startswith(mark) and not line.indent:
            prose.comment(source, line.start, line.end, line.text[len(mark) :])
        elif _WRITTEN_BY_GIT.match(line.text) or _TRAILER.match(line.text):
            lines.append(line._replace(text=""))
        else:
            lines.append(line)
    subject = next((index for index, line in enumerate(lines) if line.text), None)
    if subject is not None:
        prefix = _SUBJECT_PREFIX.match(lines[subject].text)
        wrapped = subject + 1 < len(lines) and not lines[subject + 1].text[:1].isupper()
        lines[subject] = lines[subject].after(prefix.end() if prefix else 0)._replace(indent=0)
        body = subject if wrapped else subject + 1
        read_comment(source, lines[subject:body], prose)
        read_comment(source, _without_trailers(lines[body:]), prose)


def _comment_mark(message: str, folder: Path | None) -> str:
    """What git wrote into the message counts first, since `git -c` can override the settings."""
    if advice := _ADVICE.search(message):
        return advice[1]
    mark = _configured_mark(folder) if folder else "#"
    if mark.lower() != "auto":
        return mark
    chosen = _CHOSEN_BY_GIT.match(message.rstrip().rpartition("\n")[2])
    return chosen[1] if chosen else "\0"  # Git added no comments, so no line is one.


def _configured_mark(folder: Path) -> str:
    # The two names are one setting, and the last value wins.
    command = ["git", "config", "--get-regexp", r"^core\.comment(char|string)$"]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError:
        return "#"
    last = done.stdout.decode(errors="replace").rstrip().rpartition("\n")[2]
    return last.partition(" ")[2] or "#"


def _without_trailers(lines: list[Line]) -> list[Line]:
    """Any key makes a trailer in the last paragraph, if its value is not a sentence."""
    end = len(lines)
    while end and (not (last := lines[end - 1].text) or _is_trailer(last)):
        end -= 1
    return lines[:end]


def _is_trailer(line: str) -> bool:
    return bool(_ANY_TRAILER.match(line)) and not (line.endswith(".") and line.count(" ") > 3)
