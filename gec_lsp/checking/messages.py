"""The sentence that explains a finding. It is plain text, and names the words concerned."""

from engine import Category

_REPLACEMENT = {
    Category.AGREEMENT: "Agreement: use {new} instead of {old}.",
    Category.ARTICLE: "Article: use {new} instead of {old}.",
    Category.CAPITALISATION: "Capitalisation: write {old} as {new}.",
    Category.DIALECT: "Dialect: {old} is spelled {new} in the chosen variety of English.",
    Category.EXTRA_WORD: "Extra word: shorten {old} to {new}.",
    Category.MISSING_WORD: "Missing word: write {new} instead of {old}.",
    Category.NOUN_NUMBER: "Singular or plural: use {new} instead of {old}.",
    Category.PREPOSITION: "Preposition: use {new} instead of {old}.",
    Category.PRONOUN: "Pronoun: use {new} instead of {old}.",
    Category.PUNCTUATION: "Punctuation: write {old} as {new}.",
    Category.REPEATED_WORD: "Repeated word: shorten {old} to {new}.",
    Category.SPELLING: "Spelling: did you mean {new} instead of {old}?",
    Category.VERB_FORM: "Verb form: use {new} instead of {old}.",
    Category.WORD_CHOICE: "Word choice: did you mean {new} instead of {old}?",
    Category.WORD_FORM: "Word form: use {new} instead of {old}.",
    Category.WORD_ORDER: "Word order: write {old} as {new}.",
}


def describe(category: Category, old: str, new: str) -> str:
    """Explains why the words `old` should become `new`."""
    template = _REPLACEMENT[category]
    label = template.partition(":")[0]
    before, after = old.split(), new.split()
    if category is Category.REPEATED_WORD and (twin := _surplus(before, after)):
        return f"{label}: {quoted(twin[0])} is written twice."
    if category is not Category.SPELLING:
        if added := _surplus(after, before):
            return f"{label}: add {quoted(added[0])} {added[1]} {quoted(before)}."
        if removed := _surplus(before, after):
            return f"{label}: remove {quoted(removed[0])} {removed[1]} {quoted(after)}."
    return template.format(old=quoted(before), new=quoted(after))


def _surplus(longer: list[str], shorter: list[str]) -> tuple[list[str], str] | None:
    """The words that `longer` has at one end of `shorter`, and which end that is."""
    if not 0 < len(shorter) < len(longer):
        return None
    if longer[-len(shorter) :] == shorter:
        return longer[: -len(shorter)], "before"
    if longer[: len(shorter)] == shorter:
        return longer[len(shorter) :], "after"
    return None


def quoted(words: list[str]) -> str:
    return f"“{' '.join(words)}”"
