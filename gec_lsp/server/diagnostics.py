"""Findings as the editor shows them: underlined, and explained on hover."""

import re
from dataclasses import dataclass

from lsprotocol import types as lsp

from engine import Category, Span
from gec_lsp.checking.checker import Finding
from gec_lsp.checking.explanations import EXPLANATIONS
from gec_lsp.project.project import Project
from gec_lsp.server.documents import Document

SOURCE = "gec-lsp"


@dataclass(frozen=True)
class Report:
    """The published findings of one version of a document, in its order."""

    document: Document
    project: Project
    findings: list[Finding]

    def publication(self) -> lsp.PublishDiagnosticsParams:
        diagnostics = [self.diagnostic(finding) for finding in self.findings]
        return lsp.PublishDiagnosticsParams(self.document.uri, diagnostics, self.document.version)

    def diagnostic(self, finding: Finding) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            range=self.document.lines.range(finding.span),
            message=finding.message,
            severity=lsp.DiagnosticSeverity[self.project.severity(finding).title()],
            code=str(finding.category),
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
        finding = found[0]
        markdown, sentence = kind == lsp.MarkupKind.Markdown, finding.corrected_sentence
        # Only a code block keeps the user's words from becoming links, images or HTML.
        fence = "``" + max(re.findall("`+", sentence), key=len, default="`") + "`"
        parts = [f"{fence}text\n{sentence}\n{fence}" if markdown else sentence]
        if finding.category in EXPLANATIONS:  # A house rule has only its message.
            rule, wrong, right = EXPLANATIONS[Category(finding.category)]
            examples = "- Wrong: *{}*\n- Right: *{}*" if markdown else "Wrong: {}\nRight: {}"
            parts += rule, examples.format(wrong, right)
        contents = lsp.MarkupContent(kind, "\n\n".join(parts))
        return lsp.Hover(contents, self.document.lines.range(finding.span))
