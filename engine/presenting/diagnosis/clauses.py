"""Finds subjects, auxiliaries and the heads of noun phrases, where the words leave no doubt."""

from engine.presenting.diagnosis.change import Change
from engine.presenting.diagnosis.forms import Form
from engine.presenting.diagnosis.vocabulary import (
    ALL_PREPOSITIONS,
    BE,
    COORDINATORS,
    DETERMINERS,
    FINITE_AUXILIARIES,
    FUNCTION_WORDS,
    OBJECT_PRONOUNS,
    PLURAL_DETERMINERS,
    QUESTION_WORDS,
    RELATIVE_PRONOUNS,
    SINGULAR_DETERMINERS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    words,
)
from engine.text.tokens import CODE_KEY

_CLAUSE_OPENERS = COORDINATORS | SUBORDINATORS | QUESTION_WORDS | {"that"}
_PRONOUNS = SUBJECT_PRONOUNS | words("this these those")
_SINGULAR_PRONOUNS = words(
    """he she it this each one everyone everybody everything someone somebody something anyone
    anybody anything nobody nothing"""
)
_PLURAL_PRONOUNS = words("we they these those both many")
# With these, it is the noun after "of" that decides the verb.
_QUANTITIES = words("lot lots number couple majority rest half part most none plenty percent")


def is_content(key: str) -> bool:
    """Whether the token could be a noun, a full verb or an adjective."""
    return key == CODE_KEY or (key[:1].isalnum() and key not in FUNCTION_WORDS)


def opens_object(key: str) -> bool:
    return key != "'s" and (key in DETERMINERS or key in OBJECT_PRONOUNS)


def is_finite(change: Change, position: int) -> bool:
    """Whether the word is surely a verb with a tense."""
    key, forms = change.key(position), change.forms
    if key in FINITE_AUXILIARIES:
        return True
    form = forms.verb(key)
    if not is_content(key) or change.key(position - 1) in DETERMINERS - _PRONOUNS | {"to"}:
        return False
    if form & (Form.BASE | Form.THIRD_PERSON | Form.PAST) and (
        change.key(change.previous(position)) in SUBJECT_PRONOUNS
        or opens_object(change.key(position + 1))
    ):
        return True
    return form in (Form.THIRD_PERSON, Form.PAST) and not forms.is_noun(key)


def clause_start(change: Change, position: int) -> int:
    """The first position after the mark or the joining word that comes last before `position`."""
    while position and not _is_boundary(change.keys[position - 1]):
        position -= 1
    return position


def clause_end(change: Change, position: int) -> int:
    while position < len(change.keys) and not _is_boundary(change.keys[position]):
        position += 1
    return position


def _is_boundary(key: str) -> bool:
    return key in _CLAUSE_OPENERS or not (key[0].isalnum() or key in (CODE_KEY, "'s", "'", '"'))


def head_after(change: Change, position: int) -> int | None:
    """The last word of the noun phrase whose words, after any determiner, start at `position`."""
    forms, head = change.forms, None
    while is_content(key := change.key(position)) or (head is None and key == "very"):
        if head is not None and forms.is_noun(change.keys[head]):
            if forms.is_plural(change.keys[head]) or is_finite(change, position):
                break
            if forms.verb(key) == Form.GERUND and is_content(change.key(position + 1)):
                return None
            if not forms.is_noun(key) and (forms.verb(key) or forms.is_adverb(key)):
                break
            # In "a user reports" and "a bug reports", the last word could be either.
            if forms.verb(key) == Form.THIRD_PERSON and (
                change.key(position + 1)[:1].isalnum() and not is_finite(change, position + 1)
            ):
                return None
        head, position = position, position + 1
    return None if change.key(position) == "'s" else head


def determiner_before(change: Change) -> int:
    """Where the word is that comes before the changed noun and its modifiers."""
    position = change.start - 1
    while is_content(key := change.key(position)) or key == "very":
        counts = key in SINGULAR_DETERMINERS | PLURAL_DETERMINERS or key[0].isdigit()
        if counts or change.forms.is_plural(key) or is_finite(change, position):
            break
        position -= 1
    return position


def is_plural_subject(change: Change, position: int) -> bool | None:
    """None where the word does not show it."""
    key = change.key(position)
    if key in _PLURAL_PRONOUNS or key in _SINGULAR_PRONOUNS:
        return key in _PLURAL_PRONOUNS
    return change.forms.is_plural(key) if change.forms.is_noun(key) else None


