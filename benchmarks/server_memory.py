"""The language server's memory over a long editing session.

    python benchmarks/server_memory.py [--edits N] [FLAG...]

Each edit replaces a paragraph with a sentence that the server has not seen, and waits for the
diagnostics. Every tenth also asks for code actions, and every 500th opens and closes a second
document. Other flags go to the server. Exits with 1 if memory grows after the first quarter.
"""

import argparse
import asyncio
import random
import sys

import psutil
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

URI = "untitled:notes"
PARAGRAPHS = 10
ALLOWED_GROWTH_MB = 2
PARTS = [
    ["She", "The team", "Our neighbour", "Nobody", "A new student", "They"],
    ["has bought", "have counted", "will recieve", "wants", "is looking for", "found"],
    ["{n} apples", "a apple and {n} pears", "{n} of the the books", "more then {n} tickets"],
    ["at the market", "for his friends", "in a hurry"],
    ["on day {day}.", "since day {day}."],
]


def sentence(rng: random.Random, number: int) -> str:
    """A new sentence for each number, but from a limited vocabulary, as a writer's would be."""
    day, count = divmod(number, 150)
    return " ".join(rng.choice(part) for part in PARTS).format(n=count + 2, day=day + 1)


async def measure(edits: int, flags: list[str]) -> list[float]:
    """Resident megabytes, less mapped files on Linux, after each twentieth of the edits."""
    rng, client = random.Random(0), LanguageClient("benchmark", "1")
    versions: asyncio.Queue[int | None] = asyncio.Queue()

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params: lsp.PublishDiagnosticsParams) -> None:
        if params.uri == URI:
            versions.put_nowait(params.version)

    def open_document(uri: str) -> None:
        text = "".join(f"{sentence(rng, number)}\n\n" for number in range(PARAGRAPHS))
        item = lsp.TextDocumentItem(uri, "markdown", 0, text)
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    async def ask_for_actions(uri: str, where: lsp.Range) -> None:
        document, context = lsp.TextDocumentIdentifier(uri), lsp.CodeActionContext([])
        await client.text_document_code_action_async(lsp.CodeActionParams(document, where, context))

    await client.start_io("gec-lsp", "--stdio", *flags)
    (server,) = psutil.Process().children()
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    open_document(URI)
    megabytes = []
    for version in range(1, edits + 1):
        line = 2 * rng.randrange(PARAGRAPHS)
        where = lsp.Range(lsp.Position(line, 0), lsp.Position(line + 1, 0))
        change = lsp.TextDocumentContentChangePartial(where, f"{sentence(rng, version)}\n")
        target = lsp.VersionedTextDocumentIdentifier(version, URI)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(target, [change]))
        while await asyncio.wait_for(versions.get(), 60) != version:
            pass
        if version % 10 == 0:
            await ask_for_actions(URI, where)
        if version % 500 == 0:
            open_document(other := f"untitled:{version}")
            await ask_for_actions(other, where)
            closed = lsp.TextDocumentIdentifier(other)
            client.text_document_did_close(lsp.DidCloseTextDocumentParams(closed))
        if version % (edits // 20) == 0:
            # The system drops pages of the mapped model at will, which would hide a leak.
            memory = server.memory_info()
            megabytes.append((memory.rss - getattr(memory, "shared", 0)) / 1e6)
            print(f"{version:7,} edits  {megabytes[-1]:6.1f} MB", flush=True)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return megabytes


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--edits", type=int, default=20_000)
    arguments, flags = parser.parse_known_args()
    megabytes = asyncio.run(measure(max(20, arguments.edits), flags))
    growth = megabytes[-1] - megabytes[4]
    print(f"Growth after the first quarter: {growth:.1f} MB (at most {ALLOWED_GROWTH_MB})")
    return int(growth > ALLOWED_GROWTH_MB)


if __name__ == "__main__":
    sys.exit(main())
