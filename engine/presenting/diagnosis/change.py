"""A correction in its sentence, and what a rule can conclude about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.presenting.diagnosis.forms import Forms
from engine.suggestions import Category
from engine.text.alignment import TokenEdit, apply_token_edits
from engine.text.sentences import Sentence
from engine.text.tokens import is_word


class Cause(NamedTuple):
    """A kind of error by name, with the facts that choose and fill its reason."""

    kind: str
    facts: Mapping[str, str]


# A rule gives a category if it knows no more than that, and None if the change is not its own.
Verdict = Cause | Category | None


def cause(kind: str, **facts: str | bool) -> Cause:
    """A fact is a word to quote, or a flag. One that is empty or false is not known."""
    return Cause(kind, {name: str(value) for name, value in facts.items() if value})


class Change:
    """Tokens `start:end` become `new`. `old` and `new` are keys, joined by spaces."""

    def __init__(self, sentence: Sentence, edits: Sequence[TokenEdit], forms: Forms) -> None:
        self.sentence, self.keys, self.forms = sentence, sentence.keys, forms
        self.start, self.end = edits[0].start, edits[-1].end
        local = [TokenEdit(a - self.start, b - self.start, words) for a, b, words in edits]
        self.old_words = list(self.keys[self.start : self.end])
        self.written = apply_token_edits(self.old_words, local)
        self.new_words = [word.lower() for word in self.written]
        self.old, self.new = " ".join(self.old_words), " ".join(self.new_words)
        self.before, self.after = self.key(self.start - 1), self.key(self.end)
        self.inserted = "" if self.old else self.new
        self.deleted = "" if self.new else self.old

    def key(self, position: int) -> str:
        """Empty outside the sentence."""
        return self.keys[position] if 0 <= position < len(self.keys) else ""

    def quote(self, position: int | None) -> str:
        """The word as it is written. Empty for code, marks and what is not in the sentence."""
        if position is None or not is_word(self.key(position).replace("0", "o")):
            return ""
        return self.sentence.tokens[position].text

    def previous(self, position: int | None = None) -> int:
        """Where the last word before the change, or before `position`, is that is no adverb."""
        position = (self.start if position is None else position) - 1
        while True:
            if (self.key(position - 1), self.key(position)) == ("no", "longer"):
                position -= 2
            elif self.forms.is_adverb(self.key(position)):
                position -= 1
            else:
                break
        return position

    def following(self) -> int:
        """Where the first word after the change is that is no adverb."""
        position = self.end
        while self.forms.is_adverb(self.key(position)):
            position += 1
        return position
