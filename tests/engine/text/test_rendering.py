import random

import pytest

from engine import Edit, Span, apply_edits
from engine.text.alignment import TokenEdit, align, apply_token_edits, edits_of
from engine.text.casing import edited_words
from engine.text.rendering import character_edits
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise


class Usage:
    def spelling(self, key):
        return {"i": "I", "english": "English"}.get(key, key)

    def is_lower_case(self, key):
        return key not in ("i", "english", "zorb")


def render(text, token_edits):
    sentence = Sentence.of(tokenise(text))
    words = edited_words(sentence, token_edits, Usage())
    return character_edits(text, sentence.tokens, words)


def edits_towards(text, keys):
    target = keys.split()
    return render(text, edits_of(align([t.key for t in tokenise(text)], target), target))


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("He  go home.", "he goes home .", "He  goes home."),
        ("A apple fell.", "an apple fell .", "An apple fell."),
        ("SHE HAVE A CAT", "she has a cat", "SHE HAS A CAT"),
        ("Cat is here.", "the cat is here .", "The cat is here."),
        ("English is fun.", "the english is fun .", "The English is fun."),
        ("Zorb is here.", "the zorb is here .", "The Zorb is here."),
        ("The life is hard.", "life is hard .", "Life is hard."),
        ("The `x` is set.", "<code> is set .", "`x` is set."),
        ("He said “The life is.”", 'he said " life is . "', "He said “Life is.”"),
        ("Me and I go.", "me and we go .", "Me and we go."),
        ("Then me go.", "then i go .", "Then I go."),
        ("Is he here.", "he is here .", "He is here."),
        ("It’s his, he dont care.", "it's his , he doesn't care .", "It’s his, he doesn’t care."),
        ("However it works.", "however , it works .", "However, it works."),
        ("I think,that it works.", "i think that it works .", "I think that it works."),
        ("I think, that it works.", "i think that it works .", "I think that it works."),
        ("The authors name.", "the author 's name .", "The author's name."),
        ("The author's agree.", "the authors agree .", "The authors agree."),
        ("Read the\n  the map.", "read the map .", "Read the\n  map."),
        ("Read the the\r\nmap.", "read the map .", "Read the\r\nmap."),
        ("See (the maps) now.", "see ( maps ) now .", "See (maps) now."),
        ("See (maps of) now.", "see ( maps ) now .", "See (maps) now."),
        ("See (map) now.", "see ( the map ) now .", "See (the map) now."),
        ('See "map" now.', 'see the " map " now .', 'See the "map" now.'),
        ('Say "go to" now.', 'say " go " now .', 'Say "go" now.'),
        ("We talked about.", "we talked .", "We talked."),
        ("We talked about.", "we talked about it .", "We talked about it."),
        ("I like\u00a0alot.", "i like a lot .", "I like\u00a0a lot."),
        ("It is open source.", "it is open-source .", "It is open-source."),
    ],
)
def test_rendering(text, keys, expected):
    assert apply_edits(text, edits_towards(text, keys)) == expected


def test_edits_are_minimal_and_say_where_they_attach():
    assert edits_towards("So he go to shop", "so , he goes to the shop") == [
        Edit(Span(2, 2), ",", "previous"),
        Edit(Span(8, 8), "es", "previous"),
        Edit(Span(12, 12), "the ", "next"),
    ]


def test_rendered_text_has_the_wanted_tokens_and_keeps_code():
    rng, vocabulary = random.Random(0), ["a", "cat", "sat", "don't", "big"]
    for _ in range(3000):
        shapes = rng.choices(["{}", "{}", "{},", "({})", '"{}"', "`{}`"], k=rng.randrange(2, 7))
        gaps = " ", " ", "  ", "\n", "\r\n  "
        text = "".join(s.format(rng.choice(vocabulary)) + rng.choice(gaps) for s in shapes) + "end."
        tokens, edits = tokenise(text), []
        for i, token in enumerate(tokens[:-2]):
            word = (rng.choice(vocabulary),)
            if rng.random() < 0.15 and (i == 0 or tokens[i - 1].span.end < token.span.start):
                edits.append(TokenEdit(i, i, word))
            if rng.random() < 0.3 and not token.protected:
                edits.append(TokenEdit(i, i + 1, rng.choice([(), word])))
        result = apply_edits(text, render(text, edits))
        expected = apply_token_edits([token.key for token in tokens], edits)
        assert [token.key for token in tokenise(result)] == expected, (text, edits, result)
        assert result.split("`")[1::2] == text.split("`")[1::2]


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abc", [Edit(Span(0, 2), "x"), Edit(Span(1, 3), "y")])
