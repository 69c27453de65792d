"""Restores capitals and apostrophes to the lower-case words that the models write."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.text.alignment import TokenEdit, sets_case
from engine.text.sentences import Sentence
from engine.text.tokens import split_clitic


class Usage(Protocol):
    """How words are written in the middle of a sentence. Where usage is mixed, neither is sure."""

    def spelling(self, key: str) -> str:
        """With capitals only if the word surely has them."""

    def is_lower_case(self, key: str) -> bool:
        """Whether the word surely has none."""


class Word(NamedTuple):
    """A word of the output. `origin` is the token whose place it takes; None if it is inserted.

    A `respaced` mark gets the usual spaces around it, whatever its token had.
    """

    text: str
    origin: int | None
    respaced: bool = False


def edited_words(sentence: Sentence, edits: Sequence[TokenEdit], usage: Usage) -> list[Word]:
    """The sentence after `edits`, which are in order and write at most one word each."""
    tokens = sentence.tokens
    words: list[Word] = []
    done = 0
    removed = {tokens[i].key: i for edit in edits for i in range(edit.start, edit.end)}
    for start, end, new in edits:
        words += (Word(tokens[i].text, i) for i in range(done, start))
        for key in new:
            # A word and a mark are spaced differently, so one cannot take the other's place.
            alike = start < end and key[0].isalpha() == tokens[start].key[0].isalpha()
            origin = start if alike else None
            moved = removed.get(key)
            text = tokens[moved].text if moved in sentence.names else None
            if rewritten := sets_case(sentence.keys, TokenEdit(start, end, new)):
                text = _with_apostrophes(sentence, key)
            respaced = rewritten and not key[0].isalpha()
            words.append(Word(text or _spell(sentence, key, origin, usage), origin, respaced))
        done = end
    words += (Word(tokens[i].text, i) for i in range(done, len(tokens)))
    return _move_capitals(sentence, words, usage)


def tokenised_words(sentence: Sentence, words: Sequence[Word]) -> list[str]:
    """Penn Treebank tokens. What is unchanged stays split as the input had it."""
    tokens: list[str] = []
    for text, origin, _ in words:
        unchanged = origin is not None and text == sentence.tokens[origin].text
        tokens += text.split() if unchanged else split_clitic("".join(text.split()))
    return tokens


def _spell(sentence: Sentence, key: str, origin: int | None, usage: Usage) -> str:
    text = _with_apostrophes(sentence, key if key != key.lower() else usage.spelling(key))
    if sentence.shouted:
        return text.upper()
    if origin is None or _is_pronoun_i(sentence, origin):
        return text
    written = sentence.tokens[origin].text
    if written.isupper() and len(written) > 1:
        return text.upper()
    return _capitalise(text) if written[0].isupper() else text


def _with_apostrophes(sentence: Sentence, word: str) -> str:
    curly = "'" in word and any(mark in t.text for t in sentence.tokens for mark in "’“”")
    return word.replace("'", "’") if curly else word


def _is_pronoun_i(sentence: Sentence, position: int) -> bool:
    return position > 0 and sentence.keys[position].partition("'")[0] == "i"


def _capitalise(text: str) -> str:
    return text[0].upper() + text[1:] if text.islower() else text


def _move_capitals(sentence: Sentence, words: list[Word], usage: Usage) -> list[Word]:
    """Hands an opening capital on when its word is deleted or another is put before it."""
    places = {word.origin: place for place, word in enumerate(words) if word.origin is not None}
    after_previous = 0
    for i, token in enumerate(sentence.tokens):
        place = places.get(i)
        opens = token.text.istitle() or (token.text[0].isupper() and not token.protected)
        displaced = place != after_previous and after_previous < len(words)
        if displaced and opens and i not in sentence.names:
            first = words[after_previous]
            if first.origin is None or not sentence.tokens[first.origin].protected:
                words[after_previous] = first._replace(text=_capitalise(first.text))
            if place is not None and not token.protected:
                words[place] = Word(_uncapitalise(words[place].text, usage), i)
        if place is not None:
            after_previous = place + 1
    return words


def _uncapitalise(text: str, usage: Usage) -> str:
    key = text.lower().replace("’", "'")
    return text.lower() if usage.is_lower_case(key) and not text[1:].isupper() else text
