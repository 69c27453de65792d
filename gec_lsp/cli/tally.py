"""The counts of a run of `check`, and the exit code that follows from them."""

from collections.abc import Iterable

from gec_lsp.checking.findings import Finding
from gec_lsp.checking.options import Severity
from gec_lsp.checking.suppressions import Suppressions
from gec_lsp.cli.terminal import counted


class Tally:
    def __init__(self, fail_on: str) -> None:
        self._fail_on = Severity(fail_on)
        self._files = self._held_back = self._left = self._failing = self.fixed = 0

    @property
    def status(self) -> int:
        return int(self._failing > 0)

    def add_document(self, findings: list[Finding], suppressions: Suppressions) -> list[Finding]:
        """Returns the findings that are shown."""
        undismissed = suppressions.undismissed(findings)
        shown = suppressions.new(undismissed)
        self._files += 1
        self._held_back += len(undismissed) - len(shown)
        return shown

    def add_left(self, severities: Iterable[Severity]) -> None:
        for severity in severities:
            self._left += 1
            self._failing += severity.reaches(self._fail_on)

    def totals(self, *, fixing: bool) -> str:
        found = counted(self._left, "finding")
        if fixing:
            found = f"{counted(self.fixed, 'finding')} fixed, {self._left:,} left"
        milder = self._left - self._failing
        below = f" ({milder:,} below the severity {self._fail_on})" if milder else ""
        return f"Checked {counted(self._files, 'file')}: {found}{below}."

    def notes(self) -> list[str]:
        held = counted(self._held_back, "finding")
        return [f"The baseline held back {held}; see them with --no-baseline."] * bool(
            self._held_back
        )
