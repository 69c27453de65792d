"""Errors in prepositions, pronouns and conjunctions."""

from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.suggestions import Category

# Subject, object and possessive.
_PERSONS = [
    ("i", "me", "my"),
    ("you", "you", "your"),
    ("he", "him", "his"),
    ("she", "her", "her"),
    ("it", "it", "its"),
    ("we", "us", "our"),
    ("they", "them", "their"),
    ("who", "whom", "whose"),
]
_SINGULAR, _PLURAL = v.words("it its itself"), v.words("they them their themselves")
_PAIRED_CONJUNCTIONS = {
    "but": v.words("although though while whereas despite"),
    "yet": v.words("although though"),
    "so": v.words("because since as"),
}


def preposition(change: Change) -> Verdict:
    if not v.ALL_PREPOSITIONS.issuperset(filter(None, (change.old, change.new))):
        return None
    position = change.previous()
    word, bases = change.quote(position), change.forms.bases(change.key(position))
    if change.deleted:
        if change.before in v.ALL_PREPOSITIONS - {"despite"} or change.after in v.ALL_PREPOSITIONS:
            return Category.PREPOSITION
        direct = bases & v.WITHOUT_PREPOSITION or "despite" in bases
        return cause("extra-preposition", word=bool(direct) and word)
    chooses = not bases.isdisjoint(v.BEFORE_PREPOSITION.get(change.new, ()))
    if not chooses and {change.old, change.new} in ({"of", "off"}, {"at", "as"}):
        return None
    kind = "missing-preposition" if change.inserted else "wrong-preposition"
    return cause(kind, word=chooses and word)


def pronoun_form(change: Change) -> Verdict:
    old, new = change.old, change.new
    for subject, object_, possessive in _PERSONS:
        if old in (subject, object_, possessive, possessive + "self") and new in (
            subject,
            object_,
            possessive,
        ):
            if new == possessive and (new != object_ or change.forms.is_noun(change.after)):
                return cause("pronoun-form", possessive=True)
            if subject == object_:
                return None
            return cause("pronoun-form", subject=new == subject, object=new == object_)
    if (old in _SINGULAR and new in _PLURAL) or (old in _PLURAL and new in _SINGULAR):
        return cause("pronoun-form", number="plural" if new in _PLURAL else "singular")
    return None


def relative_pronoun(change: Change) -> Verdict:
    old, new = change.old, change.new
    if old == "that" and new in ("which", "who", "whom"):
        if change.before == "," or change.before in v.ALL_PREPOSITIONS:
            return cause("relative-pronoun", that=True)
    elif old == "what" and new in v.RELATIVE_PRONOUNS:
        return cause("relative-pronoun", what=True)
    elif {old, new} in ({"who", "which"}, {"whom", "which"}) or (old, new) == ("who", "that"):
        return cause("relative-pronoun")
    return None


def missing_pronoun(change: Change) -> Verdict:
    forms, new = change.forms, change.inserted
    last, position = change.previous(), change.following()
    before, verb = change.key(last), change.key(position)
    if new and change.after == "to" and forms.bases(before) & v.PERMITTING:
        return cause("missing-object", permits=change.quote(last))
    tensed = verb in v.FINITE_AUXILIARIES or forms.verb(verb) & ~(Form.GERUND | Form.PARTICIPLE)
    if new in v.RELATIVE_PRONOUNS:
        noun = change.quote(last) if clauses.is_content(before) and forms.is_noun(before) else ""
        # "That" may as well open a clause whose subject looks like a verb.
        sure = tensed and (new != "that" or not clauses.is_finite(change, position + 1))
        if noun and sure:
            return cause("missing-relative-pronoun", noun=noun, verb=verb)
        return Category.MISSING_WORD
    if new in v.SUBJECT_PRONOUNS | {"there"} and tensed and change.quote(position):
        opens = clauses.clause_start(change, last + 1) == last + 1
        if opens or verb in v.FINITE_AUXILIARIES or new not in v.OBJECT_PRONOUNS:
            return cause("missing-subject", verb=change.quote(position))
    if new in v.OBJECT_PRONOUNS and forms.verb(change.before) and clauses.is_content(change.before):
        return cause("missing-object", verb=change.quote(change.start - 1))
    return Category.MISSING_WORD if new in v.SUBJECT_PRONOUNS | v.OBJECT_PRONOUNS else None


def double_conjunction(change: Change) -> Verdict:
    """Either of the two may go."""
    removed = change.old.strip(", ") if change.new in ("", ",") else ""
    for position, key in enumerate(change.keys):
        if position < change.start and key in _PAIRED_CONJUNCTIONS.get(removed, ()):
            if position < 2 or key not in ("as", "since", "while"):
                return cause("double-conjunction", conjunction=change.quote(position), old=removed)
        elif (
            position >= change.end
            and removed in _PAIRED_CONJUNCTIONS.get(key, ())
            and not change.start
        ):
            return cause("double-conjunction", conjunction=change.quote(position))
    return None
