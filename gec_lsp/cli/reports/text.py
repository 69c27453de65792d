"""The report for people: a finding, and its line with the words underlined."""

from gec_lsp.checking.options import Severity
from gec_lsp.cli.reports.entries import CONTEXT, Entry, first_line
from gec_lsp.cli.terminal import paint, printable


def _columns(text: str) -> int:
    """For printable text."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to import.

    return wcswidth(text)


def excerpt(entry: Entry) -> str:
    (line, column), finding = entry.start, entry.finding
    style = {Severity.ERROR: "1;31", Severity.WARNING: "1;33"}.get(entry.severity, "1;36")
    marked = first_line(finding.text)
    before = f"…{entry.before[1:]}" if len(entry.before) > CONTEXT else entry.before
    after = f"{entry.after[:-1]}…" if len(entry.after) > CONTEXT else entry.after
    before, after = printable(before), printable(after) if marked == finding.text else ""
    marked = printable(marked)
    place = paint(f"{printable(entry.path)}:{line}:{column}:", "1")
    underline = " " * _columns(before) + paint("^" * max(1, _columns(marked)), style)
    return (
        f"{place} {paint(entry.severity, style)}: "
        f"{printable(entry.message)} [{finding.category}]\n"
        f"{line:5} | {before}{paint(marked, style)}{after}\n"
        f"{'':{max(5, len(str(line)))}} | {underline}"
    )
