"""The tokeniser, shared by training and checking.

Contractions stay whole, so that no edit can leave half of one behind; the possessive 's is a token.
Models see a token's key: lower case, straight quotes, folded digits, and one word for all code.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.text.spans import Span

# Models are trained on keys. Raise this when a text would get other keys than it does today.
TOKENISER_VERSION = 1

PLACEHOLDER = "\ufffc"
CODE_KEY = "<code>"
CODE_SPAN = r"``[^`].{0,500}?``|`[^`]{1,500}`"

_CHAR = rf"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060{PLACEHOLDER}]"
_IS_CONTRACTION = r"(?i:it|he|she|that|there|here|what|who|where|how|let)['’][sS]\b"
_JOINER = r"[-‐‑./\\:@=+&]|::|->|['’](?![sS]\b)|(?<=\d),(?=\d)"
_TOKEN = re.compile(
    rf"""
      {_IS_CONTRACTION}
    | (?<={_CHAR}|[`)])['’][sS]\b
    | (?:[A-Za-z]\.){{2,8}}(?!\w)                           # e.g., U.S.
    | [a-z]{{2,12}}://[^\s<>"`]*[\w/]
    | (?<!\w):[a-z0-9_+-]{{1,40}}:(?!\w)                    # emoji shortcode
    | (?:(?<![\w.-])(?:--?|[@\#$%\\.]|[.~]{{0,2}}/))?       # flag, mention, path
      (?:{CODE_SPAN}|{_CHAR}++)
      (?:(?:{_JOINER})?(?:{CODE_SPAN}|{_CHAR}++))*+
      (?:\(\w*\)|\+\+|[\#/](?!\w))?                         # call(), file(s), C++, folder/
    | \.{{2,}} | -{{2,}} | [^\s\ufeff]
    """,
    re.VERBOSE | re.DOTALL,
)
_PLAIN_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]")
_CODE = re.compile(rf"[`_\\@=({PLACEHOLDER}]|:[a-z:/]|\w\w\.[a-z]|/.*/|^[-#%./~]+[a-z]|/$|->")
_DIGIT = re.compile(r"\d")
_STRAIGHT = str.maketrans("‘’“”‐‑", "''\"\"--")
_CLITIC = re.compile(r"(?i)(?:n['’]t|['’](?:s|re|ve|ll|d|m))$")
EDITABLE_MARKS = frozenset({",", ";", "'s", "'"})
_LONGEST_WORD = 40


class Token(NamedTuple):
    """A protected token is context only: no option rewrites it."""

    text: str
    span: Span
    key: str
    protected: bool


@lru_cache(maxsize=1 << 16)
def key_of(text: str) -> str:
    if text in ("``", "''"):
        return '"'
    key = text.lower().translate(_STRAIGHT)
    if len(key) > _LONGEST_WORD or key == PLACEHOLDER or (len(key) > 1 and _CODE.search(key)):
        return CODE_KEY
    if not key.isprintable():
        return CODE_KEY
    # A lone 1 is the only number that takes a singular.
    return key if key == "1" else _DIGIT.sub("0", key)


@lru_cache(maxsize=1 << 16)
def cased_key(text: str) -> str:
    """A token as the tagger reads it: like its key, but with its capitals and digits."""
    key = key_of(text)
    return key if key in (CODE_KEY, '"') else "".join(text.translate(_STRAIGHT).split())


@lru_cache(maxsize=1 << 16)
def is_word(key: str) -> bool:
    return _PLAIN_WORD.fullmatch(key) is not None


def is_editable(key: str) -> bool:
    """Whether an edit may remove or write this key. Quotes and brackets come in pairs, so no."""
    return key in EDITABLE_MARKS or is_word(key)


@lru_cache(maxsize=1 << 16)
def _classify(text: str) -> tuple[str, bool]:
    key = key_of(text)
    # A lone apostrophe may be written after a plural, but one that is there may be a quote.
    return key, not is_editable(key) or key == "'" or _INNER_CAPITAL.search(text) is not None


def tokenise(text: str) -> list[Token]:
    return [Token(m[0], Span(*m.span()), *_classify(m[0])) for m in _TOKEN.finditer(text)]


def split_tokens(text: str) -> list[Span]:
    """Where the words and marks are. A path, an address or a piece of code is one token."""
    return [Span(*match.span()) for match in _TOKEN.finditer(text)]


def token_texts(text: str) -> list[str]:
    """The texts of `tokenise(text)`, several times faster."""
    return _TOKEN.findall(text)


def pretokenised(line: str) -> list[Token]:
    """Tokens of a line in Penn Treebank style. "do n't" becomes one token that holds a space."""
    spans: list[Span] = []
    for match in re.finditer(r"[^\s\ufeff]+", line):
        if spans and _CLITIC.fullmatch(match[0]):
            host = spans[-1].of(line)
            if host.isalpha() and len(token_texts(host + match[0])) == 1:
                spans[-1] = Span(spans[-1].start, match.end())
                continue
        spans.append(Span(*match.span()))
    return [Token(s.of(line), s, *_classify("".join(s.of(line).split()))) for s in spans]


def split_clitic(word: str) -> list[str]:
    """A word as the Penn Treebank splits it."""
    clitic = _CLITIC.search(word)
    return [word[: clitic.start()], clitic[0]] if clitic and clitic.start() else [word]
