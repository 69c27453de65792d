"""What a hover says about a finding, in labelled parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types as lsp

from gec_lsp.checking.checker import Finding
from gec_lsp.checking.explanations import explanation_of


class _Part(NamedTuple):
    """`quotes_user` says that the text has words from the document or the project's files."""

    label: str
    text: str
    quotes_user: bool = False


def explain(finding: Finding, kind: lsp.MarkupKind) -> lsp.MarkupContent:
    render = _markdown if kind == lsp.MarkupKind.Markdown else _plain_text
    return lsp.MarkupContent(kind, "\n\n".join(map(render, _parts(finding))))


def _parts(finding: Finding) -> Iterator[_Part]:
    explanation = explanation_of(finding.category, finding.kind)
    if finding.reason:
        yield _Part("Reason", finding.reason, quotes_user=True)
    elif explanation:
        yield _Part("Reason", f"The exact rule is not known. {explanation.rule}")
    else:
        yield _Part("Reason", "The settings have a house rule or a term for these words.")
    if finding.offered_fixes:
        yield _Part("Corrected sentence", finding.corrected_sentence, quotes_user=True)
    yield _Part("Confidence", f"{finding.confidence:.0%}")
    if explanation:
        yield _Part("Example", f"Not “{explanation.wrong}” but “{explanation.right}”")


def _plain_text(part: _Part) -> str:
    return f"{part.label}: {part.text}"


def _markdown(part: _Part) -> str:
    if not part.quotes_user:
        return f"**{part.label}:** {part.text}"
    # Only a code block keeps the user's words from becoming links, images or HTML.
    fence = "``" + max(re.findall("`+", part.text), key=len, default="`") + "`"
    return f"**{part.label}:**\n{fence}text\n{part.text}\n{fence}"
