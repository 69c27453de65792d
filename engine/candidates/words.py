"""Options that follow from a word's lexicon entry or its neighbour."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from engine.candidates.options import Option, substitution
from engine.candidates.prefilter import Prefilter
from engine.lexicon.entries import Lexicon
from engine.tagger.clues import missounded_articles
from engine.text.alignment import TokenEdit
from engine.text.sentences import Sentence
from engine.text.tokens import is_word

_INFLECTION_PRIOR = -4.5


class _LexiconSource:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon


class Inflection(_LexiconSource):
    name = "inflection"
    # In the order of the lexicon's kinds of difference.
    score_names = (
        "inflect_number",
        "inflect_agreement",
        "inflect_verb_form",
        "inflect_tense",
        "inflect_derivation",
    )

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, key in enumerate(sentence.keys):
            for form, group in groupby(self._lexicon.entry(key).inflections, itemgetter(0)):
                if form != key and prefilter.admits(i, i + 1, (form,), _INFLECTION_PRIOR):
                    # "sets" may be a plural or a verb, and then counts as half of each.
                    names = [self.score_names[kind] for _, kind in group]
                    yield substitution(i, form, dict.fromkeys(names, 1 / len(names)))


class Capitals(_LexiconSource):
    """The models are blind to case, so these options win or lose on their own scores."""

    name = "capitals"
    score_names = ("capital_name", "capital_odds", "capital_initial")

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, token in enumerate(sentence.tokens):
            if not token.text.islower():
                continue
            entry = self._lexicon.entry(token.key)
            if entry.cased:
                scores = {"capital_name": 1, "capital_odds": entry.cased_odds}
                yield substitution(i, entry.cased, scores)
            elif i == 0 and entry.everyday and sentence.finished and not sentence.fragment:
                yield substitution(i, token.key.capitalize(), {"capital_initial": 1})


class ArticleSound(_LexiconSource):
    name = "article-sound"
    score_names = ("article_sound",)

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, wanted in missounded_articles(sentence.as_read(), self._lexicon):
            yield substitution(i, wanted, {"article_sound": 1})


class Repetition:
    """Proposes to drop the second of two equal words."""

    name = "repetition"
    score_names = ("repetition",)

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        for i, key in enumerate(sentence.keys[1:], 1):
            if key == sentence.keys[i - 1] and is_word(key):
                yield Option(i - 1, i + 1, (key,), (TokenEdit(i, i + 1, ()),), {"repetition": 1})
