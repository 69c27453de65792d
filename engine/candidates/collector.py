"""Gathers the sources' options, and refuses those that no score should be able to justify."""

from collections.abc import Iterable, Sequence

from engine.candidates.options import Chart, Option, Source
from engine.candidates.screen import Screen
from engine.features.ngram import NgramModel
from engine.lexicon.entries import AGREEMENT, Lexicon
from engine.tagger.model import LEAST_ODDS, TagOdds
from engine.text.alignment import TokenEdit, apply_token_edits, sets_case
from engine.text.sentences import Sentence
from engine.text.tokens import EDITABLE_MARKS
from engine.text.word_classes import ARTICLES, AUXILIARIES, INDEFINITE_ARTICLES, NEGATIONS

_PUNCTUATION = frozenset(".,;:!?")


class OptionCollector:
    def __init__(self, sources: Sequence[Source], lexicon: Lexicon, ngrams: NgramModel) -> None:
        self._sources, self._lexicon, self._ngrams = sources, lexicon, ngrams

    def chart(self, sentence: Sentence, odds: TagOdds | None = None, floor: float = 0.0) -> Chart:
        """No edit is offered unless the tagger doubts some token at least as much as `floor`."""
        keep = [Option(i, i + 1, (key,), (), {}) for i, key in enumerate(sentence.keys)]
        if odds and (odds.doubts.max(initial=0) < floor or not any(odds.possible)):
            return Chart(sentence, keep, odds)
        others, screen = [], Screen(self._ngrams, sentence.keys, odds)
        for source in self._sources:
            for option in source.options(sentence, screen):
                if not option.edits and option.end == option.start + 1:
                    keep[option.start] = option
                elif _is_possible(option, odds) and self._allows(sentence, option):
                    others.append(option)
        return Chart(sentence, keep + others, odds)

    def _allows(self, sentence: Sentence, option: Option) -> bool:
        for edit in option.edits:
            if not (self._may_remove(sentence, edit) and _may_write(sentence, edit)):
                return False
        source = sentence.keys[option.start : option.end]
        return self._keeps_polarity(source, option.target) and self._sounds_right(sentence, option)

    def _may_remove(self, sentence: Sentence, edit: TokenEdit) -> bool:
        if edit.start == edit.end:
            return True
        token = sentence.tokens[edit.start]
        if token.protected:
            return False
        entry = self._lexicon.entry(token.key)
        if not edit.words:
            doubled = sentence.keys[max(edit.start - 1, 0) : edit.end + 1].count(token.key) > 1
            is_name = edit.start in sentence.names
            return len(sentence) > 1 and not is_name and not (doubled and entry.doubles)
        if sets_case(sentence.keys, edit):
            return True
        # A name is respelt at most; so is a word that its writer chose to capitalise.
        if edit.start in sentence.names and self._lexicon.knows(token.key):
            return False
        # "Return a list", "Returns a list": a verb that opens a sentence has no subject.
        opening_verb = edit.start == 0 and token.key not in AUXILIARIES
        if opening_verb and (edit.words[0], AGREEMENT) in entry.inflections:
            return False
        if entry.dialects and self._lexicon.entry(edit.words[0]).dialects not in (
            (),
            entry.dialects,
        ):
            return False
        return edit.words[0] not in entry.variants

    def _keeps_polarity(self, source: Sequence[str], target: Sequence[str]) -> bool:
        """A negation is never added or dropped, except by mending a misspelt one."""
        if _is_negative(source) == _is_negative(target):
            return True
        return _is_negative(target) and any(
            key not in target and not self._lexicon.knows(key) for key in source
        )

    def _sounds_right(self, sentence: Sentence, option: Option) -> bool:
        """Whether each "a" or "an" that the option writes suits the word after it."""
        for number, (_, end, words) in enumerate(option.edits, 1):
            if words and words[0] in INDEFINITE_ARTICLES:
                rest = [sentence.as_read(i) for i in range(end, option.end + 1)]
                later = [TokenEdit(a - end, b - end, new) for a, b, new in option.edits[number:]]
                if self._lexicon.article_before(apply_token_edits(rest, later)[0]) != words[0]:
                    return False
        return True


def _is_possible(option: Option, odds: TagOdds | None) -> bool:
    return not odds or all(step > LEAST_ODDS for step, _ in odds.of(option.edits))


def _is_negative(keys: Iterable[str]) -> bool:
    return any(key in NEGATIONS or key.endswith("n't") for key in keys)


def _may_write(sentence: Sentence, edit: TokenEdit) -> bool:
    if not edit.words:
        return True
    word, (start, end, _) = edit.words[0], edit
    if start == len(sentence) or (start == end and sentence.fragment and word in ARTICLES):
        return False
    before = sentence.tokens[start - 1] if start else None
    after = sentence.tokens[end] if end < len(sentence) else None
    if word in EDITABLE_MARKS:
        follows_word = before is not None and (before.key[-1].isalnum() or before.key[-1] in ">)")
        return follows_word and after is not None and after.key not in _PUNCTUATION
    # Two tokens with nothing between them are one thing to a reader: "x's", "$5", "(a".
    glued = before is not None and before.span.end == sentence.tokens[start].span.start
    return start < end or not glued or sentence.keys[start] in _PUNCTUATION
