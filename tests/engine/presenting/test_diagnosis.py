import random
import re
from pathlib import Path

import pytest

from engine import Category, Register
from engine.bundle.manifest import DEFAULT_BUNDLE, open_bundle
from engine.lexicon.entries import Lexicon
from engine.presenting.diagnosis.classifier import diagnose
from engine.presenting.kinds import error_kinds
from engine.text.alignment import KEEP, TokenEdit, align, edits_of, steps_of
from engine.text.sentences import Sentence
from engine.text.tokens import tokenise

GUESS = Category.EXTRA_WORD
SMALL_WORDS = "a an the to of is be do not that which it more but would have , ; 's ' `x`"


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(open_bundle(DEFAULT_BUNDLE)[1]["lexicon.bin"])


def edits_between(wrong, right):
    """A token that stays is written again if its capitals differ, or a mark if its spaces do."""
    source, target = tokenise(wrong), tokenise(right)
    keys = [token.key for token in target]
    alignment = align([token.key for token in source], keys)

    def written(text, token):
        start, end = token.span
        return token.text if token.text[0].isalnum() else text[start - 1 : end + 1]

    return edits_of(alignment, keys) or [
        TokenEdit(i, i + 1, (target[j].text,))
        for step, i, j in steps_of(alignment)
        if step == KEEP and written(wrong, source[i]) != written(right, target[j])
    ]


def diagnosis_of(marked, lexicon, register=Register.PROSE):
    """`marked` shows the correction as [old>new]."""
    wrong, right = (re.sub(r"\[(.*?)>(.*?)\]", side, marked) for side in (r"\1", r"\2"))
    sentence = Sentence.of(tokenise(wrong), register=register)
    return diagnose(sentence, edits_between(wrong, right), lexicon, GUESS)


@pytest.mark.parametrize("name", error_kinds())
def test_each_example_shows_its_own_kind(lexicon, name):
    category, _, wrong, right = error_kinds()[name]
    assert diagnosis_of(f"[{wrong}>{right}]", lexicon)[:2] == (category, name)


def test_a_name_in_the_settings_is_either_a_kind_or_a_category():
    assert error_kinds().keys().isdisjoint(Category)


