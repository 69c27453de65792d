"""Errors in the small words that go with a verb: auxiliaries, and the "to" of an infinitive."""

from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.presenting.diagnosis.verbs import governed_form
from engine.suggestions import Category

_TENSED = Form.BASE | Form.THIRD_PERSON | Form.PAST


def infinitive(change: Change) -> Verdict:
    """ "To" comes or goes before a verb."""
    forms, last = change.forms, change.previous()
    word, governors = change.quote(last), forms.bases(change.key(last))
    match change.old_words, change.new_words:
        case ["to", old], [new] if new in forms.conjugations(old) and new.endswith("ing"):
            if governors & v.PERMITTING:
                return cause("missing-object", permits=word)
            only_verb = forms.verb(change.before) and not forms.is_noun(change.before)
            if governors & v.BEFORE_GERUND or (only_verb and clauses.is_content(change.before)):
                return cause("ing-form", word=word)
            return governed_form(change, Form.GERUND) or Category.VERB_FORM
        case [old], ["to", new] if new in forms.conjugations(old):
            sure = governors & v.BEFORE_INFINITIVE
            return cause("infinitive", word=word) if sure else Category.VERB_FORM
        case ["for", old], ["to", new] if new in forms.bases(old):
            return Category.VERB_FORM
        case [], ["to"] if Form.BASE in forms.verb(verb := change.key(change.following())):
            quoted = change.quote(change.following())
            if governors & v.BEFORE_INFINITIVE:
                return cause("missing-to", word=word, verb=quoted)
            if (
                governors & v.QUESTION_WORDS
                or not forms.is_noun(verb)
                or clauses.opens_object(change.key(change.following() + 1))
            ):
                return cause("missing-to", verb=quoted)
            return None if governors & v.BEFORE_PREPOSITION["to"] else Category.MISSING_WORD
        case [], ["to"] if governors & v.BEFORE_INFINITIVE and not forms.is_noun(change.after):
            # The lexicon has no forms of verbs that are jargon.
            if clauses.is_content(change.after) and change.end not in change.sentence.names:
                return (
                    cause("missing-to", word=word, verb=change.quote(change.following()))
                    if change.quote(change.following())
                    else None
                )
        case ["to"], [] if Form.BASE in forms.verb(change.after):
            if change.key(modal := clauses.auxiliary_before(change)) in v.MODALS:
                return cause("base-form", word=change.quote(modal), bare=True)
            for position in range(last, max(last - 4, -1), -1):
                if forms.bases(change.keys[position]) & v.BEFORE_BARE_INFINITIVE:
                    return cause("base-form", word=change.quote(position), bare=True)
            noun = forms.is_noun(change.after) and clauses.is_content(change.before)
            return None if noun else Category.VERB_FORM
    return None


def auxiliary(change: Change) -> Verdict:
    """An auxiliary verb is missing, needless or the wrong one."""
    forms, old, new = change.forms, change.old_words, change.new_words
    last, verb = change.previous(), change.following()
    form = forms.verb(change.key(verb))
    if (change.old, change.new) == ("of", "have") and change.key(last) in v.MODALS:
        return cause("auxiliary-verb", modal=change.quote(last))
    if change.inserted in v.BE:
        passive = Form.PARTICIPLE in form and change.key(verb).endswith(("ed", "en"))
        return cause("missing-be", participle=passive and change.quote(verb))
    negative = "not" in (change.after, *new) or change.new.endswith("n't")
    asks = negative or clauses.opens_question(change, change.start)
    if asks and v.DO.intersection(new) and not (v.DO | v.HAVE | v.MODALS).intersection(old):
        return cause("auxiliary-verb", do=True)
    if old and old[0] in ("will", "would") and old[0] not in new:
        if change.key(clauses.clause_start(change, change.start) - 1) == "if":
            return cause("tense", modal=old[0])
    elif new and new[0] in v.HAVE and v.HAVE.isdisjoint(old) and "since" in change.keys:
        return cause("tense", since="since")
    if change.deleted in v.FINITE_AUXILIARIES | v.BE:
        for other in last, verb:
            pair = {change.key(other), change.deleted}
            if pair <= v.FINITE_AUXILIARIES or pair <= v.BE:
                return cause("auxiliary-verb", auxiliary=change.quote(other))
        if change.deleted in v.BE and form & _TENSED and not forms.is_adjective(change.key(verb)):
            return cause("auxiliary-verb", verb=change.quote(verb))
    if len(old) == 2 and old[0] in v.BE and change.new in forms.conjugations(old[1]):
        sure = forms.verb(old[1]) != Form.GERUND and forms.verb(change.new) & _TENSED
        return cause("auxiliary-verb", verb=change.new) if sure else Category.VERB_FORM
    return None
