"""Errors in how a word is written: its capitals, its letters and where it ends."""

from rapidfuzz.distance import OSA

from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.presenting.kinds import confused_meanings
from engine.suggestions import Category
from engine.text.sentences import SENTENCE_ENDS
from engine.text.tokens import is_word

_DATES = v.words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december"""
)
_PARTICLES = v.words("up down in out on off over back around through")


def capitals(change: Change) -> Verdict:
    if change.old != change.new:
        return None
    if len(change.written) > 1:
        return Category.CAPITALISATION
    (new,) = change.written
    if new.islower():
        return cause("extra-capital")
    name = not change.forms.lexicon.spelling(change.old).islower()
    return cause(
        "missing-capital",
        pronoun=change.old.partition("'")[0] == "i",
        first=not name and new.istitle() and (not change.start or change.before in SENTENCE_ENDS),
        date=change.old.removesuffix("s") in _DATES,
        abbreviation=new.removesuffix("s").isupper(),
    )


def confused_words(change: Change) -> Verdict:
    old, new, forms = change.old, change.new, change.forms
    # "Loosing" for "losing" is explained as "loose" for "lose".
    pairs = [(old, new)]
    for ending in "s", "ed", "ing":
        if old.endswith(ending) and new.endswith(ending):
            stems = old.removesuffix(ending), new.removesuffix(ending)
            pairs += stems, (stems[0] + "e", stems[1] + "e")
    if new in forms.conjugations(old) and change.key(change.previous()) in v.MODALS | v.DO | {"to"}:
        return None
    for was, becomes in pairs:
        if meanings := confused_meanings(was, becomes):
            words = {"old": was, "new": becomes}
            return cause(
                "confused-words", old_meaning=meanings[0], new_meaning=meanings[1], **words
            )
    return None


def word_boundary(change: Change) -> Verdict:
    old, new = change.old_words, change.new_words
    if not all(map(is_word, old + new)) or "".join(old) != "".join(new).replace("-", ""):
        if change.old.replace("-", "") != change.new or "-" not in change.old:
            return None
        return cause("word-boundary", count="one word")
    if len(old) == len(new):
        return cause("word-boundary")
    if len(new) == 1:
        return cause("word-boundary", count="one word")
    phrasal = len(new) == 2 and new[1] in _PARTICLES and Form.BASE in change.forms.verb(new[0])
    verb = phrasal and new[0] not in v.FUNCTION_WORDS and change.forms.lexicon.knows(change.old)
    return cause(
        "word-boundary", verb=verb, count="two words" if len(new) == 2 else "separate words"
    )


def misspelling(change: Change) -> Verdict:
    unknown = is_word(change.old) and not change.forms.lexicon.knows(change.old)
    return cause("misspelling") if unknown and change.new else None


def similar_word(change: Change) -> Verdict:
    """One letter tells the two words apart, and grammar does not relate them."""
    old, new = change.old, change.new
    if not (is_word(old) and is_word(new)) or OSA.distance(old, new) > 1:
        return None
    if change.forms.lexicon.entry(old).everyday:
        return cause("similar-word")
    return Category.SPELLING
