"""A project's own terms and rules. They match whole tokens, so never part of a path or of code."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine import Edit, Fix, Span, split_tokens
from gec_lsp.checking.findings import Remark
from gec_lsp.checking.messages import quoted
from gec_lsp.checking.options import TERM, Rule

_STRAIGHT = str.maketrans("‘’“”‐‑", "''\"\"--")
# "Pywidget-based" is prose, but "pywidget-cli" is probably the name of a package.
_COMPOUND = re.compile(r"([A-Z]\w*)(?:-[a-z]+)+")


class Verdicts(NamedTuple):
    """What is wrong in a sentence, and where it has words that the project has chosen."""

    remarks: Sequence[Remark]
    approved: Sequence[Span]


class _Phrase(NamedTuple):
    """A term if it has no rule, and else a phrase that the rule finds."""

    keys: list[str]
    text: str
    rule: Rule | None = None


class _Index:
    def __init__(self, phrases: Sequence[tuple[str, Rule | None]]) -> None:
        self._by_first_key: dict[str, list[_Phrase]] = {}
        keyed = (_Phrase(_keys(text, split_tokens(text)), text, rule) for text, rule in phrases)
        for phrase in sorted(keyed, key=lambda phrase: -len(phrase.keys)):
            self._by_first_key.setdefault(phrase.keys[0], []).append(phrase)

    def matches(self, tokens: list[Span], keys: list[str]) -> Iterator[tuple[Span, _Phrase]]:
        """From left to right, and the longest first."""
        for i, key in enumerate(keys):
            for phrase in self._by_first_key.get(key, ()):
                if keys[i : (end := i + len(phrase.keys))] == phrase.keys:
                    yield Span(tokens[i].start, tokens[end - 1].end), phrase


class HouseRules:
    def __init__(self, terms: Sequence[str], rules: Sequence[Rule]) -> None:
        found = [(phrase, rule) for rule in rules for phrase in rule.find]
        self._wanted = _Index([*found, *((term, None) for term in terms)])
        self._chosen = _Index([(phrase, None) for rule in rules for phrase in rule.use])
        self._terms = {_plain(term) for term in terms}
        self._single_terms = {term.casefold(): term for term in terms}
        self.verdicts = lru_cache(maxsize=20_000)(self._verdicts)

    def _verdicts(self, sentence: str) -> Verdicts:
        tokens = split_tokens(sentence)
        keys = _keys(sentence, tokens)
        approved = [span for span, _ in self._chosen.matches(tokens, keys)]
        remarks: list[Remark] = []
        done = 0
        matches = [*self._wanted.matches(tokens, keys), *self._compounds(sentence, tokens)]
        for span, phrase in sorted(matches, key=lambda match: match[0].start):
            # A rule from "list" to "main list" must leave "main list" alone.
            within = any(
                a.start <= span.start and span.end <= a.end and a != span for a in approved
            )
            if span.start < done or (within and phrase.rule):
                continue
            done = span.end
            if phrase.rule:
                remarks += _rule_remarks(sentence, span, phrase.text, phrase.rule)
            else:
                approved.append(span)
                if _plain(span.of(sentence)) not in self._terms:
                    remarks += _term_remarks(sentence, span, phrase.text)
        return Verdicts(remarks, approved)

    def _compounds(self, sentence: str, tokens: list[Span]) -> Iterator[tuple[Span, _Phrase]]:
        for token in tokens if "-" in sentence else ():
            compound = _COMPOUND.fullmatch(sentence, *token)
            if compound and (term := self._single_terms.get(compound[1].casefold())):
                yield Span(*compound.span(1)), _Phrase([], term)


@lru_cache(maxsize=8)
def house_rules(terms: tuple[str, ...], rules: tuple[Rule, ...]) -> HouseRules:
    """Documents with the same settings share the index and its results."""
    return HouseRules(terms, rules)


def _plain(text: str) -> str:
    return " ".join(text.translate(_STRAIGHT).split())


def _keys(text: str, tokens: Sequence[Span]) -> list[str]:
    straight = text.translate(_STRAIGHT)
    return [token.of(straight).casefold() for token in tokens]


def _term_remarks(sentence: str, span: Span, term: str) -> Iterator[Remark]:
    if not sentence.isupper():
        message = f"Term: write {quoted(span.of(sentence).split())} as {quoted([term])}."
        yield Remark(span, (_fix(sentence, span, term),), TERM, 1.0, message)


def _rule_remarks(sentence: str, span: Span, found: str, rule: Rule) -> Iterator[Remark]:
    old = span.of(sentence)
    opening = not any(map(str.isalnum, sentence[: span.start]))
    choices = [_cased(phrase, old, found, opening) for phrase in rule.use]
    if _plain(old) in map(_plain, choices):
        return
    words = quoted(old.split())
    advice = f"use {quoted(choices[:1])} instead of {words}" if choices else f"avoid {words}"
    fixes = tuple(_fix(sentence, span, choice) for choice in choices)
    message = rule.message or f"House rule: {advice}."
    yield Remark(span, fixes, rule.name, 1.0, message, rule.severity)


def _cased(new: str, old: str, found: str, opening: bool) -> str:
    """`new` with the capitals that the writer gave to `old`, but not those of the rule's phrase."""

    def capitalised(word: str) -> str:
        return word[0].upper() + word[1:] if word.islower() else word

    words, old_words = new.split(), old.split()
    if old.isupper() and len(old) > 1 and not found.isupper():
        return new.upper()
    if found.islower() and len(old_words) > 1 and all(word[0].isupper() for word in old_words):
        return " ".join(map(capitalised, words))
    if old[0].isupper() and (found[0].islower() or opening):
        words[0] = capitalised(words[0])
    return " ".join(words)


