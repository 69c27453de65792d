"""Words that stand in the wrong place, or twice."""

from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import Form
from engine.suggestions import Category

_LONGEST_QUESTION_PHRASE = 3


def doubled_word(change: Change) -> Verdict:
    words, keys = tuple(change.old_words), change.keys
    if not change.deleted[:1].isalpha():
        return None
    neighbours = keys[: change.start][-len(words) :], keys[change.end :][: len(words)]
    return cause("doubled-word") if words in neighbours else None


def moved_word(change: Change) -> Verdict:
    old, new = change.old_words, change.new_words
    if old and old[0] in v.DO and _in_indirect_question(change) and len(new) == len(old) - 1:
        return cause("question-order", indirect=True)
    if sorted(old) != sorted(new):
        return None
    later = old[0] if new == [*old[1:], old[0]] else ""
    earlier = old[-1] if new == [old[-1], *old[:-1]] else ""
    if "," in (later, earlier):
        return Category.PUNCTUATION
    for word, place in (later, len(new) - 1), (earlier, 0):
        if word in v.FREQUENCY_ADVERBS:
            context = [change.before, *new, change.after]
            before, after = context[place], context[place + 2]
            before_verb = change.forms.verb(after) != Form.NONE and clauses.is_content(after)
            if before_verb or before in v.FINITE_AUXILIARIES:
                return cause("adverb-position", adverb=word)
    if later in v.FINITE_AUXILIARIES and _in_indirect_question(change):
        return cause("question-order", indirect=True)
    if earlier in v.FINITE_AUXILIARIES and clauses.opens_question(change, change.start):
        return cause("question-order", auxiliary=earlier)
    return Category.WORD_ORDER


def _in_indirect_question(change: Change) -> bool:
    """Whether the change follows "where", "how much time" or the like, inside the sentence."""
    start = clauses.clause_start(change, change.start)
    opener, distance = change.key(start - 1), change.start - start
    longest = _LONGEST_QUESTION_PHRASE if opener in ("how", "what", "which") else 0
    has_subject = clauses.opens_object(after := change.key(change.start + 1)) or (
        after in v.SUBJECT_PRONOUNS or (clauses.is_content(after) and len(change.old_words) > 1)
    )
    inside = start > 1 or "?" not in change.keys
    return opener in v.QUESTION_WORDS and distance <= longest and has_subject and inside
