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

from editor import GEC_LSP, editing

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
    rng, megabytes = random.Random(0), []

    def new_text() -> str:
        return "".join(f"{sentence(rng, number)}\n\n" for number in range(PARAGRAPHS))

    async with editing([GEC_LSP, "--stdio", *flags]) as editor:
        editor.open(URI, new_text())
        for number in range(1, edits + 1):
            line = 2 * rng.randrange(PARAGRAPHS)
            await editor.replace_line(URI, line, sentence(rng, number))
            if number % 10 == 0:
                await editor.ask_for_actions(URI, line)
            if number % 500 == 0:
                editor.open(other := f"untitled:{number}", new_text())
                await editor.ask_for_actions(other, line)
                editor.close(other)
            if number % (edits // 20) == 0:
                # The system drops pages of the mapped model at will, which would hide a leak.
                memory = editor.server.memory_info()
                megabytes.append((memory.rss - getattr(memory, "shared", 0)) / 1e6)
                print(f"{number:7,} edits  {megabytes[-1]:6.1f} MB", flush=True)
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
