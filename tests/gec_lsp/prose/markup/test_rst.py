import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Call :py:func:`f` or ``g`` on |it| [1]_.", ["Call § or § on §."]),
        ("Read `the **short** guide <a.html>`_ and Python_.", ["Read the short guide and §."]),
        ("=====\nTitle\n=====\n\nBody\ntext.", ["¬Title", "Body text."]),
        ("Like so ::\n\n  x y\n\nor not.", ["Like so", "¬or not."]),
        ("- one\n  item::\n\n     x y\n\n#. two", ["¬one item:", "¬two"]),
        (".. note:: Mind the\n   step.\n\n   Twice.", ["Mind the step.", "Twice."]),
        (".. function:: f(a, b)\n   :async:\n\n   Runs *a* *now*.", ["Runs § now."]),
        (".. versionadded:: 2.0 The flag.", ["¬The flag."]),
        (".. toctree::\n\n   some page\n\n.. a comment\n   goes on\n\n.. _x: y", []),
        (".. [#] A note.", ["¬A note."]),
        (":param a: The size.\n:type a: list of int", ["¬The size."]),
        ("a term : kind\n   Its meaning.", ["¬a term", "¬Its meaning."]),
        ("-v, --verbose  Say more.", ["¬Say more."]),
        (">>> f()\nsome output\n\nText.", ["Text."]),
        ("+---+-----+\n| a | b c |\n|   | d   |\n+---+-----+", ["¬a", "¬b c d"]),
        ("=== ===\na   b c\n\nd   e\n=== ===\n\nAfter.", ["¬a", "¬b c", "¬d", "¬e", "After."]),
        (
            ".. rubric:: A title\n.. admonition:: And\n   this\n   :class: no",
            ["¬A title", "¬And this"],
        ),
        (".. code-block:: c\n   :caption: A listing\n\n   No no no.", ["¬A listing"]),
        (".. own:: no\n\n   no no no\n\n   This reads as prose.", ["This reads as prose."]),
        ("+---------+\n| So::    |\n|         |\n|   no no |\n+---------+", ["¬So:"]),
        ("+-----------+\n| .. code:: |\n|           |\n|    no no  |\n+-----------+", []),
        (
            "+---+---+\n| a | b |\n| c +---+\n|   | d |\n+---+---+\n| e f g |\n+-------+",
            ["¬a c", "¬b", "¬d", "¬e f g"],
        ),
        ("+----+-----+\n| 東 | a b |\n|    | c   |\n+----+-----+", ["¬東", "¬a b c"]),
        ("=== =====\na   So::\n\n      no\nwide text\n=== =====", ["¬a", "¬So:", "¬wide text"]),
        (".. note:: Mind it\n   :name: no no", ["Mind it"]),
        ("Open ``code here\n\nStill read.", ["Open §", "Still read."]),
    ],
)
def test_rst(blocks, text, expected):
    assert blocks("restructuredtext", text, fragments=True) == expected
