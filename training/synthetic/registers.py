"""Correct text as an editor meets it: prose, headings, list items, comments, half-typed text."""

from random import Random

from engine import Register
from engine.text.alignment import TokenEdit
from engine.text.tokens import CODE_KEY, is_word
from engine.text.word_classes import ARTICLES, PREPOSITIONS
from training.synthetic.clauses import opens_clause
from training.synthetic.notation import slot
from training.synthetic.opportunities import Sentence

_PROSE_SHARE = 0.7
_LONGEST_HEADING = 8
_LONGEST_SUBJECT = 3
_LONGEST_JOINED = 14
_OMISSIBLE = slot("ART/SUBJ/IS")
_NOT_IN_A_SIMPLE_SENTENCE = slot('SUBORDINATOR/,/;/:/"/but/so/!')
_LINKERS = ("however",) * 5 + ("therefore", "moreover", "otherwise", "nevertheless", "instead")


def restyled(sentence: Sentence, draw: Random) -> tuple[Sentence, Register]:
    """Mostly the sentence as it is, as prose."""
    roll = draw.random()
    if roll < 0.04:
        sentence = _with_code(sentence, draw)
    elif roll < 0.06:
        sentence = _with_capitals(sentence, draw)
    roll = draw.random()
    if draw.random() < _PROSE_SHARE:
        if roll < 0.015:
            return _part(sentence, range(draw.randint(1, len(sentence.words)))), Register.PROSE
        return _without_stop(sentence) if roll < 0.05 else sentence, Register.PROSE
    register = draw.choice((Register.FRAGMENT, Register.COMMENT))
    if roll < 0.25:
        return sentence, register
    if roll < 0.4:
        return _without_stop(sentence), register
    if roll < 0.65 and register is Register.FRAGMENT and (heading := _heading(sentence, draw)):
        return heading, register
    return _telegraphic(sentence, draw), register


def is_telegraphic(error: TokenEdit, sentence: Sentence) -> bool:
    """Whether the change is no error in a fragment or a comment."""
    start, end, wrong = error
    right = sentence.keys[start:end]
    if start == 0 and wrong == right:
        return True
    return bool(right) and [key for key in right if key not in _OMISSIBLE] == list(wrong)


def joined(first: Sentence, second: Sentence, draw: Random) -> list[str] | None:
    """Two short sentences with a semicolon between them, for a comma splice to replace."""
    for sentence in first, second:
        simple = _NOT_IN_A_SIMPLE_SENTENCE.isdisjoint(sentence.keys)
        if not (simple and 3 < len(sentence.keys) <= _LONGEST_JOINED):
            return None
    request = second.keys[0] in ("please", "could", "can", "would")
    if first.keys[-1] != "." or not opens_clause(first, 0):
        return None
    if not request and (second.keys[-1] != "." or not opens_clause(second, 0)):
        return None
    linker = [draw.choice(_LINKERS), ","] if not request and draw.random() < 0.25 else []
    return [*first.words[:-1], ";", *linker, *_lower_case_start(second).words]


def _part(sentence: Sentence, positions: range | list[int]) -> Sentence:
    words, keys, tags = ([column[i] for i in positions] for column in sentence)
    return Sentence(words, tuple(keys), tags) if words else sentence


def _without_stop(sentence: Sentence) -> Sentence:
    return _part(sentence, range(len(sentence.keys) - (sentence.keys[-1] == ".")))


def _with_word(sentence: Sentence, i: int, word: str) -> Sentence:
    return sentence._replace(words=[*sentence.words[:i], word, *sentence.words[i + 1 :]])


def _lower_case_start(sentence: Sentence) -> Sentence:
    word, key, tag = (column[0] for column in sentence)
    plain = word == key.capitalize() and tag != "NAME" and key.partition("'")[0] != "i"
    return _with_word(sentence, 0, key) if plain else sentence


def _capitalised(word: str) -> str:
    return word.capitalize() if word.islower() and is_word(word) else word


def _telegraphic(sentence: Sentence, draw: Random) -> Sentence:
    """As in "returns number of rows"."""
    _, keys, tags = sentence
    verb = next((i for i, tag in enumerate(tags[: _LONGEST_SUBJECT + 1]) if tag[:1] == "V"), 0)
    drops_subject = keys[0] in ("it", "this", "the", "i", "we") and tags[verb] in ("VBZ", "VBD")
    start, share = verb if drops_subject else 0, draw.choice((0, 0.6, 1, 1))
    kept = [
        i
        for i in range(start, len(keys))
        if keys[i] not in ARTICLES
        or not slot("KEEPS_ARTICLE").isdisjoint(keys[i + 1 : i + 2])
        or (i > 0 and sentence.words[i] != keys[i])
        or draw.random() >= share
    ]
    short = _part(sentence, kept)
    short = _without_stop(short) if draw.random() < 0.8 else short
    if draw.random() < 0.5:
        return _lower_case_start(short)
    return _with_word(short, 0, _capitalised(short.words[0]))


def _heading(sentence: Sentence, draw: Random) -> Sentence | None:
    """The phrase that ends the sentence, without its article."""
    keys, end = sentence.keys, len(sentence.keys) - 1
    starts = [
        i
        for i in range(max(1, end - _LONGEST_HEADING), end)
        if keys[i - 1] in ARTICLES or (keys[i - 1] in PREPOSITIONS and sentence.tags[i] == "VBG")
        if all(key == CODE_KEY or is_word(key) for key in keys[i:end])
        if slot("PREDICATE").isdisjoint((*keys[i:end], *sentence.tags[i:end]))
    ]
    if not starts:
        return None
    phrase = _part(sentence, range(draw.choice(starts), end))
    style = draw.choice(("sentence", "sentence", "title", "lower"))
    words = [
        _capitalised(word)
        if style != "lower" and (i == 0 or (style == "title" and len(word) > 3))
        else word
        for i, word in enumerate(phrase.words)
    ]
    return phrase._replace(words=words)


def _with_code(sentence: Sentence, draw: Random) -> Sentence:
    _, keys, tags = sentence
    nouns = [i for i, tag in enumerate(tags) if tag in ("NN", "NAME")]
    if not nouns:
        return sentence
    i = draw.choice(nouns)
    words = _with_word(sentence, i, CODE_KEY).words
    return Sentence(
        words, (*keys[:i], CODE_KEY, *keys[i + 1 :]), [*tags[:i], "CODE", *tags[i + 1 :]]
    )


def _with_capitals(sentence: Sentence, draw: Random) -> Sentence:
    """Stresses a word by writing it in capitals."""
    words = [i for i, key in enumerate(sentence.keys) if len(key) > 2 and is_word(key)]
    if not words:
        return sentence
    (i,) = draw.choices(words, [len(sentence.keys[i]) for i in words])
    return _with_word(sentence, i, sentence.words[i].upper())
