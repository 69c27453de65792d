"""The command that makes every confident fix in a document or notebook, and says what it did."""

from lsprotocol import types as lsp

from gec_lsp.server.client import Client
from gec_lsp.server.scheduler import Scheduler


class _NotFixed(Exception):
    """The message goes after the word “because”."""


async def fix_document(client: Client, scheduler: Scheduler, uri: str) -> None:
    try:
        made, left = await _fix(client, scheduler, uri)
    except _NotFixed as reason:
        client.tell(f"nothing was fixed, because {reason}.")
        return
    done = f"fixed {_findings(made)}" if made else "there are no confident fixes"
    rest = f"{_findings(left)} {'is' if left == 1 else 'are'} left"
    summary = f"{done}; {rest}." if made or left else "there is nothing to fix."
    client.tell(summary, lsp.MessageType.Info)


async def _fix(client: Client, scheduler: Scheduler, uri: str) -> tuple[int, int]:
    """How many findings were fixed, and how many are left."""
    whole = (asked.notebook or uri) if (asked := scheduler.document(uri)) else uri
    documents = [each for each in scheduler.documents if whole in (each.uri, each.notebook)]
    reports = [await scheduler.full_report(each.uri) for each in documents]
    reasons = [report.not_checked for report in reports if report and report.not_checked]
    if len(reasons) == len(documents):
        raise _NotFixed(reasons[0] if reasons else "this kind of document is not checked")
    results = [(each, fixed) for each in documents if (fixed := await scheduler.fixed(each.uri))]
    if any(scheduler.document(each.uri) is not each for each in documents):
        raise _NotFixed("the text changed meanwhile")
    if edits := [(document, fixed.edits) for document, fixed in results if fixed.edits]:
        params = lsp.ApplyWorkspaceEditParams(client.workspace_edit(edits), "Fix grammar")
        answer = await client.ask(lsp.WORKSPACE_APPLY_EDIT, params, timeout=None)
        if not (answer and answer.applied):
            raise _NotFixed("the editor refused the changes")
    return sum(f.fixes for _, f in results), sum(len(f.left) for _, f in results)


def _findings(count: int) -> str:
    return {0: "no findings", 1: "1 finding"}.get(count, f"{count} findings")
