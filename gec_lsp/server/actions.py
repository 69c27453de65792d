"""Code actions. A fix carries its edit; the rest run `commands` on the server."""

from collections.abc import Iterable, Iterator, Sequence

from lsprotocol import types as lsp

from engine import Category, Edit, Fix
from gec_lsp.checking.checker import Finding
from gec_lsp.checking.findings import compatible_fixes, preferred_edits
from gec_lsp.checking.fixing import Fixed
from gec_lsp.checking.messages import quoted
from gec_lsp.project.dictionary import is_word
from gec_lsp.project.project import CONFIDENT
from gec_lsp.server import commands
from gec_lsp.server.client import Client
from gec_lsp.server.diagnostics import Report

QUICK_FIX = lsp.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.gec-lsp"
ALTERNATIVES = 3
MOST_FINDINGS = 50
"""However much is selected, a menu covers no more findings than this."""


def is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds are hierarchical: `source` asks for `source.fixAll.gec-lsp` too."""
    return not only or any(f"{kind}.".startswith(f"{asked}.") or not asked for asked in only)


class Actions:
    def __init__(self, client: Client, report: Report) -> None:
        self._client, self._report = client, report

    def quick_fixes(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        findings = self._findings_for(params)
        if not findings:
            return []
        fixes = [action for finding in findings for action in self._fixes(finding)]
        return [*fixes, *self._sentence_fix(findings[0]), *self._ways_to_ignore(findings[0])]

    def fix_all(self, fixed: Fixed | None) -> list[lsp.CodeAction]:
        return self._fix_all(fixed.edits, fixed.fixes) if fixed else []

    def fix_all_shown(self) -> list[lsp.CodeAction]:
        """For a menu, which must not wait while the whole document is fixed and checked again."""
        confident = compatible_fixes(f for f in self._report.findings if f.confidence >= CONFIDENT)
        return self._fix_all(preferred_edits(confident), len(confident))

    def _fix_all(self, edits: Sequence[Edit], count: int) -> list[lsp.CodeAction]:
        title = f"Make all confident grammar fixes ({count})"
        return [lsp.CodeAction(title, FIX_ALL, edit=self._edit(edits))] if edits else []

    def _findings_for(self, params: lsp.CodeActionParams) -> list[Finding]:
        lines = self._report.document.lines
        asked = lines.span(params.range)
        if findings := self._report.at(asked):
            return findings[:MOST_FINDINGS]
        # Neovim names every diagnostic on the cursor's line, and expects fixes for them.
        named = {lines.span(diagnostic.range) for diagnostic in params.context.diagnostics}
        findings = [finding for finding in self._report.findings if finding.span in named]
        findings.sort(key=lambda finding: min(abs(end - asked.start) for end in finding.span))
        return findings[:MOST_FINDINGS]

    def _fixes(self, finding: Finding) -> Iterator[lsp.CodeAction]:
        for rank, fix in enumerate(finding.offered_fixes[: 1 + ALTERNATIVES]):
            yield lsp.CodeAction(
                _title(finding, fix),
                QUICK_FIX,
                diagnostics=[self._report.diagnostic(finding)],
                is_preferred=(rank == 0 and bool(finding.fixes)) or None,
                edit=self._edit(fix.edits),
            )

    def _sentence_fix(self, finding: Finding) -> Iterator[lsp.CodeAction]:
        all_of = [f for f in self._report.findings if f.sentence == finding.sentence and f.fixes]
        if len(all_of) > 1:
            title = f"Fix the whole sentence ({len(all_of)} changes)"
            yield lsp.CodeAction(title, QUICK_FIX, edit=self._edit(preferred_edits(all_of)))

    def _ways_to_ignore(self, finding: Finding) -> Iterator[lsp.CodeAction]:
        """The ways to say that a finding is wrong or unwanted."""

        def action(title: str, name: str, *arguments: str) -> lsp.CodeAction:
            command = lsp.Command(title, name, arguments=[self._report.document.uri, *arguments])
            diagnostics = [self._report.diagnostic(finding)]
            return lsp.CodeAction(title, QUICK_FIX, diagnostics=diagnostics, command=command)

        if finding.category in (Category.SPELLING, Category.DIALECT) and is_word(finding.text):
            for scope in ("project", "user") if self._report.project.root else ("user",):
                title = f"Add “{finding.text}” to the {scope} dictionary"
                yield action(title, commands.ADD_WORD, finding.text, scope)
        title = f"Dismiss this finding at {quoted(finding.text.split())}"
        yield action(title, commands.DISMISS, finding.fingerprint, finding.message)
        where = "in this project" if self._report.project.root else "everywhere"
        title = f"Turn off “{finding.category}” findings {where}"
        yield action(title, commands.DISABLE_CATEGORY, finding.category)

    def _edit(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        return self._client.workspace_edit([(self._report.document, edits)])


def _title(finding: Finding, fix: Fix) -> str:
    return f"Change {quoted(finding.text.split())} to {quoted(fix.text.split())}"
