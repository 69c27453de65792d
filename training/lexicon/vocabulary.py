"""Decides which words are known, and which are misspellings with a listed correction."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from engine import Dialect
from engine.text.abbreviations import ABBREVIATIONS
from training.lexicon.irregular import (
    VerbForms,
    irregular_verbs,
    regularised_verbs,
    regularised_words,
    verbs_by_form,
)
from training.lexicon.misspellings import (
    Misspelling,
    frequent_corrections,
    missing_apostrophes,
    trusted_corrections,
    usable,
)
from training.lexicon.word_lists import WordLists

# A list vouches for a term, so it takes fewer uses to propose one.
_TERM_USES = 3


@dataclass(frozen=True)
class LexiconSettings:
    """A word that no list has is known if edited text has it `known_count` times.

    A known word may be proposed as a correction if all the text has it `proposed_count` times.
    """

    known_count: int
    proposed_count: int


@dataclass(frozen=True)
class Evidence:
    """`edited` counts words in edited text and `counts` in all text.

    `capitals` spells the words that mostly have some. `listed` misspellings are from lists, and
    `corrected` ones from pairs.
    """

    lists: WordLists
    edited: Counter[str]
    counts: Counter[str]
    capitals: Mapping[str, str]
    listed: Sequence[Misspelling]
    corrected: Sequence[Misspelling]


@dataclass(frozen=True)
class Vocabulary:
    """`plain` words are no names or terms. `attested` ones are known from edited text alone."""

    known: Set[str]
    plain: Mapping[str, frozenset[Dialect]]
    attested: Set[str]
    everyday: Set[str]
    proposed: Set[str]
    corrections: Mapping[str, str]
    verb_forms: Mapping[str, VerbForms]


def _corrections(
    evidence: Evidence,
    wrong_verbs: Mapping[str, VerbForms],
    words: Set[str],
    settings: LexiconSettings,
) -> dict[str, str]:
    """Later sources are surer of what was meant. A name needs votes in proportion to its uses."""
    lists, edited, counts = evidence.lists, evidence.edited, evidence.counts
    listed = usable(evidence.listed, words)
    frequent = frequent_corrections([*listed, *usable(evidence.corrected, words)], counts)
    used_terms = {term for term in lists.terms if counts[term] >= _TERM_USES}
    names = {word for word in evidence.capitals if edited[word] >= settings.known_count}
    non_words = [
        (wrong, right)
        for wrong, right in listed
        if wrong not in lists.dictionary and (wrong not in names or right in names)
    ]
    regularised = [(wrong, verb.past) for wrong, verb in wrong_verbs.items()]
    for lemma in sorted(lists.everyday):
        if counts[lemma] >= settings.proposed_count:
            regularised += regularised_words(lemma, lists.dictionary)
    return {
        **trusted_corrections(non_words, edited, settings.known_count),
        **{
            wrong: right
            for wrong, right in frequent.items()
            if wrong not in lists.plain and wrong not in used_terms
        },
        **trusted_corrections(usable(regularised, words), edited, settings.known_count),
    }


def vocabulary(evidence: Evidence, settings: LexiconSettings) -> Vocabulary:
    """Without a dictionary, the words of the edited text stand in for one."""
    lists, edited, counts = evidence.lists, evidence.edited, evidence.counts
    attested = {
        word for word, count in edited.items() if count >= settings.known_count and "-" not in word
    }
    verbs = irregular_verbs(lists.dictionary or attested)
    wrong_verbs = regularised_verbs(verbs, lists.dictionary or attested)
    # Old books have "lov'd" and manuals "or'd", so the text vouches for no other contractions.
    contractions = lists.dictionary | {word for word in attested if word.endswith(("'s", "n't"))}
    bare = missing_apostrophes(contractions, lists.dictionary or attested, edited)
    words = lists.dictionary | lists.terms | attested
    corrections = _corrections(evidence, wrong_verbs, words, settings) | bare

    # "wont" is a word, if a rare one, but "whats" is listed only because any word can take an s.
    dictionary = lists.dictionary - {word for word in bare if word.endswith("s")}
    acronyms = {word for word in attested if evidence.capitals.get(word, "").isupper()}
    attested -= corrections.keys()
    terms = (lists.terms | ABBREVIATIONS) - corrections.keys()
    known = dictionary | terms | attested | acronyms
    plain = {word: dialects for word, dialects in lists.plain.items() if word in known}
    everyday = lists.everyday - bare.keys()
    if not dictionary:
        plain, everyday = dict.fromkeys(attested, frozenset(Dialect)), attested
    proposed = {word for word in known if counts[word] >= settings.proposed_count} - bare.keys()
    return Vocabulary(
        known=known,
        plain=plain,
        attested=attested - dictionary,
        everyday=everyday,
        proposed=proposed | everyday | {term for term in terms if counts[term] >= _TERM_USES},
        # A correction may itself have turned out to be a misspelling.
        corrections=dict(usable(corrections.items(), known)),
        verb_forms=wrong_verbs | verbs_by_form(verbs),
    )
