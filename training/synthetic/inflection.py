"""The forms of words, named by their Penn Treebank tags."""

import re
from collections.abc import Mapping
from functools import cache

from lemminflect import getAllInflections, getAllLemmas

_VOWEL_CONSONANT = re.compile(r"^(?:be|for|up|re)?[^aeiou]*[aeiou][bdgmnpt]$")


@cache
def forms_of(lemma: str) -> Mapping[str, tuple[str, ...]]:
    """Each tag's spellings, the usual one first."""
    forms = dict(getAllInflections(lemma))
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms


@cache
def readings(key: str) -> Mapping[str, str]:
    """The tags that `key` can have, each with its lemma."""
    lemmas = sorted({lemma for group in getAllLemmas(key).values() for lemma in group})
    return {
        tag: lemma
        for lemma in lemmas
        for tag, forms in forms_of(lemma).items()
        if key in forms and not (tag == "NNS" and key == lemma)
    }


def inflected(lemma: str, tag: str) -> str | None:
    return next(iter(forms_of(lemma).get(tag, ())), None)


def with_ending(lemma: str, ending: str) -> str:
    """By the regular rules of spelling, whether or not the word follows them: "teached"."""
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return lemma.removesuffix("e") + lemma[-1] * bool(_VOWEL_CONSONANT.match(lemma)) + ending
