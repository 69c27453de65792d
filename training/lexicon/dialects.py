"""Which dialects accept a spelling, and which spellings are one word."""

import re
from collections.abc import Iterable, Iterator, Mapping

from engine import Dialect

_LISTS = {
    "american": Dialect.US,
    "variant_1": Dialect.US,
    "british": Dialect.GB,
    "british_z": Dialect.GB,
    "british_variant_1": Dialect.GB,
    "canadian": Dialect.CA,
    "canadian_variant_1": Dialect.CA,
    "australian": Dialect.AU,
    "australian_variant_1": Dialect.AU,
}
_EVERY_DIALECT = frozenset(Dialect)
_IZE = re.compile(r"(?<=...[^aeios]i)z(?=(?:e[drs]?|ers|ing|able|ations?)$)")
# From a Commonwealth spelling to the American one. The word lists confirm each use of a rule.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)our", "or"),
        (r"(?<=..[iy])s(?=[eia])", "z"),
        (r"(?<=[tbgvch])re(?!d$)", "er"),
        (r"(?<=[tbgvch])r(?=ed$|ing$)", "er"),
        (r"(?<=..)([lpst])\1(?=[eioya])", r"\1"),
        (r"(?<=[aio])l(?=s?$|ment|ful)", "ll"),
        (r"[ao]e(?=..)", "e"),
        (r"(?<=en|ti)c(?=e|ing)", "s"),
        (r"(?<=prac..)s", "c"),
        (r"(?<=og)ue", ""),
        (r"(?<=m)me(?=s?$)", ""),
        (r"que", "ck"),
        (r"ould", "old"),
        (r"ough", "ow"),
        (r"(?<=gr)ey", "ay"),
        (r"(?<=[tp])y(?=re|ja)", "i"),
        (r"(?<=...)ium", "um"),
        (r"^sc", "sk"),
        (r"^en", "in"),
        (r"(?<=..)ph", "f"),
        (r"(?<=..)e(?=ment|abl|ing)", ""),
        (r"(?<=art)e", "i"),
        (r"(?<=[lnmp])t$", "ed"),
        (r"(?<=l)t$", "led"),
    )
]


def dialects_of(group: str) -> frozenset[Dialect]:
    """For a SCOWL list's name. The rarer variants are no dialect's own."""
    name = group.partition("-")[0]
    if name in _LISTS:
        return frozenset({_LISTS[name]})
    return frozenset() if "variant" in name else _EVERY_DIALECT


def ise_spellings(words: Iterable[str]) -> Iterator[tuple[str, frozenset[Dialect]]]:
    """Any word in -ize may be written with -ise, though the lists have only the older ones."""
    for word in words:
        if (respelt := _IZE.sub("s", word)) != word:
            yield respelt, frozenset({Dialect.GB, Dialect.AU})


def _respellings(word: str) -> Iterator[str]:
    for pattern, replacement in _RULES:
        for match in pattern.finditer(word):
            yield word[: match.start()] + match.expand(replacement) + word[match.end() :]


def spelling_variants(accepted: Mapping[str, frozenset[Dialect]]) -> dict[str, set[str]]:
    """Pairs words that one or two rules relate, unless both are right everywhere."""
    variants: dict[str, set[str]] = {}
    for word, dialects in accepted.items():
        once = set(_respellings(word))
        for other in once.union(*map(_respellings, once)) - {word}:
            if accepted.get(other, dialects) != dialects:
                variants.setdefault(word, set()).add(other)
                variants.setdefault(other, set()).add(word)
    return variants