@pytest.mark.parametrize(
    ("marked", "kind", "words"),
    [
        ("These figures [shows>show] that it works.", "plural-subject", "“figures” is plural"),
        ("The list of names [are>is] long.", "singular-subject", "“list” is singular"),
        ("We need a tool that [sort>sorts] files.", "singular-subject", "“tool”"),
        ("[Do>Does] your sister swim?", "singular-subject", "“sister”"),
        ("`parse` [check>checks] if it is valid.", "singular-subject", "The subject is singular"),
        ("A lot of people [likes>like] it.", "plural-subject", "The subject is plural"),
        ("Ana and Ben [is>are] here.", "plural-subject", "joined by “and”"),
        ("There [is>are] two doors.", "subject-verb", "After “there”"),
        ("He can only [works>work] at night.", "base-form", "After “can”"),
        ("Why did the train [stopped>stop]?", "base-form", "After “did”"),
        ("You must [to >]leave.", "base-form", "without “to”"),
        ("It is no longer [support>supported].", "passive-participle", "After “is”"),
        ("I look forward to [see>seeing] you.", "ing-form", "preposition “to”"),
        ("We enjoy [to swim>swimming].", "ing-form", "After “enjoy”"),
        ("I [live>have lived] here since May.", "tense", "“since”"),
        ("If it [will rain>rains], we stay.", "tense", "“if”"),
        ("You could [of>have] asked.", "auxiliary-verb", "“could”"),
        ("It [>does ]not exist.", "auxiliary-verb", "“do”"),
        ("You need [>to ]restart the server.", "missing-to", "“restart” needs “to”"),
        ("We walked [>to ]the shop.", "missing-preposition", "preposition"),
        ("She gave me some useful [advices>advice].", "uncountable-noun", "“advice”"),
        ("Their [researches>research] and ours differ.", "uncountable-noun", "“research”"),
        ("The door is [stucked>stuck].", "irregular-verb", "“stick”"),
        ("A mean by taking [sum>sums] along rows", "plural-noun", "plural"),
        ("It is one of the best [film>films].", "plural-noun", "“one of”"),
        ("Fix [typo>typos] in the guide", "plural-noun", "plural"),
        ("Read all the log [file>files].", "plural-noun", "plural"),
        ("The [result shows>results show] a rise.", "plural-noun", "plural"),
        ("It is [a eror>an error].", "misspelling", "“eror”"),
        ("She is [an>a] useful ally.", "a-or-an", "“useful” starts with a consonant sound"),
        ("It is clear[,>] that it works.", "extra-comma", "“that”"),
        ("When it rains[>,] we stay at home.", "missing-comma", "opening clause"),
        ("The dog wagged [it's>its] tail.", "confused-words", "“its” is the possessive"),
        ("We are [loosing>losing] money.", "confused-words", "“loose” means"),
        ("We will [chose>choose] one.", "base-form", "“will”"),
        ("The [companys>company's] logo is red.", "possessive-apostrophe", "“company”"),
        ("Both [players>players'] shirts are red.", "possessive-apostrophe", "after the -s"),
        ("Put [th ebooks>the books] away.", "word-boundary", "wrong place"),
        ("It is [( maybe>(maybe]) late.", "spacing", "bracket"),
        ("Today [i>I] cook.", "missing-capital", "“I”"),
        ("Ask why [is the last bus home>the last bus home is] late.", "question-order", "indirect"),
    ],
)
def test_reason(lexicon, marked, kind, words):
    diagnosis = diagnosis_of(marked, lexicon)
    assert diagnosis.kind == kind
    assert words in diagnosis.reason


@pytest.mark.parametrize(
    ("marked", "category"),
    [
        ("We sell pens[>,] ink and paper.", Category.PUNCTUATION),
        ("We [have should>should have] left.", Category.WORD_ORDER),
        ("[Return>Returns] the sum.", Category.VERB_FORM),
        ("We recommend to [use>using] it.", Category.VERB_FORM),
        ("It was a [big>heavy] rain.", GUESS),
    ],
)
def test_an_unsure_kind_has_no_reason(lexicon, marked, category):
    assert diagnosis_of(marked, lexicon) == (category, None, "")


def test_any_edit_gets_a_whole_reason_or_none(lexicon):
    lines = (Path(__file__).parents[2] / "quality/sentences.tsv").read_text("utf-8").splitlines()
    texts = [line.split("\t")[1] for line in lines]
    small = SMALL_WORDS.split()
    rng = random.Random(1)
    for _ in range(6000):
        words = rng.choice(texts).split()
        start = rng.randrange(len(words)) * rng.randrange(2)
        words = words[start : start + rng.randrange(1, 14)]
        words.insert(rng.randrange(len(words) + 1), rng.choice(small))
        sentence = Sentence.of(tokenise(" ".join(words)), register=rng.choice(list(Register)))
        target = list(sentence.keys)
        at = rng.randrange(len(target))
        for _ in range(rng.randrange(1, 3)):
            old = target[at : at + 1]
            forms = [[form] for key in old for form, _ in lexicon.entry(key).inflections]
            other = [rng.choice(small[:-1])]
            target[at : at + 1] = rng.choice([[], other, other + old, old + other, *forms])
        if edits := edits_of(align(sentence.keys, target), target):
            category, kind, reason = diagnose(sentence, edits, lexicon, GUESS)
            assert bool(kind) == bool(reason)
            assert kind is None or error_kinds()[kind].category is category
            assert not re.search(r"“\s*”|“\s|\s”|<code>|True|[{}]", reason), (words, edits)
