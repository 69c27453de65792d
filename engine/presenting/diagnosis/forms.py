"""What a word can be, as far as its inflections in the lexicon tell."""

from enum import Flag, auto

from engine.lexicon.entries import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM, Lexicon
from engine.presenting.diagnosis.vocabulary import (
    ADVERBS,
    FUNCTION_WORDS,
    OFTEN_UNCOUNTABLE,
    UNCOUNTABLE,
)


class Form(Flag):
    NONE = 0
    BASE = auto()
    THIRD_PERSON = auto()
    PAST = auto()
    PARTICIPLE = auto()
    GERUND = auto()


_BE_AND_HAVE = {
    **dict.fromkeys(("am", "are"), Form.NONE),
    **dict.fromkeys(("be", "have"), Form.BASE),
    **dict.fromkeys(("is", "has"), Form.THIRD_PERSON),
    **dict.fromkeys(("was", "were"), Form.PAST),
}
_IRREGULAR_PLURAL_ENDINGS = ("men", "children", "people", "feet", "teeth", "geese", "mice")
_LATIN_ENDINGS = (("a", "um"), ("a", "on"), ("i", "us"), ("ae", "a"))


class Forms:
    """Many words are both noun and verb, so each answer says only what is possible."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def related(self, key: str, *differences: int) -> list[str]:
        return [form for form, how in self.lexicon.entry(key).inflections if how in differences]

    def conjugations(self, key: str) -> list[str]:
        return self.related(key, AGREEMENT, VERB_FORM, TENSE)

    def verb(self, key: str) -> Form:
        if key in _BE_AND_HAVE:
            return _BE_AND_HAVE[key]
        if not (others := self.conjugations(key)):
            return Form.NONE
        if present := self.related(key, AGREEMENT):
            if key.endswith("s") and len(key) > len(present[0]):
                return Form.THIRD_PERSON
            if all(other.endswith(("s", "ing")) for other in others):
                return Form.BASE | Form.PAST | Form.PARTICIPLE
            like_come = key in self.lexicon.entry(key).verb_forms[2:]
            return Form.BASE | Form.PARTICIPLE if like_come else Form.BASE
        if key.endswith("ing"):
            return Form.GERUND
        if not (tenses := self.related(key, TENSE)):
            return Form.PARTICIPLE
        # Only a past that is no participle differs in tense from both present forms.
        return Form.PAST if len(tenses) > 1 else Form.PAST | Form.PARTICIPLE

    def bases(self, key: str) -> set[str]:
        """The word itself, and the base form of each verb that it is a form of."""
        return {key, *(form for form in self.conjugations(key) if Form.BASE in self.verb(form))}

    def is_noun(self, key: str) -> bool:
        if key in FUNCTION_WORDS:
            return False
        return bool(self.related(key, NUMBER)) or key in UNCOUNTABLE or key in OFTEN_UNCOUNTABLE

    def is_plural(self, key: str) -> bool:
        if not self.is_noun(key):
            return False
        if key in OFTEN_UNCOUNTABLE:
            return False
        return key == "people" or any(is_plural_of(key, o) for o in self.related(key, NUMBER))

    def is_adjective(self, key: str) -> bool:
        return not key.endswith("ly") and bool(self.related(key, DERIVATION))

    def is_adverb(self, key: str) -> bool:
        return key in ADVERBS or (
            key.endswith("ly") and not self.is_noun(key) and not self.conjugations(key)
        )


def is_plural_of(key: str, other: str) -> bool:
    """Which of a noun's two forms is the plural."""
    if any(key.endswith(many) and other.endswith(one) for many, one in _LATIN_ENDINGS):
        return True
    if key.endswith("s"):
        return len(key) > len(other) or (key.endswith("es") and other.endswith("is"))
    return key.endswith(_IRREGULAR_PLURAL_ENDINGS) and not other.endswith("s")
