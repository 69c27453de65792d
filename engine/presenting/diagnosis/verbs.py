"""Errors in a verb's own form: agreement, tense, participles and the like."""

from engine.lexicon.entries import AGREEMENT, NUMBER
from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.presenting.diagnosis.noun_or_verb import is_verb
from engine.suggestions import Category

_PRESENT = Form.BASE | Form.THIRD_PERSON
_PASSIVE_AUXILIARIES = v.BE | v.words("get gets got getting it's that's")


def inflected_verb(change: Change) -> Verdict:
    """One form of a verb becomes another."""
    forms = change.forms
    old, new = (key.removesuffix("n't") for key in (change.old, change.new))
    if new not in forms.conjugations(old) or old in v.MODALS:
        return None
    nouns = new in forms.related(old, NUMBER) or (
        old in (new + "s", new + "es") and forms.is_noun(new)
    )
    if nouns and not is_verb(change):
        return None
    if verdict := governed_form(change, forms.verb(new)):
        return verdict
    if new in forms.related(old, AGREEMENT):
        return _agreement(change) or _parallel(change) or _agreement_without_subject(change)
    return (
        _parallel(change) or _tense(change, old, new) or _participle(change) or Category.VERB_FORM
    )


def governed_form(change: Change, form: Form) -> Verdict:
    """The form that an auxiliary, a preposition or another verb asks for."""
    position = clauses.auxiliary_before(change)
    key, word, forms = change.key(position), change.quote(position), change.forms
    if Form.PARTICIPLE in form and key in v.HAVE:
        return cause("perfect-participle", word=word)
    if Form.PARTICIPLE in form and key in _PASSIVE_AUXILIARIES:
        return cause("passive-participle", word=word)
    if Form.BASE in form and (
        key in v.MODALS | v.DO or key in ("to", "let's", "please", "help", "helps")
    ):
        return cause("base-form", word=word)
    if Form.BASE in form and key in v.OBJECT_PRONOUNS:
        if v.BEFORE_BARE_INFINITIVE & forms.bases(change.key(position - 1)):
            return cause("base-form", word=f"{change.quote(position - 1)} {word}")
    elif Form.GERUND in form:
        if key == "to" and v.BEFORE_GERUND & forms.bases(change.key(position - 1)):
            # After "recommend" or "avoid", "to" is no preposition, and should go too.
            return Category.VERB_FORM
        if key in v.ALL_PREPOSITIONS:
            return cause("ing-form", preposition=word)
        if key in v.BE:
            return cause("ing-form", be=word)
        if v.BEFORE_GERUND & forms.bases(key) or key in ("when", "while"):
            return cause("ing-form", word=word)
    return None


def _is_singular(change: Change) -> bool:
    new = change.new
    return new in v.SINGULAR_AUXILIARIES or change.forms.verb(new) == Form.THIRD_PERSON


def _agreement(change: Change) -> Verdict:
    """Names the subject, if the one that is found fits the new verb and not the old."""
    if "there" in (change.key(change.previous()), change.after) and change.new in v.BE | v.HAVE:
        return cause("subject-verb", there=True)
    if change.new in v.FINITE_AUXILIARIES and clauses.opens_question(change, change.start):
        subject: int | None = change.end
        if change.after not in v.SUBJECT_PRONOUNS:
            subject = _first_noun(change, change.end + (change.after in v.DETERMINERS))
    else:
        subject = clauses.subject_before(change, change.start)
    if subject is None or not (word := change.quote(subject)):
        return None
    if change.keys[subject] in ("i", "you"):
        fits = change.new == "was" or not _is_singular(change)
        return cause("subject-verb", subject=word) if fits else None
    plural = clauses.is_plural_subject(change, subject)
    if plural is None and not change.forms.lexicon.entry(change.keys[subject]).everyday:
        plural = word.endswith("s")
    if plural is None or plural == _is_singular(change):
        return None
    return cause("plural-subject" if plural else "singular-subject", subject=word)


