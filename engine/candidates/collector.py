"""Gathers the sources' options, less those that are vetoed or cannot be written."""

from collections.abc import Sequence

from engine.candidates.options import Chart, Option, Source
from engine.candidates.prefilter import Prefilter
from engine.features.ngram import NgramModel
from engine.judge.vetoes import is_vetoed
from engine.lexicon.entries import Lexicon
from engine.lexicon.sounds import article_by_spelling
from engine.tagger.model import LEAST_ODDS, TagOdds
from engine.text.alignment import TokenEdit, apply_token_edits
from engine.text.sentences import Sentence
from engine.text.tokens import EDITABLE_MARKS
from engine.text.word_classes import INDEFINITE_ARTICLES

_PUNCTUATION = frozenset(".,;:!?")


class OptionCollector:
    def __init__(self, sources: Sequence[Source], lexicon: Lexicon, ngrams: NgramModel) -> None:
        self._sources, self._lexicon, self._ngrams = sources, lexicon, ngrams

    def chart(self, sentence: Sentence, odds: TagOdds | None = None, floor: float = 0.0) -> Chart:
        """No edit is offered unless the tagger doubts some token at least as much as `floor`."""
        keep = [Option(i, i + 1, (key,), (), {}) for i, key in enumerate(sentence.keys)]
        if odds and (odds.doubts.max(initial=0) < floor or not any(odds.possible)):
            return Chart(sentence, keep, odds)
        others, prefilter = [], Prefilter(self._ngrams, sentence.keys, odds)
        for source in self._sources:
            for option in source.options(sentence, prefilter):
                if not option.edits and option.end == option.start + 1:
                    keep[option.start] = option
                elif _is_possible(option, odds) and self._allows(sentence, option):
                    others.append(option)
        return Chart(sentence, keep + others, odds)

    def _allows(self, sentence: Sentence, option: Option) -> bool:
        return (
            all(_is_well_formed(sentence, edit) for edit in option.edits)
            and self._sounds_right(sentence, option)
            and not is_vetoed(sentence, option.edits, self._lexicon)
        )

    def _sounds_right(self, sentence: Sentence, option: Option) -> bool:
        """Whether each "a" or "an" that the option writes suits the word after it."""
        for number, (_, end, words) in enumerate(option.edits, 1):
            if words and words[0] in INDEFINITE_ARTICLES:
                rest = [*sentence.as_read(), ""][end : option.end + 1]
                later = [TokenEdit(a - end, b - end, new) for a, b, new in option.edits[number:]]
                following = apply_token_edits(rest, later)[0]
                known = self._lexicon.article_before(following)
                if (known or article_by_spelling(following)) != words[0]:
                    return False
        return True


def _is_possible(option: Option, odds: TagOdds | None) -> bool:
    return not odds or all(step > LEAST_ODDS for step, _ in odds.of(option.edits))


def _is_well_formed(sentence: Sentence, edit: TokenEdit) -> bool:
    """Whether the edit has a place among the sentence's words and marks."""
    if not edit.words:
        return len(sentence) > 1
    word, (start, end, _) = edit.words[0], edit
    if start == len(sentence):
        return False
    before = sentence.tokens[start - 1] if start else None
    after = sentence.tokens[end] if end < len(sentence) else None
    if word == "'":
        return (
            start == end
            and before is not None
            and before.text.isalpha()
            and before.key[-1] == "s"
            and sentence.keys[start][0].isalnum()
        )
    if word in EDITABLE_MARKS:
        follows_word = before is not None and (before.key[-1].isalnum() or before.key[-1] in ">)%")
        return follows_word and after is not None and after.key not in _PUNCTUATION
    # Two tokens with nothing between them are one thing to a reader: "x's", "$5", "(a".
    glued = before is not None and before.span.end == sentence.tokens[start].span.start
    return start < end or not glued or sentence.keys[start] in _PUNCTUATION
