"""What each category means, for a learner of English. The engine explains the finer kinds."""

from typing import NamedTuple

from engine import Category, error_kinds


class Explanation(NamedTuple):
    rule: str
    wrong: str
    right: str


EXPLANATIONS = {
    Category.AGREEMENT: Explanation(
        "A verb must match its subject. In the present tense, the verb ends in -s after “he”, "
        "“she”, “it” or one thing, and has no -s after “I”, “you”, “we”, “they” or several things.",
        "My brother work in a bank.",
        "My brother works in a bank.",
    ),
    Category.ARTICLE: Explanation(
        "Use “a” before a consonant sound and “an” before a vowel sound, for one thing that is "
        "new to the reader. Use “the” when the reader knows which one you mean. Plural and "
        "uncountable nouns take no article when you speak in general.",
        "We waited for a hour at station.",
        "We waited for an hour at the station.",
    ),
    Category.CAPITALISATION: Explanation(
        "A capital letter starts a sentence, a name, a day, a month and a language. The word “I” "
        "is always a capital. Other words have small letters.",
        "On monday i study french.",
        "On Monday I study French.",
    ),
    Category.DIALECT: Explanation(
        "Some words are spelled differently in different countries. This spelling does not belong "
        "to the dialect that you chose in the settings. The example is for British English.",
        "Green is my favorite color.",
        "Green is my favourite colour.",
    ),
    Category.EXTRA_WORD: Explanation(
        "This word is not needed: another word in the sentence already does its job.",
        "Although it was late, but we kept working.",
        "Although it was late, we kept working.",
    ),
    Category.MISSING_WORD: Explanation(
        "A word seems to be missing. English needs small words, such as “is”, “it” and “to”, "
        "that many languages leave out.",
        "I want learn how it works.",
        "I want to learn how it works.",
    ),
    Category.NOUN_NUMBER: Explanation(
        "Use the plural for more than one thing, and the singular after “a”, “each” or “every”. "
        "Some nouns, such as “advice” and “information”, have no plural.",
        "She gave me two book and some advices.",
        "She gave me two books and some advice.",
    ),
    Category.PREPOSITION: Explanation(
        "Many verbs, nouns and adjectives go with one particular preposition, and some take none. "
        "It helps to learn the words together: “depend on”, “good at”, “discuss something”.",
        "The price depends of the size.",
        "The price depends on the size.",
    ),
    Category.PRONOUN: Explanation(
        "A pronoun must match the noun that it stands for, and its job in the sentence: “they” "
        "does something, something is done to “them”, and a thing is “their” thing.",
        "Please send the tickets to Ana and I.",
        "Please send the tickets to Ana and me.",
    ),
    Category.PUNCTUATION: Explanation(
        "Punctuation shows how the parts of a sentence belong together. A comma follows an opening "
        "word or clause and separates the items of a list. An apostrophe marks an owner or "
        "missing letters.",
        "However we didnt find the key.",
        "However, we didn't find the key.",
    ),
    Category.REPEATED_WORD: Explanation(
        "The same word is written twice in a row. This is nearly always a typing mistake.",
        "Put it on on the table.",
        "Put it on the table.",
    ),
    Category.SPELLING: Explanation(
        "This word seems to be misspelled. If it is a name or a special term, add it to your "
        "dictionary.",
        "I beleive the adress is correct.",
        "I believe the address is correct.",
    ),
    Category.VERB_FORM: Explanation(
        "The form of a verb depends on the time and on the word before it. Use the base form after "
        "“can”, “will” and “did”, the past participle after “have”, and the -ing form after a "
        "preposition.",
        "They have went home.",
        "They have gone home.",
    ),
    Category.WORD_CHOICE: Explanation(
        "Another word fits better here. Words that sound alike, or are close in meaning, are easy "
        "to mix up.",
        "This road is longer then that one.",
        "This road is longer than that one.",
    ),
    Category.WORD_FORM: Explanation(
        "The word is from the right family but has the wrong form. An adjective describes a noun, "
        "an adverb describes a verb, and a noun names a thing or an idea.",
        "Please drive careful.",
        "Please drive carefully.",
    ),
    Category.WORD_ORDER: Explanation(
        "English word order is quite fixed. The subject comes before the verb, except in a direct "
        "question, and an adjective comes before its noun.",
        "Tell me where is the station.",
        "Tell me where the station is.",
    ),
}


def explanation_of(category: str, kind: str | None) -> Explanation | None:
    """The kind's if there is one, and else the category's. None for a project's own rule."""
    if kind:
        _, summary, wrong, right = error_kinds()[kind]
        return Explanation(summary, wrong, right)
    return EXPLANATIONS[Category(category)] if category in EXPLANATIONS else None
