"""The lexicon stage."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import OSA
from tqdm import tqdm

from engine import Dialect
from engine.bundle.manifest import LEXICON
from engine.lexicon.entries import LexiconEntry, write_lexicon
from engine.text.alignment import SUBSTITUTE, steps_of
from engine.text.tokens import is_word, key_of
from training.data.corpora import Corpus
from training.data.preparation import AlignedPair, Usage, read_aligned, read_usage
from training.data.readers import read_misspellings, read_words
from training.lexicon.dialects import dialects_of, ise_spellings, spelling_variants
from training.lexicon.error_model import slip_rules
from training.lexicon.inflections import inflections
from training.lexicon.usage import doubling_words, indefinite_articles, usual_capitals
from training.phrases.boundaries import moved_boundaries

# SCOWL's sizes. Past the second, a word is more often a misspelling of a commoner one.
_EVERYDAY_SIZE = 50
_KNOWN_SIZE = 70
# A form that is this many times rarer than the word, like "informations", is not proposed.
_RAREST_FORM = 500
# In the pairs, a respelling changes at most this share of a word's letters. It takes a closer one
# to list a word's correction than to teach the error model.
_MOST_SLIPS = 0.5
_MOST_LISTED_SLIPS = 0.3
# A word that the text uses more often than this for each time that it was corrected is jargon.
_USES_PER_CORRECTION = 10


@dataclass(frozen=True)
class LexiconSettings:
    """A word that no list has is known if edited text has it `known_count` times.

    A known word may be proposed as a correction if all the text has it `proposed_count` times.
    """

    known_count: int
    proposed_count: int


def _word_counts(usage: Usage) -> Counter[str]:
    counts = Counter[str]()
    for text, count in usage.tokens.items():
        if is_word(key := key_of(text)):
            counts[key] += count
    return counts


def _listed(lists: Sequence[Corpus]) -> tuple[set[str], dict[str, frozenset[Dialect]], set[str]]:
    """All words; those that are not names, with their dialects; and the everyday ones."""
    plain: dict[str, frozenset[Dialect]] = {}
    listed, everyday = set(), set()
    for word, group, size in (row for corpus in lists for row in read_words(corpus)):
        key = key_of(word)
        if size <= _KNOWN_SIZE and is_word(key):
            listed.add(key)
            if word.islower() and group.endswith(("words", "contractions")):
                plain[key] = plain.get(key, frozenset()) | dialects_of(group)
                if size <= _EVERYDAY_SIZE:
                    everyday.add(key)
    return listed, plain, everyday


def respellings(pair: AlignedPair, most_slips: float) -> Iterator[tuple[str, str]]:
    """Words that a pair replaces by similar ones, or splits in two. Half of a split is neither."""
    source, target, alignment = pair
    moved = moved_boundaries(pair)
    for k, (step, i, j) in enumerate(steps_of(alignment)):
        if step != SUBSTITUTE:
            continue
        if moved.isdisjoint((k, k + 1)):
            if OSA.normalized_distance(source[i], target[j]) <= most_slips:
                yield source[i], target[j]
            continue
        for parts in target[max(j - 1, 0) : j + 1], target[j : j + 2]:
            if "".join(parts) == source[i]:
                yield source[i], " ".join(parts)


def _misspellings(
    lists: Sequence[Corpus], pairs: Sequence[Path], most_slips: float
) -> Iterator[tuple[str, str]]:
    for corpus in lists:
        for wrong, right in read_misspellings(corpus):
            yield key_of(wrong), " ".join(map(key_of, right.split()))
    for pair in read_aligned(pairs):
        yield from respellings(pair, most_slips)


def _corrections(
    misspellings: Iterable[tuple[str, str]],
    known: Set[str],
    plain: Container[str],
    counts: Counter[str],
) -> dict[str, str]:
    """The commonest correction of each, unless the text has the word far more often."""
    return {
        wrong: right
        for (wrong, right), times in reversed(Counter(misspellings).most_common())
        if is_word(wrong)
        and "-" not in wrong
        and wrong not in plain
        and wrong != right
        and known >= set(right.split())
        and counts[wrong] <= _USES_PER_CORRECTION * times
    }


def lexicon(
    output: Path,
    edited_text: Sequence[Path],
    other_text: Sequence[Path],
    pairs: Sequence[Path],
    lists: Sequence[Corpus],
    misspellings: Sequence[Corpus],
    settings: LexiconSettings,
) -> None:
    edited, usage = _word_counts(read_usage(edited_text)), read_usage([*edited_text, *other_text])
    counts = _word_counts(usage)
    listed, plain, everyday = _listed(lists)
    attested = {
        word for word, count in edited.items() if count >= settings.known_count and "-" not in word
    }
    close = _misspellings(misspellings, pairs, _MOST_LISTED_SLIPS)
    corrections = _corrections(close, listed | attested, plain, counts)
    attested -= corrections.keys()
    known = listed | attested
    if not lists:
        plain, everyday = dict.fromkeys(attested, frozenset(Dialect)), attested
    proposed = {word for word in known if counts[word] >= settings.proposed_count} | everyday
    capitals = usual_capitals(usage.tokens)
    articles = indefinite_articles(usage.articles, plain)
    plain |= {word: dialects for word, dialects in ise_spellings(known) if word not in known}
    known |= plain.keys()
    variants = spelling_variants(dict.fromkeys(attested - listed, frozenset(Dialect)) | plain)
    doubling = doubling_words([*edited_text, *other_text], counts)

    entries = {}
    for word in tqdm(sorted(known | corrections.keys() | articles.keys()), "lexicon", disable=None):
        cased, odds = capitals.get(word, ("", 0)) if word in known else ("", 0)
        forms = set(inflections(word)) if word in plain else set()
        least = max(settings.proposed_count, counts[word] / _RAREST_FORM)
        dialects = plain.get(word, frozenset())
        entries[word] = LexiconEntry(
            known=word in known,
            everyday=word in everyday,
            article=articles.get(word, ""),
            cased=cased,
            cased_odds=odds,
            inflections=sorted(f for f in forms if counts[f[0]] >= least),
            dialects=sorted(dialects) if len(dialects) < len(Dialect) else (),
            variants=sorted(variants.get(word, ()), key=lambda other: (-counts[other], other)),
            correction=corrections.get(word, ""),
            doubles=word in doubling,
        )
    # A known word that was replaced by a similar one is mostly a matter of grammar.
    slips = slip_rules(
        (wrong, right)
        for wrong, right in _misspellings(misspellings, pairs, _MOST_SLIPS)
        if is_word(wrong) and "-" not in wrong and wrong not in known and known >= {*right.split()}
    )
    write_lexicon(output / LEXICON, entries, proposed, counts, slips)