def subject_before(change: Change, verb: int) -> int | None:
    """The head of the subject: a pronoun, the noun before "that", or the clause's first noun."""
    last = change.previous(verb)
    key = change.key(last)
    if key in RELATIVE_PRONOUNS:
        noun = last - 1 - (change.key(last - 1) == ",")
        # After a comma, "which" may stand for the whole clause.
        sure = noun == last - 1 or key == "who" or change.forms.is_plural(change.key(noun))
        return noun if sure and change.forms.is_noun(change.key(noun)) else None
    if key in _PRONOUNS and (
        key in SUBJECT_PRONOUNS - OBJECT_PRONOUNS or not _is_object(change, last)
    ):
        joined = change.key(last - 1) in ("and", "or") and change.key(last - 2) != ","
        return None if joined else last
    start = clause_start(change, last + 1)
    if change.key(start - 1) in ("and", "or") and change.key(start - 2) != ",":
        return None
    return _head_of_phrase(change, start, last + 1)


def _is_object(change: Change, position: int) -> bool:
    before = change.key(position - 1)
    return before in ALL_PREPOSITIONS - SUBORDINATORS or before.endswith("ing")


def _head_of_phrase(change: Change, start: int, end: int) -> int | None:
    """For a noun with its modifiers before it and any phrases with prepositions after it."""
    forms, head = change.forms, None
    if any(is_finite(change, i) or change.keys[i] in SUBJECT_PRONOUNS for i in range(start, end)):
        return None
    if forms.verb(change.key(start)) == Form.GERUND:
        return None
    for position in range(start, end):
        key = change.keys[position]
        after_noun = head is not None and forms.is_noun(change.keys[head])
        participle = forms.verb(key) & (Form.PARTICIPLE | Form.GERUND) and not forms.is_noun(key)
        if key in ALL_PREPOSITIONS or (after_noun and participle):
            break
        if head is not None and key != "'s":
            second_phrase = key in DETERMINERS and change.keys[head] not in DETERMINERS
            if second_phrase or (forms.is_plural(change.keys[head]) and key != "'"):
                return None
        head = position
    if head is None or (change.keys[head] in _QUANTITIES and change.key(head - 1) != "the"):
        return None
    key = change.keys[head]
    return head if is_content(key) or key in _SINGULAR_PRONOUNS | PLURAL_DETERMINERS else None


def opens_question(change: Change, position: int) -> bool:
    """Whether an auxiliary at `position` would stand before its subject."""
    before = change.key(position - 1)
    if "?" not in change.keys[position:] and change.key(0) not in QUESTION_WORDS:
        return False
    return before in QUESTION_WORDS - {"who", "which"} or before in ("", ",")


def auxiliary_before(change: Change) -> int:
    """The word that decides a verb's form: the one before it, or in a question, the auxiliary."""
    last = change.previous()
    if change.key(last) in FINITE_AUXILIARIES | {"to", "be", "been", "being"}:
        return last
    start = clause_start(change, change.start)
    for position in range(last - 1, start - 1, -1):
        if change.keys[position] in FINITE_AUXILIARIES:
            asked = opens_question(change, position) or change.key(start - 1) in ("how", "which")
            simple = not any(is_finite(change, i) for i in range(position + 1, last + 1))
            return (
                position if asked and simple and change.key(last) not in ALL_PREPOSITIONS else last
            )
    return last


def parallel_verb(change: Change) -> int | None:
    """The nearest verb that is joined to the changed one, and has its new form."""
    forms, conjunction = change.forms, change.previous()
    form = forms.verb(change.new) & ~forms.verb(change.old)
    if change.new in FINITE_AUXILIARIES:
        return None
    if conjunction < 0 and change.after in ("and", "or"):
        return change.end + 1 if forms.verb(change.key(change.end + 1)) & form else None
    if change.key(conjunction) not in ("and", "or", "but"):
        return None
    for position in range(conjunction - 1, -1, -1):
        key, before = change.keys[position], change.key(change.previous(position))
        if forms.verb(key) & form and is_content(key):
            governed = before in FINITE_AUXILIARIES | BE | RELATIVE_PRONOUNS | {"", "to"}
            gerund = Form.GERUND in form and before in ALL_PREPOSITIONS
            if governed or gerund or is_finite(change, position):
                return position
    return None
