"""Decides whether a word like "shows", which gains or loses an -s, is a noun or a verb."""

from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change
from engine.presenting.diagnosis.forms import Form
from engine.text.tokens import CODE_KEY

_BEFORE_NOUN = v.DETERMINERS | v.PLURAL_DETERMINERS | v.ALL_PREPOSITIONS


def is_verb(change: Change) -> bool:
    gains = len(change.new) > len(change.old)
    sure = _by_neighbours(change, gains)
    return _by_clause(change, gains) if sure is None else sure


def _by_neighbours(change: Change, gains: bool) -> bool | None:
    last = change.previous()
    before, second, after = change.key(last), change.key(last - 1), change.after
    if change.old in v.FINITE_AUXILIARIES or before in v.SUBJECT_PRONOUNS | {"who"}:
        return True
    if not gains and change.key(clauses.auxiliary_before(change)) in v.MODALS | v.DO:
        return change.before not in v.DETERMINERS
    if before in ("this", "each", "these", "those"):
        return gains == (before in ("this", "each"))
    if after in v.FINITE_AUXILIARIES or after == "of":
        return False
    if before == "to":
        infinitive = not v.BEFORE_INFINITIVE.isdisjoint(change.forms.bases(second))
        return not gains and (infinitive or clauses.opens_object(after))
    if before in _BEFORE_NOUN or before == "1" or (gains and before[:1].isdigit()):
        return False
    if before == "which":
        return second not in v.ALL_PREPOSITIONS
    participle = change.forms.verb(after) == Form.PAST | Form.PARTICIPLE
    if participle and not change.forms.is_noun(change.key(change.end + 1)):
        return False
    if clauses.opens_object(after) or (last < change.start - 1 and change.before != "only"):
        return True
    if change.forms.verb(before) == Form.GERUND and second in v.ALL_PREPOSITIONS:
        return False
    if before == "that":
        return change.forms.is_noun(second)
    # No noun phrase is both singular and plural, so the -s belongs to its verb.
    if change.key(clauses.determiner_before(change)) in v.SINGULAR_DETERMINERS:
        return gains if gains or not change.forms.is_noun(before) else None
    return None


def _by_clause(change: Change, gains: bool) -> bool:
    """A clause has one verb with a tense, and a subject before it."""
    forms, last = change.forms, change.previous()
    before = change.key(last)
    goes_on = change.after[:1].isalnum() or change.after == CODE_KEY
    start, end = clauses.clause_start(change, change.start), clauses.clause_end(change, change.end)
    if any(clauses.is_finite(change, i) for i in range(start, end) if i != change.start):
        return forms.is_plural(before) and not clauses.is_finite(change, last)
    if start == change.start:
        if change.after == "to" and v.BEFORE_INFINITIVE & forms.bases(change.old):
            return True
        return goes_on and (not start or clauses.parallel_verb(change) is not None)
    subject = clauses.subject_before(change, change.start)
    if subject is None or clauses.is_plural_subject(change, subject) == gains:
        return False
    if subject == start == last and gains:
        # A comment often opens with the name of what it describes; "Fix typo in" has no subject.
        name = not (forms.is_adjective(before) or forms.verb(before))
        return name and goes_on and change.after not in v.ALL_PREPOSITIONS
    # A heading such as "Supported file type" has no verb at all.
    in_clause = change.key(start - 1) in v.SUBORDINATORS | {"that"}
    whole = in_clause or change.key(start) in v.DETERMINERS or not change.sentence.fragment
    ends_subject = forms.is_noun(before) or not forms.is_adjective(before)
    return (whole or forms.is_plural(before)) and ends_subject and (goes_on or subject == last)
