"""Asks the rules in turn which error a correction mends, and words the reason."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.lexicon.entries import Lexicon
from engine.presenting.diagnosis import (
    auxiliaries,
    function_words,
    nouns,
    punctuation,
    spelling,
    verbs,
    word_forms,
    word_order,
)
from engine.presenting.diagnosis.change import Cause, Change, Verdict
from engine.presenting.diagnosis.forms import Forms
from engine.presenting.kinds import error_kinds, reason_for
from engine.suggestions import Category
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.word_classes import INDEFINITE_ARTICLES

# The first verdict stands, so a rule comes before those that are less exact.
_RULES: tuple[Callable[[Change], Verdict], ...] = (
    punctuation.spacing,
    spelling.capitals,
    word_order.doubled_word,
    word_order.moved_word,
    spelling.confused_words,
    function_words.double_conjunction,
    punctuation.comma,
    punctuation.apostrophe,
    punctuation.hyphen,
    spelling.word_boundary,
    verbs.regularised_verb,
    verbs.inflected_verb,
    nouns.number,
    word_forms.comparison,
    spelling.misspelling,
    auxiliaries.infinitive,
    auxiliaries.auxiliary,
    nouns.demonstrative,
    nouns.article,
    function_words.preposition,
    function_words.pronoun_form,
    function_words.relative_pronoun,
    function_words.missing_pronoun,
    word_forms.adverb,
    word_forms.part_of_speech,
    spelling.similar_word,
)


# When a noun's number changes, its article and its verb may have to follow.
_NUMBER_CATEGORIES = frozenset({Category.NOUN_NUMBER, Category.AGREEMENT, Category.ARTICLE})


class Diagnosis(NamedTuple):
    """Where the kind is unsure, there is neither a kind nor a reason."""

    category: Category
    kind: str | None = None
    reason: str = ""


def diagnose(
    sentence: Sentence, edits: Sequence[TokenEdit], lexicon: Lexicon, guess: Category
) -> Diagnosis:
    """`edits` are in order and make one correction. `guess` serves where no rule knows better."""
    if guess is Category.DIALECT:
        return Diagnosis(guess)
    forms = Forms(lexicon)
    if whole := _diagnose(Change(sentence, edits, forms)):
        return whole
    # "A" may become "an" only because the next word changes.
    changes = [Change(sentence, [edit], forms) for edit in edits] if len(edits) > 1 else []
    parts = [_diagnose(c) for c in changes if {c.old, c.new} != INDEFINITE_ARTICLES]
    return _combined(parts, guess)


def _combined(parts: Sequence[Diagnosis | None], guess: Category) -> Diagnosis:
    """Each part was read without the others, so its reason holds only if they follow from it."""
    known = [part for part in parts if part]
    categories = [part.category for part in known]
    if len(known) == len(parts) == 1:
        return known[0]
    number_only = len(known) == len(parts) and _NUMBER_CATEGORIES.issuperset(categories)
    if number_only and categories.count(Category.NOUN_NUMBER) == 1:
        return known[categories.index(Category.NOUN_NUMBER)]
    return Diagnosis(
        categories[0] if len(known) == len(parts) > 0 and guess not in categories else guess
    )


def _diagnose(change: Change) -> Diagnosis | None:
    verdict = next(filter(None, (rule(change) for rule in _RULES)), None)
    if not isinstance(verdict, Cause):
        return Diagnosis(verdict) if verdict else None
    old = " ".join(token.text for token in change.sentence.tokens[change.start : change.end])
    new = " ".join(w.capitalize() if w.partition("'")[0] == "i" else w for w in change.written)
    reason = reason_for(verdict.kind, {"old": old, "new": new, **verdict.facts})
    return Diagnosis(error_kinds()[verdict.kind].category, verdict.kind, reason)
