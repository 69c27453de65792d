"""The edits that no evidence can justify, because they would change what the writer meant.

Whatever is only usually wrong belongs in `evidence.py`.
"""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import OSA

from engine.lexicon.entries import Lexicon
from engine.text.alignment import TokenEdit, sets_case
from engine.text.sentences import Sentence
from engine.text.word_classes import NEGATIONS, NEGATIONS_WITHOUT_APOSTROPHE, NUMBER_WORDS

_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "non", "non-", "dis")
_SHORTEST_NEGATED = 4
_MOST_TYPOS_IN_A_NAME = 2


def is_vetoed(sentence: Sentence, edits: Sequence[TokenEdit], lexicon: Lexicon) -> bool:
    """For edits that are made together."""
    old = [key for edit in edits for key in sentence.keys[edit.start : edit.end]]
    new = [word.lower() for edit in edits for word in edit.words]
    if any(token.protected for e in edits for token in sentence.tokens[e.start : e.end]):
        return True
    return (
        _changes_polarity(old, new, lexicon)
        or _changes_number(old, new)
        or _cuts_ending(old, new, lexicon)
        or any(_changes_name(sentence, edit, new, lexicon) for edit in edits)
        or any(_changes_dialect(a, b, lexicon) for a in old for b in new if a != b)
    )


def _is_negative(keys: Iterable[str], lexicon: Lexicon) -> bool:
    """Also as "isnt", "cant" and "dosent" are."""
    meant = (word for key in keys for word in (key, *lexicon.entry(key).correction.split()))
    return any(
        word in NEGATIONS or word.endswith("n't") or word in NEGATIONS_WITHOUT_APOSTROPHE
        for word in meant
    )


def _changes_polarity(old: Sequence[str], new: Sequence[str], lexicon: Lexicon) -> bool:
    """A negation is never added or dropped, except by mending a misspelt one."""
    same_letters, misspelt = "".join(old) == "".join(new), not all(map(lexicon.knows, old))
    # "infront" is two words run together, and not the opposite of "front".
    split = same_letters and misspelt and len(new) > len(old) and new[0] == "in"
    if not split and any(_negates(a, b) or _negates(b, a) for a in old for b in new):
        return True
    was, becomes = _is_negative(old, lexicon), _is_negative(new, lexicon)
    respelt = same_letters or misspelt
    return was != becomes and not (becomes and respelt)


def _negates(word: str, other: str) -> bool:
    return (
        len(other) >= _SHORTEST_NEGATED
        and word.endswith(other)
        and word.removesuffix(other) in _NEGATIVE_PREFIXES
    )


def _cuts_ending(old: Sequence[str], new: Sequence[str], lexicon: Lexicon) -> bool:
    """A word that lacks its apostrophe, like "weve", is never mended by losing what follows it."""
    lacking = any("'" in lexicon.entry(key).correction and key not in new for key in old)
    return lacking and "'" not in "".join(new) and "".join(old) != "".join(new)


def _changes_number(old: Sequence[str], new: Sequence[str]) -> bool:
    """Digits are protected. "one" is also a pronoun, and "to" may be meant as "two"."""
    were, are = (
        {part.removesuffix("s") for key in side for part in key.split("-")} & NUMBER_WORDS
        for side in (old, new)
    )
    dropped, added = were - are, are - were
    return bool(dropped - {"one"} or (added and (dropped or not old)))


def _changes_name(
    sentence: Sentence, edit: TokenEdit, new: Sequence[str], lexicon: Lexicon
) -> bool:
    """A name may be moved or get other capitals or an apostrophe. An unknown one may be respelt."""
    if edit.start == edit.end or sets_case(sentence.keys, edit):
        return False
    text, _, key, _ = sentence.tokens[edit.start]
    if edit.start not in sentence.names and not key != text == lexicon.spelling(key):
        return False
    letters = "".join(new)
    if key.partition("'")[0] == "i" or key in new or letters != key == letters.replace("'", ""):
        return False
    return lexicon.knows(key) or OSA.distance(key, letters) > _MOST_TYPOS_IN_A_NAME


def _changes_dialect(old: str, new: str, lexicon: Lexicon) -> bool:
    entry = lexicon.entry(old)
    foreign = entry.dialects and lexicon.entry(new).dialects not in ((), entry.dialects)
    return bool(foreign) or new in entry.variants
