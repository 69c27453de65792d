"""Irregular forms, and the misspellings that come of making them regular."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lemminflect import getAllInflections

# LemmInflect's tables put forms like "quitted" and "waked" first, so the verbs are listed here.
_VERBS = Path(__file__).with_name("irregular_verbs.txt")
_PREFIXES = (
    *("be", "for", "fore", "inter", "mis", "off", "out", "over", "par"),
    *("pre", "re", "type", "un", "under", "up", "with"),
)
_DOUBLING = re.compile(r"(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$")


class VerbForms(NamedTuple):
    base: str
    past: str
    participle: str


def _regular(word: str, ending: str) -> list[str]:
    """The ways in which a writer adds an ending that begins with "e"."""
    if word.endswith("e"):
        return [word + ending[1:]]
    spellings = [word + ending]
    if _DOUBLING.search(word):
        spellings.append(word + word[-1] + ending)
    if re.search("[^aeiou]y$", word):
        spellings.append(f"{word[:-1]}i{ending}")
    return spellings


def irregular_verbs(dictionary: Container[str]) -> list[VerbForms]:
    """With those that a prefix makes, unless they are regular, as "relay" is."""
    simple = [VerbForms(*line.split()) for line in _VERBS.read_text("utf-8").splitlines()]
    prefixed = (VerbForms(*(p + form for form in verb)) for verb in simple for p in _PREFIXES)
    return [verb for verb in simple if verb.base in dictionary] + [
        verb
        for verb in prefixed
        if all(form in dictionary for form in verb)
        and not any(form in dictionary for form in _regular(verb.base, "ed"))
    ]


def regularised_verbs(
    verbs: Iterable[VerbForms], dictionary: Container[str]
) -> dict[str, VerbForms]:
    """Non-words like "writed" and "tooked", each with its verb."""
    return {
        wrong: verb
        for verb in verbs
        for stem in (verb.past, verb.base)
        for wrong in _regular(stem, "ed")
        if wrong not in dictionary and not stem.endswith("wed")
    }


def verbs_by_form(verbs: Iterable[VerbForms]) -> dict[str, VerbForms]:
    """A word that belongs to two verbs, like "lay", goes to the one whose present it is."""
    past: dict[str, VerbForms] = {}
    present: dict[str, VerbForms] = {}
    for verb in verbs:
        table = getAllInflections(verb.base, "VERB")
        past |= dict.fromkeys((verb.past, verb.participle), verb)
        present |= dict.fromkeys((verb.base, *table.get("VBZ", ()), *table.get("VBG", ())), verb)
    return past | present


def regularised_words(word: str, dictionary: Container[str]) -> Iterator[tuple[str, str]]:
    """Non-words like "childs", "companys", "criterias" and "gooder", each with the right form."""
    table = getAllInflections(word)
    endings = {"NNS": [word + "s"], "VBZ": [word + "s"]}
    endings |= {"JJR": _regular(word, "er"), "JJS": _regular(word, "est")}
    for tag, spellings in endings.items():
        right = next((form for form in table.get(tag, ()) if form in dictionary), word)
        if right == word:
            continue
        if not any(spelling in dictionary for spelling in spellings):
            yield from ((wrong, right) for wrong in spellings)
        if tag == "NNS" and not right.endswith("s") and right + "s" not in dictionary:
            # Plurals in -en are of people, who own things.
            yield right + "s", f"{right} 's" if right.endswith("en") else right
