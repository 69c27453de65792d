"""What the engine reports. The values of these enumerations are stable: users store them."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.text.spans import Edit, Span


class Sensitivity(StrEnum):
    CAUTIOUS = "cautious"
    BALANCED = "balanced"
    EAGER = "eager"


class Dialect(StrEnum):
    US = "US"
    GB = "GB"
    CA = "CA"
    AU = "AU"


class Register(StrEnum):
    """Where a sentence stands. Outside `PROSE` it needs no subject, article, capital or stop."""

    PROSE = "prose"
    FRAGMENT = "fragment"
    COMMENT = "comment"


class Category(StrEnum):
    AGREEMENT = "agreement"
    ARTICLE = "article"
    CAPITALISATION = "capitalisation"
    DIALECT = "dialect"
    EXTRA_WORD = "extra-word"
    MISSING_WORD = "missing-word"
    NOUN_NUMBER = "noun-number"
    PREPOSITION = "preposition"
    PRONOUN = "pronoun"
    PUNCTUATION = "punctuation"
    REPEATED_WORD = "repeated-word"
    SPELLING = "spelling"
    VERB_FORM = "verb-form"
    WORD_CHOICE = "word-choice"
    WORD_FORM = "word-form"
    WORD_ORDER = "word-order"


@dataclass(frozen=True, slots=True)
class Passage:
    """Plain text to check. A word is left alone if it or its lower case is in `dictionary`."""

    text: str
    register: Register = Register.PROSE
    dictionary: Container[str] = ()


@dataclass(frozen=True, slots=True)
class Fix:
    """`text` is what the suggestion's span becomes; `edits` get there with the least change."""

    text: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A likely error, with its preferred fix first.

    `span` is never empty: an insertion or deletion takes in a neighbouring word. It holds every
    edit of every fix, and the spans of one text's suggestions do not overlap. `confidence`
    estimates the probability that the preferred fix is right. `evidence` says why: each name
    comes with what it added to the log odds, the weightiest first.

    `kind` is one of `error_kinds()`, and `reason` tells the writer what is wrong. Where the kind
    is unsure there is neither.
    """

    span: Span
    fixes: tuple[Fix, ...]
    category: Category
    confidence: float
    evidence: tuple[tuple[str, float], ...] = field(default=(), compare=False, repr=False)
    kind: str | None = None
    reason: str = ""

    def shifted(self, offset: int) -> "Suggestion":
        fixes = (Fix(f.text, tuple(edit.shifted(offset) for edit in f.edits)) for f in self.fixes)
        return replace(self, span=self.span.shifted(offset), fixes=tuple(fixes))


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """An entry of an n-best list: `score` is the model's weights times `features`."""

    text: str
    features: dict[str, float]
    score: float
