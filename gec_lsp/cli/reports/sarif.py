"""SARIF 2.1.0, for code scanning."""

import re
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from gec_lsp import installed_version
from gec_lsp.checking.explanations import EXPLANATIONS, Explanation
from gec_lsp.checking.options import Severity
from gec_lsp.cli.reports.entries import Entry

_OWN_RULE = (
    "The text differs from the wording that this project has chosen.",
    "The project's gec-lsp settings hold its terms and rules, under `terms` and `[[rules]]`.",
)


def sarif_log(entries: list[Entry]) -> object:
    rules = [_category(name, each) for name, each in EXPLANATIONS.items()]
    own = {entry.finding.category for entry in entries} - EXPLANATIONS.keys()
    rules += (_rule(name, *_OWN_RULE) for name in sorted(own))
    run = {
        "tool": {"driver": {"name": "gec-lsp", "version": installed_version(), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(entry) for entry in entries],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _category(name: str, explanation: Explanation) -> dict[str, Any]:
    return _rule(name, explanation.rule, f"Wrong: {explanation.wrong}\nRight: {explanation.right}")


def _rule(name: str, description: str, advice: str) -> dict[str, Any]:
    """GitHub's code scanning requires all three texts."""
    return {
        "id": name,
        "shortDescription": {"text": name.replace("-", " ").capitalize()},
        "fullDescription": {"text": description},
        "help": {"text": f"{description}\n\n{advice}"},
    }


def _result(entry: Entry) -> dict[str, Any]:
    finding, path = entry.finding, PurePath(entry.path)
    relative = quote(path.as_posix(), errors="surrogateescape")
    artifact = {"uri": Path(path).as_uri() if path.is_absolute() else relative}
    names = "startLine", "startColumn", "endLine", "endColumn"
    region = dict(zip(names, (*entry.start, *entry.end), strict=True))
    replacements = (
        {"deletedRegion": region, "insertedContent": {"text": text}}
        for text in dict.fromkeys(fix.text for fix in finding.offered_fixes)
    )
    # In a SARIF message, brackets make links and braces make placeholders.
    message = re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[][\\]", r"\\\g<0>", entry.message))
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
        "properties": {"confidence": finding.confidence, "automatic": bool(finding.fixes)},
    }
