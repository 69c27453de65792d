import random

import pytest

from engine import PLACEHOLDER, split_sentences
from engine.text.tokens import key_of, pretokenised, split_clitic, token_texts, tokenise

PIECES = [
    *"aAb1 \n\r\t.,'’\"`-/\\:@#(){}_é\u0301😀\u200d\ufeff\x00",
    "'s",
    "n't",
    PLACEHOLDER,
    "the ",
]


def random_texts(count):
    rng = random.Random(0)
    return ["".join(rng.choices(PIECES, k=rng.randrange(30))) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's John’s, isn't it?", "It's|John|’s|,|isn't|it|?"),
        ('A "well-known" (old) one--or two...', 'A|"|well-known|"|(|old|)|one|--|or|two|...'),
        ("See e.g. the U.S. in 1,000.5 days.", "See|e.g.|the|U.S.|in|1,000.5|days|."),
        ("Call `f(a, b)`'s twin or ``a ` b``.", "Call|`f(a, b)`|'s|twin|or|``a ` b``|."),
        ("Go to https://a.example/b?c=d.", "Go|to|https://a.example/b?c=d|."),
        ("\ufeffThe authors' 'book'", "The|authors|'|'|book|'"),
    ],
)
def test_tokens(text, expected):
    assert token_texts(text) == expected.split("|")


@pytest.mark.parametrize(
    "text",
    [
        *["`a b`", "`foo`s", f"{PLACEHOLDER}-gram", "me@a.example", "src/main.py", "~/notes"],
        *["snake_case", "camelCase", "run()", "--force", "v1.2.3", "@name", ":smile:", "std::vec"],
        *["café", "cafe\u0301", "soft\u00adware", "слово", "42", "C++", '"', "(", "."],
    ],
)
def test_protected(text):
    assert [(token.text, token.protected) for token in tokenise(text)] == [(text, True)]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("The", "the"),
        ("Don’t", "don't"),
        ("“", '"'),
        ("1984", "0000"),
        ("1", "1"),
        ("a_b", "<code>"),
    ],
)
def test_keys(text, key):
    assert key_of(text) == key


def test_spans_slice_back_and_cover_the_text():
    for text in random_texts(3000):
        tokens = tokenise(text)
        assert [token.span.of(text) for token in tokens] == [t.text for t in tokens]
        assert [t.text for t in tokens] == token_texts(text)
        visible = "".join(text.replace("\ufeff", "").split())
        assert "".join("".join(t.text for t in tokens).replace("\ufeff", "").split()) == visible
        assert all(t.key.isprintable() and " " not in t.key for t in tokens)


def test_pretokenised_input_gets_the_keys_of_raw_text():
    tokens = pretokenised("It 's `` John 's '' , and I ca n't .")
    assert [t.key for t in tokens] == [t.key for t in tokenise("It's “John's”, and I can't.")]
    assert split_clitic("doesn't") == ["does", "n't"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Gray is here.  Is he?", ["Dr. Gray is here.", "Is he?"]),
        ("One line\r\nwraps. Next", ["One line\r\nwraps.", "Next"]),
        ("Title\r\n \r\nText.\r\rMore", ["Title", "Text.", "More"]),
        ("Run `a. B` on app.Config now.", ["Run `a. B` on app.Config now."]),
        ("\ufeff \n", []),
    ],
)
def test_sentences(text, expected):
    assert [span.of(text) for span in split_sentences(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "The avg. response time is approx. 5 ms.|It was worse.",
        "Set the env. variable.|then run it.",
        "See Eq. (3), Ref. [4] and Fig. 3.|They agree.",
        "Gray et al. (2020) use A, resp. B.|We do not.",
        "It costs $5 incl. VAT.|That is the max.|Pay it.",
        "Use the max. `size`, or the hdr. length.|it works.",
        "Edit the config.|Then run it.|it stops.|5 are left.",
        "I said so.|it is on ssh.|Try it.",
    ],
)
def test_an_abbreviation_ends_no_sentence(text):
    sentences, text = text.split("|"), text.replace("|", " ")
    assert [span.of(text) for span in split_sentences(text)] == sentences


def test_a_long_paragraph_is_split_like_a_short_one():
    text = 'He said "no" to it. ' * 1000
    assert [span.of(text) for span in split_sentences(text)] == ['He said "no" to it.'] * 1000


def test_sentences_lose_no_text():
    for text in random_texts(1000):
        joined = "".join(span.of(text) for span in split_sentences(text))
        assert "".join(joined.replace("\ufeff", "").split()) == "".join(
            text.replace("\ufeff", "").split()
        )
