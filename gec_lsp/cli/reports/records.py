"""The JSON report. Scripts depend on its keys, so they only ever grow."""

from gec_lsp.cli.reports.entries import Entry


def records(entries: list[Entry]) -> object:
    return [
        {
            "path": entry.path,
            "line": entry.start[0],
            "column": entry.start[1],
            "start": entry.finding.span.start,
            "end": entry.finding.span.end,
            "text": entry.finding.text,
            "replacements": [fix.text for fix in entry.finding.offered_fixes],
            "category": entry.finding.category,
            "message": entry.message,
            "confidence": entry.finding.confidence,
            "severity": entry.severity,
            "fingerprint": entry.finding.fingerprint,
            "kind": entry.finding.kind,
            "automatic": bool(entry.finding.fixes),
        }
        for entry in entries
    ]
