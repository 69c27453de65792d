"""What a run did not read, and why. A clean result must mean that the text was read."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from gec_lsp.checking.reading import Obstacle, Unread
from gec_lsp.cli.terminal import complain, counted
from gec_lsp.cli.walk import Passed
from gec_lsp.files.line_breaks import line_starts

_MOST_LISTED = 8
_PASSED = {
    Passed.IGNORED: "ignored by git",
    Passed.HIDDEN: "hidden",
    Passed.INSTALLED: "installed packages",
    Passed.LINK: "links are not followed",
    Passed.SPECIAL: "not regular files",
}


class Omissions:
    """`errors` counts what makes the exit code 2."""

    def __init__(self) -> None:
        self.errors = 0
        self._left_out: list[str] = []
        self._files: defaultdict[str, list[str]] = defaultdict(list)
        self._folders: defaultdict[str, list[str]] = defaultdict(list)
        self._sentences: defaultdict[str, list[str]] = defaultdict(list)

    def fail(self, error: Exception | str) -> None:
        self.errors += 1
        named = isinstance(error, OSError) and error.filename
        complain(f"{named}: {getattr(error, 'strerror', error)}" if named else str(error))

    def unreadable(self, name: str, error: Exception) -> None:
        self.fail(error)
        self._files["see the errors above"].append(name)

    def left_out(self, name: str) -> None:
        self._left_out.append(name)

    def unknown_format(self, name: str) -> None:
        self._files["unknown format"].append(name)

    def passed_file(self, name: str, reason: Passed) -> None:
        self._files[_PASSED[reason]].append(name)

    def passed_folder(self, name: str, reason: Passed) -> None:
        self._folders[_PASSED[reason]].append(name)

    def within(self, name: str, text: str, unread: Sequence[Unread], checked: int) -> None:
        """Notes a document's unread sentences, or the whole file if they are all that it has."""
        obstacles = {each.obstacle for each in unread}
        self.errors += Obstacle.FAILED in obstacles
        if not checked and len(obstacles) == 1:
            self._files[obstacles.pop()].append(name)
        elif unread:
            starts = line_starts(text)
            for span, obstacle in unread:
                self._sentences[obstacle].append(f"{name}:{bisect_right(starts, span.start)}")

    def lines(self) -> Iterator[str]:
        if self._left_out:
            count = counted(len(self._left_out), "file")
            yield f"The settings left out {count}: {_by_extension(self._left_out)}."
        for reason, names in self._files.items():
            yield f"{counted(len(names), 'file')} not read: {_by_extension(names)} ({reason})."
        for noun, groups in ("folder", self._folders), ("sentence", self._sentences):
            for reason, places in groups.items():
                listed = _listed(list(dict.fromkeys(places)))
                yield f"{counted(len(places), noun)} not read: {listed} ({reason})."


def _by_extension(names: Sequence[str]) -> str:
    counts = Counter(path.suffix.lower() or path.name for path in map(PurePath, names))
    several = len(counts) > 1
    return _listed([f"{n:,} {kind}" if several else kind for kind, n in counts.most_common()])


def _listed(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
