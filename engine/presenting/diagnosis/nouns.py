"""Errors in noun phrases: number, articles and demonstratives."""

from engine.lexicon.entries import NUMBER
from engine.presenting.diagnosis import clauses
from engine.presenting.diagnosis import vocabulary as v
from engine.presenting.diagnosis.change import Change, Verdict, cause
from engine.presenting.diagnosis.forms import is_plural_of
from engine.suggestions import Category
from engine.text.word_classes import ARTICLES, INDEFINITE_ARTICLES

_BEFORE_OF_AND_PLURAL = v.words("one each number couple both many several few none list set pair")
_SINGLING_OUT = v.words("same first second third last next only best worst most least following")
_AFTER_A = v.words("little lot bit couple while")
_DEMONSTRATIVES = ({"this", "that"}, {"these", "those"})


def number(change: Change) -> Verdict:
    forms, old, new = change.forms, change.old, change.new
    if old in (new + "s", new + "es", new[:-1] + "ies") and new in v.UNCOUNTABLE:
        return cause("uncountable-noun", noun=new)
    if not forms.lexicon.entry(old).everyday and not new.endswith("s") and forms.is_plural(new):
        for singular in forms.related(new, NUMBER):
            if old in (singular + "s", singular + "es", new + "s"):
                return cause("irregular-plural", noun=singular)
    if new not in forms.related(old, NUMBER) and not _is_jargon_noun(change):
        return None
    if is_plural_of(new, old):
        return cause("plural-noun", quantifier=_plural_quantifier(change))
    if new in v.PLURAL_DETERMINERS or new == "other":
        return Category.NOUN_NUMBER
    position = clauses.determiner_before(change)
    if _describes_noun(change):
        return cause("singular-noun", head=change.quote(change.end))
    if change.key(position) in v.SINGULAR_DETERMINERS:
        return cause("singular-noun", determiner=change.quote(position))
    return cause("uncountable-noun" if new in v.OFTEN_UNCOUNTABLE else "singular-noun")


def _is_jargon_noun(change: Change) -> bool:
    """The lexicon has no forms of words like "config", so an -s is taken for their plural."""
    singular, plural = sorted((change.old, change.new), key=len)
    lexicon = change.forms.lexicon
    if plural != singular + "s" or singular.endswith("s") or lexicon.entry(singular).inflections:
        return False
    after_modal = change.key(change.previous()) in v.MODALS
    return clauses.is_content(singular) and lexicon.knows(singular) and not after_modal


def _describes_noun(change: Change) -> bool:
    """The next word is a noun, and if it could be a verb, the clause has another."""
    forms, after = change.forms, change.after
    if (
        not forms.is_noun(after)
        or forms.is_adjective(after)
        or clauses.is_finite(change, change.end)
    ):
        return False
    if forms.verb(after) and forms.is_noun(change.key(change.end + 1)):
        return False
    start, end = clauses.clause_start(change, change.start), clauses.clause_end(change, change.end)
    has_verb = any(clauses.is_finite(change, i) for i in range(start, end))
    return has_verb or not change.forms.verb(change.after)


def _plural_quantifier(change: Change) -> str:
    position = clauses.determiner_before(change)
    key = change.key(position)
    if _describes_noun(change):
        return ""
    if key in v.PLURAL_DETERMINERS | {"all"} or (set(key) == {"0"} and len(key) < 4):
        return change.quote(position)
    position -= key in v.DETERMINERS
    if change.key(position) == "of" and change.key(position - 1) in _BEFORE_OF_AND_PLURAL:
        return f"{change.quote(position - 1)} of"
    return ""


def demonstrative(change: Change) -> Verdict:
    changed = {change.old, change.new}
    return cause("this-these") if all(changed & words for words in _DEMONSTRATIVES) else None


def article(change: Change) -> Verdict:
    old, new = change.old, change.new
    if not ARTICLES.issuperset(filter(None, (old, new))):
        return None
    if {old, new} == INDEFINITE_ARTICLES:
        sound = "vowel" if new == "an" else "consonant"
        return cause("a-or-an", word=change.quote(change.end), sound=sound)
    head = clauses.head_after(change, change.end)
    noun, forms = change.key(-1 if head is None else head), change.forms
    if new == "the":
        superlative = change.after.endswith("est") and not forms.is_noun(change.after)
        single = change.after in _SINGLING_OUT or (superlative and not forms.verb(change.after))
        return cause("definite-article", word=single and change.quote(change.end))
    if new:
        if change.after == "few" or (change.after in _AFTER_A and head == change.end):
            return cause("indefinite-article", phrase=change.after)
        countable = not old and forms.is_noun(noun) and not forms.is_plural(noun)
        return cause("indefinite-article", noun=countable and change.quote(head), missing=not old)
    return _needless_article(change, head)


def _needless_article(change: Change, head: int | None) -> Verdict:
    for position in change.end, change.start - 1:
        if change.key(position) in v.DETERMINERS - {"all", "her", "this", "these", "those"}:
            return cause("extra-article", determiner=change.quote(position))
    if head is None or not (word := change.quote(head)) or change.key(head + 1)[:1].isdigit():
        return Category.ARTICLE
    if change.after in ("few", "little"):
        return Category.ARTICLE
    noun = change.keys[head]
    if change.old != "the" and noun in v.UNCOUNTABLE | v.OFTEN_UNCOUNTABLE:
        return cause("article-with-uncountable", noun=word)
    if change.old != "the" and change.forms.is_plural(noun):
        return cause("article-with-plural", noun=word)
    if head == change.end and head in change.sentence.names:
        return cause("extra-article", name=word)
    if change.old == "the":
        return (
            cause("extra-article")
            if change.forms.lexicon.entry(noun).everyday
            else Category.ARTICLE
        )
    # After "kind of", even a countable noun has no article.
    alone = change.before != "of" and not clauses.is_content(change.key(head + 1))
    if alone and change.forms.is_noun(noun) and not change.forms.is_adjective(noun):
        return cause("article-with-uncountable", noun=word)
    return Category.ARTICLE
