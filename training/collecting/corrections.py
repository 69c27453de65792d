"""Tells a correction of language from a change of content."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from lemminflect import getAllLemmas
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from engine.text.alignment import DELETE, INSERT, KEEP, align, steps_of
from engine.text.tokens import is_word, key_of, token_texts
from engine.text.word_classes import ARTICLES, AUXILIARIES, NEGATIONS, PREPOSITIONS, PRONOUNS
from training.collecting.sentences import shipped_lexicon

# These are function words, but to change one is to change what the sentence says.
_MEANINGFUL = frozenset(
    """shall should can could may might must above below before after under over without
    inside outside until""".split()  # noqa: SIM905
)
_MARKS = frozenset(",;:.?!'-") | {"'s"}
_CONNECTIVES = frozenset({"and", "than", "then", "there", "so", "it's", "you're", "they're"})
_FUNCTION_WORDS = (ARTICLES | PREPOSITIONS | PRONOUNS | AUXILIARIES | _CONNECTIVES) - _MEANINGFUL
_NEGATIVE_PREFIX = re.compile(r"un|in|im|de|dis|non-?|a")
_NEGATED = re.compile(r"(?:do|does|did|is|are|was|ca|wo|has|have|[csw]h?ould)nt|.*n't")
_IDENTIFIER = re.compile(r"[a-z]{2,}[A-Z]")
_SAYS_FIX = re.compile(
    r"(?i)\b(?:typo|gramm|spelling|misspel|punctuat|proof-?read|copy-?edit|english\b)"
)
_LEAST_SIMILARITY = 60
_MOST_EDITS = 4
_WIDEST_EDIT = 3
# Past this many comparisons a file was rewritten, not corrected.
_MOST_COMPARISONS = 1_000_000


def says_fix(subject: str) -> bool:
    """Whether a commit's subject says that it corrects language."""
    return _SAYS_FIX.search(subject) is not None


def corrections(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs the sentences of two versions of a file. Each must be the other's closest."""
    old, new = dict.fromkeys(before), dict.fromkeys(after)
    removed, added = [s for s in old if s not in new], [s for s in new if s not in old]
    if len(removed) * len(added) > _MOST_COMPARISONS:
        return
    for source in removed:
        target = _closest(source, added)
        if target and _closest(target, removed) == source and is_correction(source, target):
            yield source, target


def _closest(sentence: str, others: Sequence[str]) -> str | None:
    found = process.extractOne(sentence, others, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY)
    return found[0] if found else None


def is_correction(source: str, target: str) -> bool:
    """Whether there are a few edits, all of which touch only the form of the sentence."""
    old, new = _comparable(source), _comparable(target)
    if old == new:
        # Only capitals, spaces or the final mark differ. In a heading or a list, that is style.
        finished = source.endswith((".", "?", "!")) and source[-1] == target[-1]
        return finished and token_texts(source) != token_texts(target)
    if _negations(old) != _negations(new):
        return False
    edits = list(_edits(old, new))
    if len(edits) <= 2 and sorted(old) == sorted(new) and _is_swap(old, new):
        return True
    return len(edits) <= _MOST_EDITS and all(_is_formal(*edit) for edit in edits)


def _comparable(sentence: str) -> list[str]:
    """Words in lower case. Code and numbers stay as written, so that a change to one shows."""
    texts = token_texts(sentence.rstrip(".:;, "))
    return [
        key_of(text) if is_word(key_of(text)) and not _IDENTIFIER.match(text) else text
        for text in texts
    ]


def _negations(words: Sequence[str]) -> int:
    return sum(word in NEGATIONS or bool(_NEGATED.fullmatch(word)) for word in words)


def _is_swap(old: Sequence[str], new: Sequence[str]) -> bool:
    moved = [i for i, (one, other) in enumerate(zip(old, new, strict=True)) if one != other]
    return moved[-1] - moved[0] == 1 and all(is_word(old[i]) for i in moved)


def _edits(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The words that each run of changes removes and adds, less a doubled word's removal."""
    for kept, run in groupby(steps_of(align(old, new)), lambda step: step[0] == KEEP):
        steps = list(run)
        removed = [old[i] for step, i, _ in steps if step != INSERT]
        added = [new[j] for step, _, j in steps if step != DELETE]
        start = steps[0][1]
        doubled = not added and old[max(start - 1, 0) : start + 2].count(removed[0]) > 1
        if not kept and not (doubled and len(removed) == 1 and is_word(removed[0])):
            yield removed, added


def _is_formal(removed: Sequence[str], added: Sequence[str]) -> bool:
    if max(len(removed), len(added)) > _WIDEST_EDIT:
        return False
    if not all(is_word(word) or word in _MARKS for word in (*removed, *added)):
        return False
    if _letters(removed) == _letters(added):
        return True
    rest = [
        *(wrong for wrong in removed if not any(_is_respelt(wrong, right) for right in added)),
        *(right for right in added if not any(_is_respelt(wrong, right) for wrong in removed)),
    ]
    return all(word in _FUNCTION_WORDS or word in _MARKS for word in rest)


def _letters(words: Sequence[str]) -> str:
    return "".join(filter(str.isalpha, "".join(words)))


@lru_cache(maxsize=1 << 16)
def _lemmas(word: str) -> frozenset[str]:
    verb = re.sub("n'?t$", "", word) if _NEGATED.fullmatch(word) else word
    return frozenset({word}.union(*getAllLemmas(verb).values()))


def _is_respelt(wrong: str, right: str) -> bool:
    """Whether `right` is another form of `wrong`, or the word that it was meant to be."""
    knows = shipped_lexicon()
    distance = OSA.distance(wrong, right)
    if not (is_word(wrong) and is_word(right)):
        return False
    if not (knows(wrong) or _NEGATED.fullmatch(wrong)):
        # Jargon is unknown on both sides, and a larger change to it is a new name.
        return distance <= (max(2, len(right) // 3) if knows(right) else 1)
    if not all(map(knows, right.split("-"))) and right != f"{wrong}s":
        return False
    shorter, longer = sorted((wrong, right), key=len)
    if wrong in _MEANINGFUL or _NEGATIVE_PREFIX.fullmatch(longer.removesuffix(shorter)):
        return False
    same_stem = len(shorter) > 4 and longer.startswith(shorter[:-1]) and distance <= 4
    similar = distance == 1 and len(longer) > 1
    return similar or same_stem or not _lemmas(wrong).isdisjoint(_lemmas(right))
