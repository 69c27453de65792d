"""Joins what the project's words and rules say about a sentence to what the model suggests."""

from collections.abc import Callable, Iterable, Sequence

from engine import Category, Span, Suggestion
from gec_lsp.checking.findings import Remark, Sentence, respells
from gec_lsp.checking.house_rules import Verdicts, house_rules
from gec_lsp.checking.options import TERM, CheckOptions
from gec_lsp.checking.vocabulary import near_misses, unknown_words

_RESPELLING = Category.CAPITALISATION, Category.DIALECT
_NO_VERDICTS = Verdicts((), ())


def with_house_style(
    sentence: Sentence,
    suggestions: Sequence[Suggestion],
    options: CheckOptions,
    knows: Callable[[str], bool],
) -> list[Suggestion | Remark]:
    """In order of position, and only of the categories that are on.

    The same words get one fix. A rule's or term's comes first, then the dictionary's, then the
    model's. What the project has chosen to write is never respelled.
    """
    verdicts = _NO_VERDICTS
    if options.terms or options.rules:
        verdicts = house_rules(options.terms, options.rules).verdicts(sentence.text)
    kept: list[Suggestion | Remark] = [
        remark
        for remark in verdicts.remarks
        if remark.category not in options.disabled and not _names_code(sentence, remark)
    ]
    others: list[Suggestion | Remark] = [
        *near_misses(sentence, options.dictionary),
        *suggestions,
        *(unknown_words(sentence, options.dictionary, knows) if options.unknown_words else ()),
        *sentence.mixed_spellings,
    ]
    for each in others:
        respelling = respells(each) or each.category in _RESPELLING
        approved = respelling and _overlaps(each.span, verdicts.approved)
        taken = _overlaps(each.span, (other.span for other in kept if other.fixes))
        if not (approved or taken) and options.disabled.isdisjoint((each.category, each.kind)):
            kept.append(each)
    return sorted(kept, key=lambda each: each.span)


def _names_code(sentence: Sentence, remark: Remark) -> bool:
    """In a comment, "pywidget" may be the module that the code imports."""
    return remark.category == TERM and sentence.ignores.is_identifier(remark.span.of(sentence.text))


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)
