import pytest

from engine import Register
from engine.text.alignment import apply_token_edits
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise


@pytest.fixture
def offered(system):
    """The sentences that one option could turn a text into, as keys."""

    def outputs(text, **settings):
        sentence = Sentence.of(tokenise(text), **settings)
        options = system.collector.chart(sentence).options
        return {" ".join(apply_token_edits(sentence.keys, option.edits)) for option in options}

    return outputs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the gardne", "the garden"),
        ("the statoin's", "the station 's"),
        ("my freind", "my friend"),
        ("inthe garden", "in the garden"),
        ("three letter", "three letters"),
        ("he send it", "he sends it"),
        ("a orange", "an orange"),
        ("near near it", "near it"),
        ("in london", "in London"),
        ("the shop is open.", "The shop is open ."),
        ("the library near is the station", "the library is near the station"),
    ],
)
def test_offered(offered, text, expected):
    assert expected in offered(text)


@pytest.mark.parametrize(
    ("text", "settings", "refused"),
    [
        ("the colour", {}, "the color"),
        ("the gardne", {"dictionary": {"gardne"}}, "the garden"),
        ("the GARDN", {}, "the garden"),
        ("it isnt open", {}, "it is open"),
        ("we met Mr Books", {}, "we met mr book"),
        ("a `error`", {}, "an <code>"),
        ("a SQL file", {}, "an sql file"),
        ("a big house", {}, "an big house"),
        ("the shop is open.", {"register": Register.FRAGMENT}, "The shop is open ."),
        ("the shop is open", {}, "The shop is open"),
    ],
)
def test_refused(offered, text, settings, refused):
    assert refused not in offered(text, **settings)


def test_every_token_can_stay_and_protected_ones_must(system, garbled_sentences):
    for text in garbled_sentences:
        sentence = Sentence.of(tokenise(text), dictionary={"the"})
        options = system.collector.chart(sentence).options
        assert [o.start for o in options if not o.edits] == list(range(len(sentence)))
        for option in options:
            words = apply_token_edits(sentence.keys[: option.end], option.edits)[option.start :]
            assert tuple(word.lower() for word in words) == option.target
            assert not any(
                t.protected for e in option.edits for t in sentence.tokens[e.start : e.end]
            )
