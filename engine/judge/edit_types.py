"""Names the kind of error that a correction mends."""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from engine.lexicon.entries import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM, Lexicon
from engine.suggestions import Category
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.tokens import EDITABLE_MARKS
from engine.text.word_classes import ARTICLES, AUXILIARIES, PREPOSITIONS, PRONOUNS

_INFLECTIONS = {
    NUMBER: Category.NOUN_NUMBER,
    AGREEMENT: Category.AGREEMENT,
    VERB_FORM: Category.VERB_FORM,
    TENSE: Category.VERB_FORM,
    DERIVATION: Category.WORD_FORM,
}
_WORD_CLASSES = (
    (EDITABLE_MARKS, Category.PUNCTUATION),
    (ARTICLES, Category.ARTICLE),
    (PREPOSITIONS, Category.PREPOSITION),
    (frozenset({"this", "these"}), Category.AGREEMENT),
    (PRONOUNS, Category.PRONOUN),
)
# A word that could be a noun or a verb is taken for a verb after one of these.
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they", "who", "which", "that"})
_BEFORE_INFINITIVE = frozenset({"to", "will", "would", "can", "could", "should", "must", "may"})


def categorise(sentence: Sentence, edits: Sequence[TokenEdit], lexicon: Lexicon) -> Category:
    start, end = edits[0].start, edits[-1].end
    old = [key for edit in edits for key in sentence.keys[edit.start : edit.end]]
    new = [word.lower() for edit in edits for word in edit.words]
    before = sentence.keys[start - 1] if start else ""
    if old == new and edits[0].start < edits[0].end and edits[0].words:
        return Category.CAPITALISATION
    if sorted(old) == sorted(new):
        return Category.WORD_ORDER
    if not new and len(old) == 1 and old[0] in (before, *sentence.keys[end : end + 1]):
        return Category.REPEATED_WORD
    if new and any(key[0].isalpha() and not lexicon.knows(key) for key in old):
        return Category.SPELLING
    if len(old) == len(new) == 1 and (inflection := _inflection(old[0], new[0], before, lexicon)):
        return inflection
    for words, category in _WORD_CLASSES:
        if words.issuperset(old + new):
            return category
    if not old or not new:
        if AUXILIARIES.issuperset(old + new):
            return Category.VERB_FORM
        return Category.EXTRA_WORD if old else Category.MISSING_WORD
    return _replacement(old, new, lexicon)


def _inflection(old: str, new: str, before: str, lexicon: Lexicon) -> Category | None:
    kinds = {kind for form, kind in lexicon.entry(old).inflections if form == new}
    if AGREEMENT in kinds and before in _BEFORE_INFINITIVE:
        return Category.VERB_FORM
    if AGREEMENT in kinds and (before in _SUBJECTS or old in AUXILIARIES):
        return Category.AGREEMENT
    return _INFLECTIONS[min(kinds)] if kinds else None


def _replacement(old: Sequence[str], new: Sequence[str], lexicon: Lexicon) -> Category:
    was, becomes = "".join(old), "".join(new)
    if was.replace("-", "") == becomes.replace("-", "") and "-" in was + becomes:
        return Category.PUNCTUATION
    if was.replace("'", "") == becomes.replace("'", ""):
        return Category.SPELLING
    kinds = {kind for key in old for form, kind in lexicon.entry(key).inflections if form in new}
    if kinds and not AUXILIARIES.isdisjoint([*old, *new]):
        return Category.VERB_FORM
    if kinds:
        return _INFLECTIONS[min(kinds)]
    if was.endswith("n't") and becomes.endswith("n't"):
        return Category.AGREEMENT
    if AUXILIARIES.issuperset([*old, *new]):
        return Category.VERB_FORM
    return Category.WORD_FORM if Prefix.similarity(was, becomes) >= 4 else Category.WORD_CHOICE
