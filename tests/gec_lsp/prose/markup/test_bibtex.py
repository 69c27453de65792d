import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "@a{k, author = {No No}, Title = {The {B}ig \\emph{one}\n of $x$}}",
            ["¬The Big one of §"],
        ),
        ('@a(k, year = 1, abstract = "Up 5% in {"}it{"}.", note = "no no")', ['Up 5% in "it".']),
        ("@a{k, booktitle = {no no}, note = {title = {no no}}}", []),
        ('@string{title = "no no"}\n@comment{@a{k, title = {no no}}}\n% @a{k, title = {no}}', []),
        ('@a{k, title = "One part" # x # {The other}}', ["¬One part", "¬The other"]),
        ("@a{k, title = {Half\n  url = {no no}\n}\n@a{m, title = {Still read}}", ["¬Still read"]),
    ],
)
def test_bibtex(blocks, text, expected):
    assert blocks("bibtex", text, fragments=True) == expected


def test_an_entry_may_declare_its_language(findings):
    text = "@a{k, title = {At nite}, langid = {french}}\n@a{m, title = {By nite}}"
    [finding] = findings("bibtex", text, {"nite": "night"})
    assert finding.span.start == text.rindex("nite")
