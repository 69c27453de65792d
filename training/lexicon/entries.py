"""The lexicon stage."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from engine import Dialect
from engine.bundle.manifest import LEXICON
from engine.lexicon.entries import LexiconEntry, write_lexicon
from engine.text.tokens import is_word, key_of
from training.data.corpora import Corpus
from training.data.preparation import Usage, read_usage
from training.lexicon.dialects import ise_spellings, spelling_variants
from training.lexicon.error_model import error_rules
from training.lexicon.inflections import inflections
from training.lexicon.misspellings import corrected_in, listed_in, usable
from training.lexicon.usage import doubling_words, indefinite_articles, usual_capitals
from training.lexicon.vocabulary import Evidence, LexiconSettings, vocabulary
from training.lexicon.word_lists import read_word_lists

# A form that is this many times rarer than the word, like "informations", is not proposed.
_RAREST_FORM = 500
# In the pairs, a respelling changes at most this share of a word's letters. It takes a closer one
# to list a word's correction than to teach the error model.
_MOST_CHANGED = 0.5
_MOST_CHANGED_IF_LISTED = 0.3


def _word_counts(usage: Usage) -> Counter[str]:
    counts = Counter[str]()
    for text, count in usage.tokens.items():
        if is_word(key := key_of(text)):
            counts[key] += count
    return counts


def lexicon(
    output: Path,
    edited_text: Sequence[Path],
    other_text: Sequence[Path],
    pairs: Sequence[Path],
    lists: Sequence[Corpus],
    misspellings: Sequence[Corpus],
    settings: LexiconSettings,
) -> None:
    usage = read_usage([*edited_text, *other_text])
    counts, capitals = _word_counts(usage), usual_capitals(usage.tokens)
    evidence = Evidence(
        lists=read_word_lists(lists, counts),
        edited=_word_counts(read_usage(edited_text)),
        counts=counts,
        capitals={word: cased for word, (cased, _) in capitals.items()},
        listed=list(listed_in(misspellings)),
        corrected=list(corrected_in(pairs, _MOST_CHANGED_IF_LISTED)),
    )
    words = vocabulary(evidence, settings)
    articles = indefinite_articles(usage.articles, words.plain)
    respelt = {word: where for word, where in ise_spellings(words.known) if word not in words.known}
    plain, known = {**words.plain, **respelt}, words.known | respelt.keys()
    corrections = {
        wrong: right for wrong, right in words.corrections.items() if wrong not in respelt
    }
    variants = spelling_variants(dict.fromkeys(words.attested, frozenset(Dialect)) | plain)
    doubling = doubling_words([*edited_text, *other_text], counts)

    entries = {}
    for word in tqdm(sorted(known | corrections.keys() | articles.keys()), "lexicon", disable=None):
        cased, odds = capitals.get(word, ("", 0)) if word in known else ("", 0)
        forms = (
            {f for f in inflections(word) if f[0] not in corrections} if word in plain else set()
        )
        least = max(settings.proposed_count, counts[word] / _RAREST_FORM)
        dialects = plain.get(word, frozenset())
        entries[word] = LexiconEntry(
            known=word in known,
            everyday=word in words.everyday,
            article=articles.get(word, ""),
            cased=cased,
            cased_odds=odds,
            inflections=sorted(f for f in forms if counts[f[0]] >= least),
            dialects=sorted(dialects) if len(dialects) < len(Dialect) else (),
            variants=sorted(variants.get(word, ()), key=lambda other: (-counts[other], other)),
            correction=corrections.get(word, ""),
            doubles=word in doubling,
            verb_forms=words.verb_forms.get(word, ()),
        )
    # A known word that was replaced by a similar one is mostly a matter of grammar.
    examples = usable(chain(evidence.listed, corrected_in(pairs, _MOST_CHANGED)), known)
    rules = error_rules(found for found in examples if found[0] not in known)
    write_lexicon(output / LEXICON, entries, words.proposed, counts, rules)
