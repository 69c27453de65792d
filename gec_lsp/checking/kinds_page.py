"""The manual's page of all kinds of error. Run this module in a checkout to write it anew.

A copy is installed with the package, so that a diagnostic can link to it with no network.
"""

from collections.abc import Iterator
from pathlib import Path

from engine import error_kinds
from gec_lsp.checking.explanations import EXPLANATIONS

INSTALLED_PAGE = Path(__file__).absolute().with_name("kinds.md")

_INTRODUCTION = """\
# Kinds of error

<!-- Written from engine/presenting/kinds.toml by `python -m gec_lsp.checking.kinds_page`. -->
<!-- gec-lsp: ignore-file -->

Use this page to learn the rule behind a finding. Each finding has a category, such as `agreement`.
Most also have a kind, such as `plural-subject`, and then the message gives the reason:

> Use “show” instead of “shows”. The subject “figures” is plural, so the verb must be plural too.

When gec-lsp is not sure of the kind, the message says only what to change. The examples below show
what each name means. The model does not find every such error.

You can use the name of a kind wherever a setting or an ignore comment takes a category. This
turns off one kind, and leaves the rest of `punctuation` on:

```toml
[categories]
missing-comma = false
```

A category that is turned off takes all its kinds with it."""


def link_to(name: str) -> str:
    """The address of a kind's or a category's section."""
    return f"{INSTALLED_PAGE.as_uri()}#{name}"


def page() -> str:
    return "\n\n".join(_paragraphs()) + "\n"


def _paragraphs() -> Iterator[str]:
    yield _INTRODUCTION
    for category, explanation in EXPLANATIONS.items():
        kinds = {name: kind for name, kind in error_kinds().items() if kind.category is category}
        yield from (f"## {category}", explanation.rule)
        if not kinds:
            yield _example(explanation.wrong, explanation.right)
        for name, kind in kinds.items():
            yield from (f"### {name}", kind.summary, _example(kind.wrong, kind.right))


def _example(wrong: str, right: str) -> str:
    return f"- Wrong: {wrong}\n- Right: {right}"


if __name__ == "__main__":
    for path in INSTALLED_PAGE, INSTALLED_PAGE.parents[2] / "docs/kinds.md":
        path.write_text(page(), encoding="utf-8", newline="\n")
