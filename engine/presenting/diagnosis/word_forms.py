"""A word of the right family in the wrong form."""

from rapidfuzz.distance import Prefix

from engine.lexicon.entries import DERIVATION
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form, Forms
from engine.suggestions import Category
from engine.text.tokens import is_word

_NOUN_ENDINGS = ("ion", "ment", "ness", "ty", "nce", "ncy", "sis", "ship", "ism", "th", "cy")
_ADJECTIVE_ENDINGS = ("ful", "ous", "ive", "ble", "al", "ent", "ant", "ic", "less")
_IRREGULAR_COMPARISONS = {"good": ("better", "best"), "bad": ("worse", "worst")}
_LEAST_SHARED_LETTERS = 4


def adverb(change: Change) -> Verdict:
    old, new, forms = change.old, change.new, change.forms
    derived = new in forms.related(old, DERIVATION) or {old, new} == {"good", "well"}
    if not derived and not (forms.lexicon.knows(old) and (new == old + "ly" or old == new + "ly")):
        return None
    if new.endswith("ly") or new == "well":
        return cause("adjective-or-adverb", adverb=True)
    # "Hard" and "fast" are adverbs too, and "according" is neither.
    describes = change.key(change.previous()) in v.BE | v.DETERMINERS or forms.is_noun(change.after)
    senses = forms.bases(change.before) & v.words("become feel look remain seem smell sound taste")
    return cause("adjective-or-adverb") if describes or senses else Category.WORD_FORM


def _compares(form: str, adjective: str) -> bool:
    stems = (adjective, adjective[:-1], adjective[:-1] + "i", adjective + adjective[-1:])
    regular = (stem + ending for stem in stems for ending in ("er", "est"))
    return form in (*regular, *_IRREGULAR_COMPARISONS.get(adjective, ()))


def _is_compared(key: str, forms: Forms) -> bool:
    if any(key in irregular for irregular in _IRREGULAR_COMPARISONS.values()):
        return True
    stems = (stem for cut in range(1, 5) for stem in (key[:-cut], key[:-cut] + "y"))
    return any(
        stem and forms.lexicon.entry(stem).everyday and _compares(key, stem) for stem in stems
    )


def comparison(change: Change) -> Verdict:
    match change.old_words, change.new_words:
        case ["more" | "most"], [] if _is_compared(change.after, change.forms):
            return cause("comparison", compared=change.quote(change.end))
        case ["more" | "most", adjective], [new] if _compares(new, adjective):
            return cause("comparison", form=new)
        case [old], [new] if any(
            new in forms and _compares(old, word) and old not in forms
            for word, forms in _IRREGULAR_COMPARISONS.items()
        ):
            return cause("comparison", form=new)
        case [old], [new] if _compares(new, old) and change.after == "than":
            return cause("comparison")
        case [], ["more"] if change.key(change.end + 1) == "than":
            return cause("comparison")
    return None


def part_of_speech(change: Change) -> Verdict:
    old, new, forms = change.old, change.new, change.forms
    if not (is_word(old) and is_word(new)) or Prefix.similarity(old, new) < _LEAST_SHARED_LETTERS:
        return None
    written, needed = _part_of_speech(old, forms), _part_of_speech(new, forms)
    if Form.BASE in forms.verb(new) and change.key(change.previous()) in v.MODALS | {"to"}:
        needed = "a verb"
    if not (written and needed) or written == needed:
        return None
    return cause("part-of-speech", written=written, needed=needed)


def _part_of_speech(key: str, forms: Forms) -> str:
    """Empty for a word that could be several."""
    noun, verb = forms.is_noun(key), forms.verb(key)
    if forms.is_adverb(key):
        return "an adverb"
    if not verb and (forms.is_adjective(key) or (key.endswith(_ADJECTIVE_ENDINGS) and not noun)):
        return "an adjective"
    if key.removesuffix("s").endswith(_NOUN_ENDINGS) and (noun or not verb):
        return "a noun"
    if noun != bool(verb) and not verb & (Form.GERUND | Form.PARTICIPLE):
        return "a noun" if noun else "a verb"
    return ""
