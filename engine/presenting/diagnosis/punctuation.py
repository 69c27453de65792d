"""Errors in commas, semicolons, apostrophes, hyphens and the spaces around marks."""

from engine.lexicon.entries import NUMBER
from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.suggestions import Category

_ASIDES = frozenset(
    {"for example", "for instance", "in addition", "in fact", "of course", "in other words"}
)
_REPORTING = v.words("believe guess hope know mean suppose think")
_OPENS_SUBJECT = v.SUBJECT_PRONOUNS | v.DETERMINERS | {"there"}


def spacing(change: Change) -> Verdict:
    """An edit that writes a mark again asks for the spaces around it to be put right."""
    if change.old != change.new or change.old[:1].isalnum():
        return None
    return cause("spacing", bracket=change.old in "()[]{}")


def comma(change: Change) -> Verdict:
    if change.inserted == ",":
        return _missing_comma(change) or Category.PUNCTUATION
    if change.deleted == ",":
        return _needless_comma(change) or Category.PUNCTUATION
    # Between the items of a list, semicolons join no sentences.
    if change.new in (";", ".") and change.old in (",", ""):
        in_list = ";" in change.keys or change.after in ("and", "or")
        return Category.PUNCTUATION if in_list else cause("run-on-sentence", comma=bool(change.old))
    has_comma = change.old == "," or (change.before == "," and not change.old)
    if has_comma and change.new in v.COORDINATORS and change.after in v.SUBJECT_PRONOUNS:
        return cause("run-on-sentence", comma=True)
    return Category.PUNCTUATION if "," in (change.old, change.new) else None


def _missing_comma(change: Change) -> Verdict:
    keys, forms = change.keys, change.forms
    marks = [i for i in range(change.start) if keys[i] in (",", ";", ":", "(")]
    start = marks[-1] + 1 if marks else int(keys[0] in v.COORDINATORS and change.start > 1)
    opening, first = " ".join(keys[start : change.start]), change.key(start)
    lone = change.start - start == 1 and (first in v.LINKING_ADVERBS or forms.is_adverb(first))
    if lone or opening in _ASIDES:
        return cause("missing-comma", aside=" ".join(map(change.quote, range(start, change.start))))
    if change.after == "however":
        return cause("missing-comma", aside=change.quote(change.end))
    if change.after in ("which", "who"):
        return cause("missing-comma", relative=change.after)
    if change.after in v.COORDINATORS:
        second = range(change.end + 1, clauses.clause_end(change, change.end + 1))
        has_verb = any(clauses.is_finite(change, i) for i in second[1:])
        subject = change.key(change.end + 1)
        joins = subject in v.SUBJECT_PRONOUNS - v.OBJECT_PRONOUNS or (
            has_verb and subject in _OPENS_SUBJECT
        )
        return cause("missing-comma", conjunction=change.after) if joins else None
    finite = any(clauses.is_finite(change, i) for i in range(start, change.start))
    # Only the sentence's first mark can end its opening.
    opens = not marks or " ".join(keys[: start - 1]) in v.LINKING_ADVERBS | v.COORDINATORS | _ASIDES
    if not opens or change.after in v.SUBORDINATORS | v.ALL_PREPOSITIONS | {"such", "e.g.", "i.e."}:
        return None
    if first in v.SUBORDINATORS and (finite or first not in v.ALL_PREPOSITIONS):
        return cause("missing-comma", opening="clause")
    participle = (
        forms.verb(first) & (Form.GERUND | Form.PARTICIPLE) and not forms.verb(first) & Form.BASE
    )
    if not finite and (
        first in v.ALL_PREPOSITIONS or (participle and change.after in _OPENS_SUBJECT)
    ):
        return cause("missing-comma", opening="phrase")
    return None


def _needless_comma(change: Change) -> Verdict:
    if change.after in ("that", "whether", "what", "how", "why"):
        return cause("extra-comma", clause=change.after)
    opens_clause = change.before == "that" and change.after not in v.FINITE_AUXILIARIES
    if opens_clause or change.before in v.COORDINATORS | {"although", "because", "if"}:
        return cause("extra-comma", conjunction=change.quote(change.start - 1))
    if change.after in ("who", "which", "where") and change.forms.is_noun(change.before):
        return cause("extra-comma", noun=change.quote(change.start - 1))
    if change.forms.bases(change.before) & _REPORTING and change.after in _OPENS_SUBJECT:
        return cause("extra-comma", reporting=change.quote(change.start - 1))
    verb = change.following()
    tensed = change.key(verb) in v.FINITE_AUXILIARIES or (
        clauses.is_finite(change, verb) and change.forms.verb(change.key(verb)) != Form.BASE
    )
    return cause("extra-comma", verb=change.quote(verb)) if tensed and change.quote(verb) else None


def apostrophe(change: Change) -> Verdict:
    forms = change.forms
    match change.old_words, change.new_words:
        case ([] | ["'s"], ["'"]) | ([_, "'s"], [_, "'"]):
            return cause("possessive-apostrophe", plural=True)
        case [old], [owner, "'"] if old in (owner, owner[:-1]):
            return cause("possessive-apostrophe", plural=True)
        case [], ["'s"] if owner := change.quote(change.start - 1):
            return cause("possessive-apostrophe", owner=owner)
        case [old], [owner, "'s"] if old in (owner, owner + "s", *forms.related(owner, NUMBER)):
            if not clauses.is_content(owner):
                return Category.PUNCTUATION
            written = change.quote(change.start)
            return cause(
                "possessive-apostrophe",
                owner=written[: len(owner)] if old.startswith(owner) else owner,
            )
        case [noun, "'s"], [plural] if plural in (noun + "s", *forms.related(noun, NUMBER)):
            verb = change.key(change.previous()) in v.SUBJECT_PRONOUNS | v.RELATIVE_PRONOUNS
            noun_only = (
                not verb and clauses.is_content(noun) and not clauses.opens_object(change.after)
            )
            return cause("apostrophe-in-plural") if noun_only else Category.PUNCTUATION
        case [old], [new] if (
            "'" in new and old != new and old.replace("'", "") == new.replace("'", "")
        ):
            return cause("contraction-apostrophe")
    return None


def hyphen(change: Change) -> Verdict:
    old, new = change.old, change.new
    if old == new or "-" not in old + new or _letters(old) != _letters(new):
        return None
    if new.count("-") <= old.count("-"):
        return Category.PUNCTUATION if " " in new else None
    prefixed = new.partition("-")[0] in ("non", "self", "re", "pre", "co", "anti", "multi", "sub")
    modifier = " " in old and not prefixed and change.forms.is_noun(change.after)
    return cause("missing-hyphen", modifier=modifier)


def _letters(text: str) -> str:
    return text.replace("-", "").replace(" ", "")
