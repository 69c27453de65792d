import random

import pytest

from training.collecting.markup import paragraphs
from training.collecting.sentences import SentenceFilter

MARKDOWN = """\
---
title: These words are metadata
---
# How to begin

Run `make all` to *build*
the [whole site](site.md).

```
this is not a sentence
```

- It's the first of two "steps".
  - Press <kbd>Enter</kbd> to go on.

This one has an ![image](a.png) in it. This one has a {{ template }} in it.
"""
RST = """\
:Title: These words are metadata

How to begin
============

Run ``make all`` to *build*
the `whole site <site.html>`_ [1]_.

::

    this is not a sentence

.. code-block:: text

    this is not a sentence

.. note:: :ref:`It's the first <steps>` of two "steps".

- Press :kbd:`Enter` to go on.

This one has an |image| in it.
"""
ASCIIDOC = """\
:title: These words are metadata

== How to begin

Run `make all` to *build*
the link:site.html[whole site].

[source,text]
----
this is not a sentence

this is not a sentence
----

NOTE: It's the first of two "steps".

// this is only a comment
. Press `Enter` to go on.

This one has an {attribute} in it.
"""
DOCUMENTS = {"a.md": MARKDOWN, "a.RST": RST, "a.adoc": ASCIIDOC}
SAVED_AS = {
    "clean": lambda text: text,
    "bom": lambda text: f"\ufeff{text}",
    "nbsp": lambda text: text.replace("- ", "-\xa0"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "curly": lambda text: text.replace("'", "’").replace('"steps"', "“steps”"),
}


def sentences(path, text, contributors=()):
    accepted = SentenceFilter(contributors)
    return [s for line in paragraphs(path, text.encode()) for s in accepted.sentences(line)]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("path", DOCUMENTS)
def test_every_format_gives_the_same_prose(path, saved):
    assert sentences(path, SAVED_AS[saved](DOCUMENTS[path])) == [
        "How to begin",
        "Run `make all` to build the whole site.",
        'It\'s the first of two "steps".',
        "Press `Enter` to go on.",
    ]


@pytest.mark.parametrize("path", DOCUMENTS)
def test_a_damaged_document_gives_clean_lines(path):
    chance = random.Random(1)
    for _ in range(100):
        pieces = DOCUMENTS[path].split(" ")
        damaged = " ".join(chance.sample(pieces, 10) + pieces[chance.randrange(len(pieces)) :])
        for line in paragraphs(path, damaged.encode()):
            assert line == " ".join(line.split()) != ""


def test_a_document_cannot_include_another_file(tmp_path):
    (tmp_path / "other.rst").write_text("These words are in another file.")
    assert sentences("a.rst", f".. include:: {tmp_path / 'other.rst'}") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"caf\xe9", "not UTF-8"), (b"a " * 600_000, "1 MB"), (b"- " * 900 + b"a", "Recursion")],
    ids=["latin-1", "large", "deep"],
)
def test_an_unreadable_document_says_why(content, cause):
    with pytest.raises(ValueError, match=cause):
        paragraphs("a.rst", content)


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The servr starts.", True),
        ("Deploy Zorblax with Quuxify and Blorp on the cluster.", True),
        ("Log in as root to go on.", True),
        ("Mark the class with `@Override` first.", True),
        ("Der Server wird beim ersten Aufruf gestartet.", False),
        ("El servidor se inicia con la primera llamada.", False),
        ("Ask José O’Neil for a key.", False),
        ("This was JOSÉ O'NEIL's idea.", False),
        ("The server \x1b starts now.", False),
        ("Ask jdoe42 for a key.", False),
        ("Ask @somebody for a key.", False),
        ("Write to `help@example.org` for a key.", False),
    ],
)
def test_only_english_that_names_nobody_is_kept(sentence, kept):
    assert sentences("a.md", sentence, ["José O'Neil", "jdoe42", "root"]) == [sentence] * kept