def _first_noun(change: Change, position: int) -> int | None:
    """In a question the main verb follows the subject, and may look like one more noun."""
    head = clauses.head_after(change, position)
    if head is None or not change.forms.verb(change.keys[head]) or head == position:
        return head
    if change.forms.is_plural(change.keys[head]):
        return head
    return head - 1 if change.new in v.DO else None


def _agreement_without_subject(change: Change) -> Verdict:
    if change.previous() < 0 and change.new not in v.FINITE_AUXILIARIES:
        # "Returns the sum" leaves its subject out, and "Return the sum" has none.
        return Category.VERB_FORM
    if change.new == "were" and {"if", "wish"} & set(change.keys[: change.start]):
        return Category.VERB_FORM
    if not {"i", "you"}.isdisjoint(change.keys[: change.end + 1]):
        return cause("subject-verb")
    if _is_singular(change):
        return cause("singular-subject")
    last = change.previous()
    if change.key(last) in v.COORDINATORS | {","}:
        return Category.AGREEMENT
    start = clauses.clause_start(change, last + 1)
    one_noun = start <= last <= start + 1 and not change.forms.is_plural(change.keys[last])
    return cause("plural-subject", joined=one_noun and change.key(start - 1) == "and")


def _parallel(change: Change) -> Verdict:
    if (verb := clauses.parallel_verb(change)) is None:
        return None
    conjunction = change.previous() if verb < change.start else change.end
    return cause("parallel-verbs", conjunction=change.quote(conjunction), verb=change.quote(verb))


def _tense(change: Change, old: str, new: str) -> Verdict:
    was, becomes = change.forms.verb(old), change.forms.verb(new)
    has_subject = (
        change.old in v.FINITE_AUXILIARIES
        or change.key(change.previous()) in v.SUBJECT_PRONOUNS | {"who", "which"}
        or (
            clauses.opens_object(change.after)
            and change.before != "not"
            and clauses.subject_before(change, change.start) is not None
        )
    )
    if has_subject and Form.PAST in becomes and (was & _PRESENT or old in ("am", "are")):
        return None if old == "be" else cause("tense", time="past")
    if has_subject and Form.PAST in was and (becomes & _PRESENT or new in ("am", "are")):
        return None if new == "be" else cause("tense", time="present")
    return None


def _participle(change: Change) -> Verdict:
    """A participle that no auxiliary asks for: it stands for a noun, or describes one."""
    forms = change.forms
    was, becomes = forms.verb(change.old), forms.verb(change.new)
    if becomes == Form.GERUND and change.start == 0 and Form.BASE in was:
        rest = range(change.end, clauses.clause_end(change, change.end))
        if any(change.keys[i] in v.FINITE_AUXILIARIES for i in rest):
            return cause("ing-form")
    opens_phrase = change.key(change.previous()) in v.DETERMINERS | v.ALL_PREPOSITIONS | {""}
    before_noun = opens_phrase and change.start and forms.is_noun(change.after)
    # With no subject of its own, the word is not the clause's verb in the past tense.
    after_noun = (
        forms.is_noun(change.before)
        and change.after in v.ALL_PREPOSITIONS
        and clauses.subject_before(change, change.start) is None
    )
    mistaken = Form.BASE in was and (before_noun or after_noun or change.after == "by")
    if Form.PARTICIPLE in becomes and (mistaken or was == Form.PAST):
        return cause("passive-participle")
    return None


def regularised_verb(change: Change) -> Verdict:
    forms, old, new = change.forms, change.old, change.new
    irregular = forms.verb(new) & (Form.PAST | Form.PARTICIPLE) and not new.endswith("ed")
    if not (irregular and old.endswith("ed")):
        return None
    stems = {old[:-1], old[:-2], old[:-3], old[:-3] + "y"}
    if stems.isdisjoint([new, *forms.conjugations(new)]) or forms.lexicon.entry(old).everyday:
        return None
    bases = sorted(base for base in forms.bases(new) if Form.BASE in forms.verb(base))
    return cause("irregular-verb", verb=min(bases or [new], key=lambda base: base not in stems))
