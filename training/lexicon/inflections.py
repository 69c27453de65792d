"""The other forms of a word, from LemmInflect's tables."""

from collections.abc import Iterator

from lemminflect import getAllInflections, getAllLemmas

from engine.lexicon.entries import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM

_PRESENT = frozenset({"VBP", "VBZ"})


def _verb_difference(tags: set[str], other_tags: set[str]) -> int | None:
    """None if the two are spellings of one form."""
    if tags & _PRESENT and other_tags & _PRESENT:
        return AGREEMENT
    both = tags | other_tags
    if tags & other_tags and not both & _PRESENT:
        return None
    # A regular past is also a participle, which a bare verb is often mistaken for.
    tense = "VBD" in both and both & _PRESENT and ("VBZ" in both or "VBN" not in both)
    return TENSE if tense else VERB_FORM


def _forms(lemma: str, part_of_speech: str) -> dict[str, set[str]]:
    """Each form with its Penn Treebank tags."""
    table = getAllInflections(lemma, part_of_speech)
    if "VBD" in table:
        table = {"VBN": table["VBD"]} | table
    tags: dict[str, set[str]] = {}
    for tag, forms in table.items():
        for form in forms:
            tags.setdefault(form, set()).add(tag)
    return tags


def _adverbs(adjective: str) -> set[str]:
    stem = adjective[:-1]
    candidates = {adjective + "ly", adjective + "ally", stem + "ily", stem + "y"}
    return {word for word in candidates if word.endswith("ly") and getAllLemmas(word, "ADV")}


def inflections(word: str) -> Iterator[tuple[str, int]]:
    """Comparatives are left out: they change what a sentence says."""
    lemmas = getAllLemmas(word)
    for lemma in lemmas.get("NOUN", ()):
        forms = _forms(lemma, "NOUN")
        yield from ((form, NUMBER) for form in forms if forms[form] != forms.get(word))
    for lemma in lemmas.get("VERB", ()):
        forms = _forms(lemma, "VERB")
        for form in forms.keys() - {word} if word in forms else ():
            past_of_be = {word, form} == {"was", "were"}
            kind = AGREEMENT if past_of_be else _verb_difference(forms[word], forms[form])
            if kind is not None:
                yield form, kind
    if word in lemmas.get("ADJ", ()):
        yield from ((adverb, DERIVATION) for adverb in _adverbs(word))
    if "ADV" in lemmas and word.endswith("ly"):
        for adjective in word[:-2], word[:-4], word[:-3] + "y", word[:-1] + "e":
            if adjective and getAllLemmas(adjective, "ADJ") and word in _adverbs(adjective):
                yield adjective, DERIVATION
