import random
from itertools import pairwise

import pytest

from engine import PLACEHOLDER, Category, Sensitivity, apply_edits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She have a apple.", "She has an apple."),
        ("SHE HAVE A APPLE.", "SHE HAS AN APPLE."),
        ("\ufeffIt depends\r\nof the weather.\r\n", "\ufeffIt depends\r\non the weather.\r\n"),
        ("“He don’t like coffee.”", "“He doesn’t like coffee.”"),
        ("The `a apple` function return a list.", "The `a apple` function returns a list."),
        (
            f"The {PLACEHOLDER} function return a list.",
            f"The {PLACEHOLDER} function returns a list.",
        ),
        ("The colour is grey. The color is gray.", "The colour is grey. The color is gray."),
        ("", ""),
    ],
)
def test_correct(corrector, text, expected):
    assert corrector.correct(text, sensitivity="eager") == expected


def test_a_suggestion(corrector):
    text = "The door is open. 😀 She ate a apple."
    (suggestion,) = corrector.check(text)
    assert (suggestion.span.of(text), suggestion.fixes[0].text) == ("a", "an")
    assert suggestion.category == Category.ARTICLE
    assert 0.5 < suggestion.confidence < 1


def test_a_moved_word_is_one_suggestion(corrector):
    (suggestion,) = corrector.check("I do not know where is he.", sensitivity="eager")
    assert (suggestion.fixes[0].text, suggestion.category) == ("where he is", Category.WORD_ORDER)


def test_dictionary_words_are_left_alone(corrector):
    text = "You will recieve a letter."
    assert corrector.correct(text) == "You will receive a letter."
    assert corrector.correct(text, dictionary={"recieve"}) == text


def test_a_chosen_dialect_flags_the_others(corrector):
    text = "The colour of the sea is gray."
    assert corrector.correct(text, dialect="US") == "The color of the sea is gray."
    assert corrector.correct(text, dialect="GB") == "The colour of the sea is grey."


def test_tokenised_input_stays_tokenised(corrector):
    line = "He do n't like coffee , and it 's `` late '' ."
    assert corrector.correct_tokenized(line, sensitivity="eager") == line.replace("do", "does")


def test_applying_all_suggestions_gives_the_decoders_output(corrector, garbled_sentences):
    changed = 0
    for text in garbled_sentences:
        (best,) = corrector.n_best(text, 1)
        assert corrector.correct(text, sensitivity="eager") == best.text
        changed += best.text != text
    assert changed > 100


def test_suggestions_keep_their_contract(corrector, garbled_sentences):
    for text in garbled_sentences:
        found = corrector.check(text, sensitivity="eager")
        assert all(a.span.end <= b.span.start for a, b in pairwise(found))
        for suggestion in found:
            start, end = suggestion.span
            assert start < end
            for fix in suggestion.fixes:
                assert apply_edits(text, fix.edits) == text[:start] + fix.text + text[end:] != text


def test_a_higher_sensitivity_shows_more(corrector, garbled_sentences):
    text = "\n\n".join(garbled_sentences)
    cautious, balanced, eager = (len(corrector.check(text, sensitivity=s)) for s in Sensitivity)
    assert 0 < cautious <= balanced <= eager


def test_n_best_lists_are_distinct_ranked_and_add_up(corrector):
    hypotheses = corrector.n_best("She have a apple.", 8)
    assert len({h.text for h in hypotheses}) == len(hypotheses) > 3
    assert all(a.score >= b.score for a, b in pairwise(hypotheses))
    for h in hypotheses:
        assert h.score == pytest.approx(
            sum(corrector.weights[n] * v for n, v in h.features.items())
        )


def test_any_text_can_be_checked(corrector):
    rng = random.Random(0)
    pieces = [*" \n\r.,;'\"`(\x00\ud800é", "a ", "an", "the ", "The ", "'s", "have ", PLACEHOLDER]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        result = corrector.correct(text, sensitivity="eager")
        assert all(result.count(mark) == text.count(mark) for mark in f'."`(\x00{PLACEHOLDER}')
        assert corrector.n_best(text, 1)
        assert bool(corrector.correct_tokenized(text)) == bool(text.strip())


def test_a_very_long_sentence_is_checked_throughout(corrector):
    text = "We ate " + "a apple and the egg and " * 200 + "bread."
    assert corrector.correct(text).count("an apple") > 190
