"""What the judge knows about a correction.

Evidence is numbers by name. A fact, such as "register=comment", has the number 1 where it holds and
is absent elsewhere. Bundles store weights under these names, so a name keeps its meaning for good.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.candidates.options import Chart
from engine.candidates.spacing import is_respacing, misspaced_marks
from engine.features.ngram import NgramModel
from engine.judge.edit_types import categorise
from engine.lexicon.entries import AGREEMENT, Lexicon
from engine.search.corrections import Correction
from engine.tagger.clues import missounded_articles
from engine.tagger.model import TagOdds
from engine.text.alignment import TokenEdit, apply_token_edits
from engine.text.sentences import SENTENCE_ENDS, Sentence
from engine.text.tokens import CODE_KEY
from engine.text.word_classes import ARTICLES, AUXILIARIES, INDEFINITE_ARTICLES

Evidence = dict[str, float]

# Log odds and scores flatten, since a huge value often means an unusual text.
_SURE_ODDS = 6.0
_NEAR = 3
_ENDS_A_PHRASE = SENTENCE_ENDS | frozenset(",;)")
_NGRAM_CONTEXT = 4
# Their weights can differ by the type of edit.
_BY_TYPE = ("margin", "tagger odds", "tagger chance", "errors elsewhere", "plain words", "fluency")


def evidence_for(
    correction: Correction, chart: Chart, lexicon: Lexicon, ngrams: NgramModel
) -> Evidence:
    sentence, edits = chart.sentence, correction.edits
    if is_respacing(sentence, edits[0]):
        return _spacing(sentence, edits[0].start)
    found = {
        "margin": math.log1p(max(correction.margin, 0.0)),
        "plain words": _plain_share(sentence, lexicon),
        "fluency": _squashed(_ngram_gain(sentence, edits, ngrams)),
        "length": math.log(len(sentence)),
        "more edits": math.log(len(edits)),
        "rival fixes": len(correction.alternatives),
    }
    found |= {f"source {name}": _squashed(value) for name, value in correction.scores.items()}
    if chart.odds:
        found |= _from_tagger(chart.odds, edits)
    edit_type = f"type={categorise(sentence, edits, lexicon)}"
    found |= {f"{edit_type}: {name}": found[name] for name in _BY_TYPE if name in found}
    facts = [*_circumstances(sentence, edits, lexicon)]
    facts += [edit_type, *(f"{edit_type}: {fact}" for fact in facts), *_wording(chart, edits)]
    return found | dict.fromkeys(facts, 1.0)


def is_specific(name: str) -> bool:
    """Whether the evidence concerns certain words, or only one type of edit."""
    return name.startswith(("edit=", "tag=")) or any(
        x in name for x in (": ", " after ", " before ")
    )


def _squashed(value: float) -> float:
    return math.copysign(math.log1p(abs(value)), value)


def _logit(chance: float) -> float:
    least = math.exp(-_SURE_ODDS)
    return math.log((min(chance, 1) + least) / (1 - min(chance, 1) + least))


def _from_tagger(odds: TagOdds, edits: Sequence[TokenEdit]) -> Evidence:
    start, end = edits[0].start, max(edits[-1].end, edits[-1].start + 1)
    steps, vague = zip(*odds.of(edits), strict=True)
    chances = odds.chances(edits)
    near = odds.doubts[max(start - _NEAR, 0) : end + _NEAR].sum() - odds.doubts[start:end].sum()
    return {
        "tagger odds": min(_SURE_ODDS, *steps),
        "tagger chance": _logit(min(chances)),
        "tagger chance, surest part": _logit(max(chances)),
        "tagger chance, if high": max(_logit(min(chances)) - 1, 0),
        "tagger doubt": _logit(odds.doubts[start:end].max()),
        "no tag fits": float(any(vague)),
        "errors nearby": math.log1p(max(near, 0)),
        "errors elsewhere": odds.log_rate_elsewhere(edits),
    }


def _plain_share(sentence: Sentence, lexicon: Lexicon) -> float:
    """The share of tokens that are not code, numbers, symbols, names or uncommon words."""
    plain = sum(
        key in SENTENCE_ENDS if protected else not key[0].isalpha() or lexicon.entry(key).everyday
        for _, _, key, protected in sentence.tokens
    )
    return plain / len(sentence)


def _ngram_gain(sentence: Sentence, edits: Sequence[TokenEdit], ngrams: NgramModel) -> float:
    first, keys = (
        max(edits[0].start - _NGRAM_CONTEXT, 0),
        sentence.keys[: edits[-1].end + _NGRAM_CONTEXT],
    )
    edited = [word.lower() for word in apply_token_edits(keys, edits)]
    before, after = (ngrams.extend(ngrams.start, words[first:])[0] for words in (keys, edited))
    return after - before


def _circumstances(
    sentence: Sentence, edits: Sequence[TokenEdit], lexicon: Lexicon
) -> Iterator[str]:
    (start, end, words), keys = edits[0], sentence.keys
    old, new = keys[start] if start < end else "", words[0] if words else ""
    entry, around = lexicon.entry(old), keys[max(start - 1, 0) : edits[-1].end + 1]
    yield f"register={sentence.register}"
    yield "insertion" if not old else "substitution" if new else "deletion"
    facts = {
        "unfinished": not sentence.finished,
        "first word": start == 0,
        "last word": edits[-1].end >= len(keys) - sentence.finished,
        "beside code": CODE_KEY in around,
        "beside a name": not sentence.names.isdisjoint((start - 1, edits[-1].end)),
        "beside an unknown word": any(
            k.isalpha() and k != old and not lexicon.knows(k) for k in around
        ),
        "capitalised": bool(old) and start in sentence.names,
        "unknown word": old[:1].isalpha() and not lexicon.knows(old),
        "short word": 0 < len(old) <= _NGRAM_CONTEXT,
        "uncommon word": entry.known and not entry.everyday,
        "uncommon fix": new[:1].isalpha() and not lexicon.entry(new.lower()).everyday,
        "listed misspelling": bool(new) and entry.correction.startswith(new),
        "wrong a or an": (start, new) in missounded_articles(sentence.as_read(), lexicon),
        "a or an by spelling": new in INDEFINITE_ARTICLES
        and not lexicon.article_before([*sentence.as_read(), ""][end]),
        # "Its tail is like a cat's."
        "possessive alone": any(
            key == "'s" and following in _ENDS_A_PHRASE
            for key, following in pairwise(keys[start : edits[-1].end + 1])
        ),
        "often doubled": entry.doubles and not new and around.count(old) > 1,
        "article in a fragment": sentence.fragment and not old and new in ARTICLES,
        # "Return a list", "Returns a list": a verb that opens a sentence has no subject.
        "opening verb": not start
        and old not in AUXILIARIES
        and (new, AGREEMENT) in entry.inflections,
    }
    yield from (name for name, holds in facts.items() if holds)


def _wording(chart: Chart, edits: Sequence[TokenEdit]) -> Iterator[str]:
    """The words themselves. Only those that training saw often get a weight."""
    keys, start, end = chart.sentence.keys, edits[0].start, edits[-1].end
    old = " ".join(key for edit in edits for key in keys[edit.start : edit.end])
    change = f"{old}>{' '.join(word for edit in edits for word in edit.words)}"
    yield f"edit={change}"
    if chart.odds:
        change = " ".join(chart.odds.names(edits))
        yield f"tag={change}"
    yield f"{change} after {keys[start - 1] if start else '^'}"
    yield f"{change} before {keys[end] if end < len(keys) else '$'}"


def _spacing(sentence: Sentence, position: int) -> Evidence:
    """The decoder and the tagger see no spaces, so they have nothing to say."""
    keys = ("^", *sentence.keys, "$")
    before, mark, after = keys[position : position + 3]
    glued = (
        position > 0
        and sentence.tokens[position - 1].span.end == sentence.tokens[position].span.start
    )
    way = "space missing" if glued and mark != "(" else "space too many"
    neighbours = (
        f"{side} {'a word' if key[0].isalpha() else key}"
        for side, key in (("after", before), ("before", after))
    )
    facts = [way, *(f"{way} {each}" for each in (f"at {mark}", *neighbours))]
    others = sum(1 for _ in misspaced_marks(sentence)) - 1
    return dict.fromkeys(facts, 1.0) | {"other misspaced marks": math.log1p(others)}
