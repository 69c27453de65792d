"""Takes an unknown word apart: into two words, at a lost apostrophe, or into stem and affix."""

import heapq

from engine.lexicon.entries import Lexicon
from engine.text.tokens import token_texts

_PREFIXES = ("auto", "de", "mini", "multi", "non", "pre", "re", "sub", "un", "up")
_DERIVING = ("able", "er", "ers", "ity", "less", "ness", "or", "ors")
_INFLECTING = ("ed", "ing", "s")
_CLITICS = ("t", "s", "re", "ve", "ll", "d", "m")
# Nearly any two letters abbreviate something.
_SHORTEST_TERM = 3
_MOST_SPLITS = 3


def splits(word: str, lexicon: Lexicon) -> list[str]:
    """Two words with a space between them, the commonest first. One may be a technical term."""
    found = {}
    for cut in range(1, len(word) - 1):
        parts = word[:cut], word[cut:]
        terms = [part for part in parts if not lexicon.entry(part).everyday]
        if terms and min(map(len, terms)) < _SHORTEST_TERM + len(terms) - 1:
            continue
        if all(lexicon.entry(term).known for term in terms):
            uses = [lexicon.proposed_log_uses(part) for part in parts]
            if None not in uses:
                found[" ".join(parts)] = min(each or 0.0 for each in uses)
    return heapq.nlargest(_MOST_SPLITS, found, key=found.__getitem__)


def with_apostrophe(word: str, lexicon: Lexicon) -> list[str]:
    """The contractions that have these letters and, for an unknown word, the possessive."""
    bare = word.replace("'", "")
    spellings = (f"{bare[: -len(end)]}'{end}" for end in _CLITICS if bare.endswith(end))
    found = []
    for spelling in spellings:
        if (tokens := as_tokens(spelling)) == spelling:
            possible = spelling != word and lexicon.entry(spelling).known
        else:
            may_own = len(bare) > _SHORTEST_TERM and not bare.endswith("ss")
            possible = may_own and not lexicon.knows(word) and lexicon.knows(spelling)
        if possible:
            found.append(tokens)
    return found


def as_tokens(word: str) -> str:
    """With a space before a possessive ending."""
    return " ".join(token_texts(word.replace(" '", "'")))


def is_coinage(word: str, lexicon: Lexicon) -> bool:
    """Whether the word is regularly formed from a known one, as jargon is."""

    def stems(suffixes: tuple[str, ...]) -> list[str]:
        cut = [word.removesuffix(suffix) for suffix in suffixes if word.endswith(suffix)]
        return [stem + silent for stem in cut if len(stem) > 2 for silent in ("", "e")]

    derived = stems(_DERIVING) + [word[len(p) :] for p in _PREFIXES if word.startswith(p)]
    if any(len(stem) > 3 and lexicon.entry(stem).known for stem in derived):
        return True
    # A word whose forms the lexicon lists has no others: "writed" is a mistake.
    inflected = map(lexicon.entry, stems(_INFLECTING))
    return any(entry.known and not entry.inflections for entry in inflected)
