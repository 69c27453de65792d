import pytest

SCRIPT = {
    "a owl": "an owl",
    "is is": "is",
    "saw owl": "saw the owl",
    "Yes we": "Yes, we",
    "very old": "old",
    "owl grey": "grey owl",
    "some thing": "something",
    "owls": "owls'",
    "nite": "night",
}


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("markdown", "See *a* [owl](u).", "See *an* [owl](u)."),
        ("markdown", "It is *is* so.", "It *is* so."),
        ("markdown", "It is **is so**.", "It **is so**."),
        ("markdown", "> It is\r\n> is so.", "> It\r\n> is so."),
        ("markdown", "I saw [owl](u).", "I saw the [owl](u)."),
        ("markdown", "**Yes** we do.", "**Yes**, we do."),
        ("markdown", "An *owl* *grey*.", "An *grey* *owl*."),
        ("latex", "It is % why\nis so.", "It % why\nis so."),
        ("latex", "It is~is so.", "It~is so."),
        ("html", "<p>It is&nbsp;is so.", "<p>It&nbsp;is so."),
        ("rust", "// It is\n// is so.", "// It\n// is so."),
        ("restructuredtext", "At nite\n========", "At night\n========"),
        ("python", '"""The owls"""', '"""The owls\'"""'),
    ],
)
def test_a_fix_keeps_the_markup(fixed, format, text, expected):
    assert fixed(format, text, SCRIPT) == expected


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "*is* *is*"),
        ("markdown", "An *very* old one."),
        ("markdown", "It is some _thing_."),
        ("markdown", "is\nis\n- so"),
        ("python", "'''The owls'''"),
        ("restructuredtext", "At nite\n======="),
        ("restructuredtext", "+-------+\n| a owl |\n+-------+"),
    ],
)
def test_a_finding_has_no_fix_if_that_would_do_harm(findings, format, text):
    assert [finding.fixes for finding in findings(format, text, SCRIPT)] == [()]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "A [nite] a [owl]\n\n[nite]: u\n[owl]: v"),
        ("restructuredtext", "A `nite`_ a `owl`_"),
    ],
)
def test_text_that_names_a_target_is_context_only(fixed, findings, format, text):
    assert len(findings(format, text, SCRIPT)) == 1
    assert fixed(format, text, SCRIPT) == text.replace(" a ", " an ")
