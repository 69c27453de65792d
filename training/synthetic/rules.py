"""The errors that the rules in data/rules describe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine.tagger.tags import Words
from engine.text.alignment import TokenEdit
from training.synthetic.inflection import forms_of, inflected, readings, with_ending
from training.synthetic.notation import Rule, Slot, expansions, slot
from training.synthetic.opportunities import Opportunity, Sentence

_REGULAR_ENDINGS = {"VBD": "ed", "VBN": "ed", "NNS": "s", "NN": "s", "JJR": "er", "JJS": "est"}


class _Match(NamedTuple):
    """A rule with a fixed number of tokens. Offsets count from the position after its last one."""

    kind: str
    rate: float
    wrong: Sequence[Words]
    start: int
    end: int
    forbidden: Sequence[tuple[int, Slot]]

    def make(self, sentence: Sentence, position: int, draw: Random) -> Sequence[TokenEdit]:
        start, end = position + self.start, position + self.end
        keys, tags = sentence.keys[start:end], sentence.tags[start:end]
        wrong = tuple(_written(word, keys, tags) or "" for word in draw.choice(self.wrong))
        return [TokenEdit(start, end, wrong)] if all(wrong) else []


def _written(word: str, keys: Words, tags: Sequence[str]) -> str | None:
    """What a word on a rule's wrong side stands for, given the right side's tokens."""
    if word.endswith("~"):
        forms = forms_of(word[:-1])
        choices = [tag for tag in (tags[0], *sorted(readings(keys[0]))) if tag in forms]
        return inflected(word[:-1], min(choices, key=lambda tag: tag[0] != "V")) if choices else ""
    if not word.isupper():
        return word.format("", *keys)
    key, tag, lemmas = keys[-1], tags[-1], readings(keys[-1])
    lemma = lemmas.get(tag) or next(iter(lemmas.values()), key)
    if word == "REGULAR":
        regular = with_ending(lemma, _REGULAR_ENDINGS.get(tag, "s"))
        return None if regular in forms_of(lemma).get(tag, ()) and tag != "NN" else regular
    if word in ("JJ", "RB") and tag in ("JJ", "RB"):
        return _adverb(key) if word == "RB" else _adjective(key)
    form = inflected(lemma, word)
    # "put" for "put", or "learnt" for "learned", is no error.
    return None if len(keys) == 1 and form in forms_of(lemma).get(tag, ()) else form


def _adverb(adjective: str) -> str | None:
    stem = adjective[:-1]
    forms = adjective + "ly", stem + "ily", stem + "y", adjective + "ally"
    return next((form for form in forms if form.endswith("ly") and "RB" in readings(form)), None)


def _adjective(adverb: str) -> str | None:
    forms = adverb[:-2], adverb[:-3] + "y", adverb[:-1] + "e", adverb[:-4]
    if adverb in slot("UNLIKE_ITS_ADJECTIVE") or not adverb.endswith("ly"):
        return None
    return next((form for form in forms if len(form) > 3 and "JJ" in readings(form)), None)


@dataclass(slots=True)
class _Node:
    """A node of the trie of all rules. A key or a tag leads to each child whose slot holds it."""

    children: dict[Slot, "_Node"] = field(default_factory=dict)
    steps: dict[str, list["_Node"]] = field(default_factory=dict)
    matches: list[_Match] = field(default_factory=list)

    def descendant(self, slots: Sequence[Slot]) -> "_Node":
        if not slots:
            return self
        if slots[0] not in self.children:
            self.children[slots[0]] = child = _Node()
            for feature in slots[0]:
                self.steps.setdefault(feature, []).append(child)
        return self.children[slots[0]].descendant(slots[1:])


class Rules:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._root = _Node()
        for rule in rules:
            self._add(rule)

    def _add(self, rule: Rule) -> None:
        sides = rule.before, rule.after
        leading, trailing = ([slot(e[1:]) for e in side if e[0] == "!"] for side in sides)
        left, right = (tuple(e for e in side if e[0] != "!") for side in sides)
        for before in expansions(left):
            for middle in expansions(rule.right):
                for after in expansions(right):
                    slots, end = before + middle + after, -len(after)
                    forbidden = [*enumerate(leading, -len(slots) - len(leading))]
                    forbidden += enumerate(trailing)
                    self._root.descendant(slots).matches.append(
                        _Match(rule.kind, rule.rate, rule.wrong, end - len(middle), end, forbidden)
                    )

    def __call__(self, sentence: Sentence) -> Iterator[Opportunity]:
        tokens = [("^", ""), *zip(sentence.keys, sentence.tags, strict=True), ("$", "")]
        active: list[_Node] = []
        for position, (key, tag) in enumerate(tokens):
            reached: list[_Node] = []
            for node in (self._root, *active):
                if key in node.steps:
                    reached += node.steps[key]
                if tag in node.steps:
                    reached += node.steps[tag]
            for node in reached:
                for match in node.matches:
                    if not match.forbidden or _allows(match, tokens, position + 1):
                        yield match, position
            active = reached


def _allows(match: _Match, tokens: Sequence[tuple[str, str]], position: int) -> bool:
    return all(
        forbidden.isdisjoint(tokens[position + offset])
        for offset, forbidden in match.forbidden
        if 0 <= position + offset < len(tokens)
    )
