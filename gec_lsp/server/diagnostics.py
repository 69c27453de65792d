"""Findings as the editor shows them: underlined, and explained on hover."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lsprotocol import types as lsp

from engine import Category, Span
from gec_lsp.checking.checker import Finding
from gec_lsp.checking.kinds_page import link_to
from gec_lsp.checking.reading import Obstacle
from gec_lsp.project.project import Project
from gec_lsp.server.documents import Document
from gec_lsp.server.hover import explain

SOURCE = "gec-lsp"


@dataclass(frozen=True)
class Report:
    """The published findings of one version of a document, in its order.

    `unread` counts the sentences that were left out. If the whole document was, `not_checked` has
    the reason, to go after the word “because”.
    """

    document: Document
    project: Project
    findings: list[Finding]
    unread: Mapping[Obstacle, int] = field(default_factory=dict)
    not_checked: str | None = None

    def publication(self) -> lsp.PublishDiagnosticsParams:
        diagnostics = [self.diagnostic(finding) for finding in self.findings]
        return lsp.PublishDiagnosticsParams(self.document.uri, diagnostics, self.document.version)

    def diagnostic(self, finding: Finding) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            range=self.document.lines.range(finding.span),
            message=finding.message,
            severity=lsp.DiagnosticSeverity[self.project.severity(finding).title()],
            code=str(finding.category),
            code_description=_link(finding),
            source=SOURCE,
        )

    def at(self, span: Span) -> list[Finding]:
        """The findings that overlap `span`; failing that, those that touch it."""
        near = [f for f in self.findings if f.span.start <= span.end and span.start <= f.span.end]
        return [f for f in near if f.span.start < span.end and span.start < f.span.end] or near

    def hover(self, position: lsp.Position, kind: lsp.MarkupKind) -> lsp.Hover | None:
        offset = self.document.lines.offset(position)
        if not (found := self.at(Span(offset, offset + 1))) or found[0].span.start > offset:
            return None
        return lsp.Hover(explain(found[0], kind), self.document.lines.range(found[0].span))


def _link(finding: Finding) -> lsp.CodeDescription | None:
    """The manual knows nothing of a project's own rules."""
    if finding.category not in frozenset(Category):
        return None
    return lsp.CodeDescription(link_to(finding.kind or finding.category))
