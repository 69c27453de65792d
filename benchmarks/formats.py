"""Times everything in a check but the decoder: parsing, sentence splitting and the cache.

python benchmarks/formats.py prints the table of docs/performance.md. Times are CPU milliseconds.
"""

import time
from collections.abc import Callable

import psutil

from engine import Corrector
from gec_lsp.checking.checker import Checker, CheckOptions

WORDS = 10_000
# The text around a run of sentences, and the inline markup that each sentence has.
LAYOUTS = {
    "plaintext": ("{}\n\n", "a word and `code`"),
    "markdown": ("## Part\n\n{}\n\n", "a *word* and `code`"),
    "latex": ("\\section{{Part}}\n{}\n\n", "a \\emph{{word}} and $x$"),
    "restructuredtext": ("Part\n----\n\n{}\n\n", "a *word* and ``code``"),
    "typst": ("= Part\n{}\n\n", "a _word_ and $x$"),
    "asciidoc": ("== Part\n\n{}\n\n", "a _word_ and `code`"),
    "org": ("* Part\n{}\n\n", "a /word/ and =code="),
    "bibtex": ("@misc{{key,\n  abstract = {{{}}}\n}}\n", "a \\emph{{word}} and $x$"),
    "html": ("<h2>Part</h2>\n<p>{}</p>\n", "a <b>word</b> and <code>x</code>"),
    "gitcommit": ("{}\n\n", "a word and `code`"),
    "python": ('def f(x):\n    """{}"""\n    return x\n\n', "a word and `code`"),
    "javascript": ("/** {} */\nfunction f(x) {{ return x; }}\n", "a word and `code`"),
    "rust": ("/// {}\nfn f(x: u8) -> u8 {{ x }}\n", "a word and `code`"),
    "c": ("/* {} */\nint f(int x) {{ return x; }}\n", "a word and `code`"),
    "shellscript": ('# {}\nf() {{ echo "$1"; }}\n', "a word and `code`"),
}


def document(format: str, words: int, sentences_per_line: int) -> str:
    layout, inline = LAYOUTS[format]
    template = f"Sentence {{}} has {inline} in its middle."
    sentences = [template.format(number) for number in range(words // 10)]
    starts = range(0, len(sentences), sentences_per_line)
    return "".join(layout.format(" ".join(sentences[i : i + sentences_per_line])) for i in starts)


def cpu_seconds() -> float:
    """With those of the lexer's process."""
    children = (child.cpu_times() for child in psutil.Process().children())
    return time.process_time() + sum(times.user + times.system for times in children)


def milliseconds(work: Callable[[], object]) -> float:
    start = cpu_seconds()
    work()
    return (cpu_seconds() - start) * 1000


def first_reading(corrector: Corrector, format: str, text: str) -> float:
    def once() -> float:
        checker = Checker(corrector)
        return milliseconds(lambda: checker.sentences(text, format, CheckOptions()))

    return min(once() for _ in range(3))


def after_an_edit(corrector: Corrector, format: str, text: str) -> float:
    """Reads the edited document, and looks every sentence up in the cache."""
    checker, options = Checker(corrector), CheckOptions()

    def once(edited: str) -> float:
        return milliseconds(
            lambda: [checker.cached(s, options) for s in checker.sentences(edited, format, options)]
        )

    return min(once(text.replace("middle", f"middle {i}", 1)) for i in range(6))


def main() -> None:
    corrector = Corrector()
    print("| Format | 10,000 words | After an edit | 100,000 words | The same on one line |")
    print("|---|--:|--:|--:|--:|")
    for format in LAYOUTS:
        usual = document(format, WORDS, 5)
        times = (
            first_reading(corrector, format, usual),
            after_an_edit(corrector, format, usual),
            first_reading(corrector, format, document(format, 10 * WORDS, 5)),
            first_reading(corrector, format, document(format, 10 * WORDS, WORDS)),
        )
        print(f"| `{format}` |", " | ".join(f"{ms:,.0f}" for ms in times), "|", flush=True)


if __name__ == "__main__":
    main()
