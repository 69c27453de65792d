"""Errors that span a clause, which no single rule can describe."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.text.alignment import TokenEdit
from training.synthetic.inflection import inflected, readings
from training.synthetic.notation import slot
from training.synthetic.opportunities import Computed, Opportunity, Replacement, Sentence

_SUBJECT_WORDS = slot("SUBJ/DET/N/JJ/there/'s")
_SUBJECT_ENDS = slot("SUBJ/N/there/this")
_OPENERS = slot("SUBJ/THE/this/these/there/it's/i'm/we're/they're/that's/i'll/we'll/i've/we've")
_AUXILIARIES, _FINITE, _PREDICATE = slot("IS/MODAL"), slot("FINITE"), slot("PREDICATE/DO/BE/WILL")
_ASK, _WH, _LINKERS = slot("ASK"), slot("WH"), slot("LINKER")
_DO = {"VBZ": "does", "VBP": "do", "VBD": "did"}
_PRESENT_OF_BE = {"i": "am", "has": "is", "have": "are"}
_SECOND_CONJUNCTION = {"although": "but", "though": "but", "because": "so", "since": "so"}
_LONGEST_SUBJECT = 5
_COMMA_SPLICE = Replacement("comma-splice", 0.8, [(",",)])


def clause_errors(sentence: Sentence) -> Iterator[Opportunity]:
    keys = sentence.keys
    for i, key in enumerate(keys):
        if key in _WH and i and keys[i - 1] in _ASK:
            yield Computed("embedded-question-order", 0.35, _question_order), i
        elif key == "since" and _names_a_time(sentence, i + 1):
            yield Computed("since-with-present", 0.6, _present_for_perfect), i
        elif key == "if" and "would" in keys:
            yield Computed("would-in-if-clause", 0.5, _would_in_condition), i
        elif key == ";" and keys.count(";") == 1 and _joins_clauses(sentence, i):
            yield _COMMA_SPLICE, i
        if key in _SECOND_CONJUNCTION and keys[:i] in ((), ("even",)) and keys.count(",") == 1:
            comma = keys.index(",")
            if has_predicate(sentence, i, comma) and opens_clause(sentence, comma + 1):
                yield Replacement("although-but", 0.25, [(_SECOND_CONJUNCTION[key],)], 1, 1), comma


def has_predicate(sentence: Sentence, start: int, end: int) -> bool:
    return not _PREDICATE.isdisjoint((*sentence.keys[start:end], *sentence.tags[start:end]))


def opens_clause(sentence: Sentence, start: int) -> bool:
    """Whether a subject stands at `start`, with its verb soon after."""
    opener = start < len(sentence.keys) and (
        sentence.keys[start] in _OPENERS or sentence.tags[start] in ("NAME", "NNS")
    )
    return opener and has_predicate(sentence, start, start + _LONGEST_SUBJECT + 1)


def _joins_clauses(sentence: Sentence, i: int) -> bool:
    after = sentence.keys[i + 1 : i + 3]
    linked = after[1:] == (",",) and after[0] in _LINKERS
    asks = sentence.keys[-1] == "?" and after[0] in _AUXILIARIES
    second = linked or asks or after[:1] == ("please",) or opens_clause(sentence, i + 1)
    return second and has_predicate(sentence, 0, i)


def _verb_after_subject(sentence: Sentence, start: int) -> int | None:
    _, keys, tags = sentence
    for i in range(start, min(len(keys) - 1, start + _LONGEST_SUBJECT)):
        if (tags[i] or keys[i]) not in _SUBJECT_WORDS:
            break
        if (tags[i] or keys[i]) in _SUBJECT_ENDS and has_predicate(sentence, i + 1, i + 2):
            return i + 1
    return None


def _question_order(sentence: Sentence, i: int, draw: Random) -> Sequence[TokenEdit]:
    """As in "I wonder where is the key"."""
    _, keys, tags = sentence
    subject = next((j for j in range(i + 1, min(i + 4, len(keys))) if keys[j] in _OPENERS), i + 1)
    if keys[i] == "what" and subject < len(keys) and keys[subject] not in _OPENERS:
        return []
    if keys[i] not in ("how", "what"):
        subject = i + 1
    verb = _verb_after_subject(sentence, subject)
    if verb is None or has_predicate(sentence, i, subject) or keys[i + 1] in ("to", "many", "much"):
        return []
    if keys[verb] in _AUXILIARIES:
        if verb == subject + 1 and keys[subject] in _OPENERS:
            return [TokenEdit(subject, verb + 1, (keys[verb], keys[subject]))]
        return [TokenEdit(subject, subject, (keys[verb],)), TokenEdit(verb, verb + 1, ())]
    if tags[verb] not in _FINITE:
        return []
    support = TokenEdit(subject, subject, (_DO[tags[verb]],))
    base = readings(keys[verb])[tags[verb]]
    return [support] if base == keys[verb] else [support, TokenEdit(verb, verb + 1, (base,))]


def _names_a_time(sentence: Sentence, i: int) -> bool:
    return not slot("POINT_IN_TIME").isdisjoint(sentence.keys[i : i + 1])


def _present_for_perfect(sentence: Sentence, since: int, draw: Random) -> Sequence[TokenEdit]:
    """As in "I know her since May"."""
    _, keys, tags = sentence
    for i, key in enumerate(keys[:-2]):
        if key not in ("have", "has") or not i:
            continue
        if keys[i + 1] == "been":
            return [TokenEdit(i, i + 2, (_PRESENT_OF_BE["i" if keys[i - 1] == "i" else key],))]
        if tags[i + 1] == "VBN" or keys[i + 1] == "had":
            lemma = readings(keys[i + 1]).get("VBN", "have")
            present = inflected(lemma, "VBZ" if key == "has" else "VBP")
            return [TokenEdit(i, i + 2, (present,))] if present else []
    return []


def _would_in_condition(sentence: Sentence, i: int, draw: Random) -> Sequence[TokenEdit]:
    """As in "If I would know, I would tell you"."""
    _, keys, tags = sentence
    verb = _verb_after_subject(sentence, i + 1)
    if verb is None or (i and keys[i - 1] in _ASK):
        return []
    if keys[verb] == "had":
        return [TokenEdit(verb, verb + 1, ("would", "have"))]
    if keys[verb] in ("was", "were") and keys[verb + 1 : verb + 2] != ("to",):
        return [TokenEdit(verb, verb + 1, ("would", "be"))]
    if tags[verb] == "VBD":
        return [TokenEdit(verb, verb + 1, ("would", readings(keys[verb])["VBD"]))]
    return []