def _fix(sentence: str, span: Span, new: str) -> Fix:
    """Changes word by word, so that line breaks and markup between the words stay."""
    places = [Span(*word.span()) for word in re.compile(r"\S+").finditer(sentence, *span)]
    old_words = [place.of(sentence) for place in places]
    becomes = _aligned(old_words, new.split())
    line = sentence[sentence.rfind("\n", 0, span.start) + 1 : span.end].partition("\n")[0].split()
    if line == old_words[: len(line)] and not any(becomes[: len(line)]):
        # The phrase's first line must not be left blank, so a word moves up.
        becomes[0].append(next(filter(None, becomes)).pop(0))
    edits: list[Edit] = []
    for place, old, words in zip(places, old_words, becomes, strict=True):
        if not words:
            edits.append(Edit(_with_a_space(sentence, place, edits), ""))
        elif words != [old]:
            edits.append(_replacement(place, old, " ".join(words)))
    return Fix(new, tuple(edits))


def _aligned(old: Sequence[str], new: Sequence[str]) -> list[list[str]]:
    """The new words that each old one becomes."""
    from difflib import SequenceMatcher  # Slow to import, and most checks never need it.

    old_keys, new_keys = ([word.casefold() for word in words] for words in (old, new))
    becomes: list[list[str]] = [[] for _ in old]
    for _, start, end, first, last in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        for offset, word in enumerate(new[first:last]):
            # Words that are left over go with the last old word so far.
            becomes[max(0, min(start + offset, end - 1))].append(word)
    return becomes


def _replacement(place: Span, old: str, new: str) -> Edit:
    """Leaves out the marks that both end with, as in "c++", since an edit of marks is refused."""
    while min(len(old), len(new)) > 1 and old[-1] == new[-1] and not old[-1].isalnum():
        old, new = old[:-1], new[:-1]
    return Edit(Span(place.start, place.start + len(old)), new)


def _with_a_space(sentence: str, word: Span, edits: list[Edit]) -> Span:
    """What to delete with a word. It takes over the last edit if that deletes up to the word."""
    start, end = word
    if edits and not edits[-1].text and edits[-1].span.end == start:
        start = edits.pop().span.start
    if sentence[end : end + 1] == " ":
        return Span(start, end + 1)
    return Span(start - (sentence[start - 1 : start] == " "), end)
