"""SARIF 2.1.0, for code scanning."""

import re
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from gec_lsp import installed_version
from gec_lsp.checking.explanations import EXPLANATIONS
from gec_lsp.cli.reports.entries import Entry
from gec_lsp.project.settings import Severity


def sarif_log(entries: list[Entry]) -> object:
    rules = [
        {"id": category, "shortDescription": {"text": explanation.rule}}
        for category, explanation in EXPLANATIONS.items()
    ]
    run = {
        "tool": {"driver": {"name": "gec-lsp", "version": installed_version(), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(entry) for entry in entries],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _result(entry: Entry) -> dict[str, Any]:
    finding, path = entry.finding, PurePath(entry.path)
    relative = quote(path.as_posix(), errors="surrogateescape")
    artifact = {"uri": Path(path).as_uri() if path.is_absolute() else relative}
    names = "startLine", "startColumn", "endLine", "endColumn"
    region = dict(zip(names, (*entry.start, *entry.end), strict=True))
    replacements = (
        {"deletedRegion": region, "insertedContent": {"text": text}}
        for text in dict.fromkeys(fix.text for fix in finding.fixes)
    )
    # In a SARIF message, brackets make links and braces make placeholders.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[][\\]", r"\\\g<0>", finding.message))
    return {
        "ruleId": finding.category,
        "level": {Severity.ERROR: "error", Severity.WARNING: "warning"}.get(entry.severity, "note"),
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"gec-lsp/v1": finding.fingerprint},
        "fixes": [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
            for replacement in replacements
        ],
        "properties": {"confidence": finding.confidence},
    }
