"""The lexicon stage as a whole, on a few lines of each kind of input."""

from collections import Counter

import pytest

from engine.bundle.manifest import LEXICON
from engine.lexicon.entries import Lexicon
from training.data.corpora import Corpus
from training.data.preparation import Usage
from training.lexicon import entries
from training.lexicon.vocabulary import LexiconSettings

EVERYDAY = """
    a lot well wont whats what is child children company companies good better receive because
    write writes writing wrote written rewrite rewrote rewritten lay laid lie lain relay relaid
    relayed teach taught find found founded combat child's the man mans men
"""
CONTRACTIONS = "isn't we'll we've won't"
TERMS = {"compat": 70, "recieve": 70, "fileName": 70, "Grafana": 70}
TERMS |= {"tractography": 80, "becauze": 80, "unseenium": 80}
TYPOS = {"recieve": "receive", "alot": "a lot", "newel": "well", "wel": "well", "becuse": "because"}
TYPOS |= {"trie": "the", "smoot": "the"}
USES = dict.fromkeys(["because", "lot", "won't", "what's", "well", "companies", "children"], 600)
USES |= dict.fromkeys(["isnt", "weve", "alot", "companys", "childrens", "we'll"], 5)
USES |= dict.fromkeys(["child", "company", "good", "man"], 5)
USES |= {"tractography": 3, "becauze": 1, "wel": 20, "the": 9000, "trie": 20, "Smoot": 12}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")

    def corpus(kind, lines):
        (folder / kind).write_text("\n".join(lines))
        return Corpus(kind, kind, folder / kind)

    words = [*EVERYDAY.split(), "newel\tenglish-words\t70"]
    words += (f"{word}\tenglish-contractions\t10" for word in CONTRACTIONS.split())
    words += (f"{word}\ttechnical-terms\t{size}" for word, size in TERMS.items())
    typos = corpus("misspellings", map("\t".join, TYPOS.items()))
    lists = [corpus("words", words)], [typos]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entries, "read_usage", lambda _: Usage(Counter(USES), Counter()))
        entries.lexicon(folder, [], [], [], *lists, LexiconSettings(5, 5))
    return Lexicon(folder / LEXICON)


@pytest.mark.parametrize(
    "word", ["compat", "grafana", "tractography", "avg", "newel", "wel", "trie", "smoot"]
)
def test_terms_and_rare_words_are_known_but_not_everyday(lexicon, word):
    entry = lexicon.entry(word)
    assert (entry.known, entry.everyday, entry.correction) == (True, False, "")


@pytest.mark.parametrize("word", ["filename", "becauze", "unseenium"])
def test_a_list_of_terms_is_not_trusted_blindly(lexicon, word):
    assert not lexicon.knows(word)


def test_a_term_is_proposed_only_if_the_corpora_use_it(lexicon):
    assert lexicon.proposed_log_uses("tractography") > 0
    assert lexicon.proposed_log_uses("compat") is None


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        *[("recieve", "receive"), ("becuse", "because"), ("alot", "a lot")],
        *[("isnt", "isn't"), ("weve", "we've"), ("whats", "what's"), ("childrens", "children 's")],
        *[("writed", "wrote"), ("teached", "taught"), ("rewrited", "rewrote"), ("wroted", "wrote")],
        *[("childs", "children"), ("companys", "companies"), ("gooder", "better")],
        ("mens", "men 's"),
    ],
)
def test_misspellings_are_listed_and_unknown(lexicon, wrong, right):
    assert (lexicon.knows(wrong), lexicon.entry(wrong).correction) == (False, right)


def test_a_word_that_looks_like_a_contraction_stays_known(lexicon):
    assert (lexicon.knows("well"), lexicon.entry("well").correction) == (True, "")
    assert (lexicon.knows("wont"), lexicon.entry("wont").correction) == (True, "won't")


def test_a_possessive_needs_no_entry(lexicon):
    assert lexicon.knows("child's") and not lexicon.entry("child's").known


@pytest.mark.parametrize(
    ("words", "forms"),
    [
        ("write writes writing wrote written writed", "write wrote written"),
        ("rewritten", "rewrite rewrote rewritten"),
        ("lay laid", "lay laid laid"),
        ("found", "find found found"),
        ("is relay founded receive", ""),
    ],
)
def test_verb_forms(lexicon, words, forms):
    assert {lexicon.entry(word).verb_forms for word in words.split()} == {tuple(forms.split())}
