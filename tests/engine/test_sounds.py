import random

import pytest

from engine.bundle.manifest import DEFAULT_BUNDLE, LEXICON
from engine.lexicon.entries import Lexicon
from engine.lexicon.sounds import article_by_spelling


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "LSTM NLP F1-score MP3 HA X.509 RFC3339 ERC-20 EU IoU etcd 8 80 11 18,000 11000"),
        ("a", "GPU UDP kubelet Sphinx-based stream European one-hot 1 110 64-bit 118,218"),
        ("", "hour user NER SLA SPARQL FAQ nginx npm SQL 1800 1,100 0.5 `x` ( \ufffc"),
    ],
)
def test_spelling_tells_the_article_or_leaves_it_open(article, words):
    assert {word: article_by_spelling(word) for word in words.split()} == dict.fromkeys(
        words.split(), article
    )


def test_the_guess_seldom_differs_from_usage():
    lexicon = Lexicon(DEFAULT_BUNDLE / LEXICON)
    words = random.Random(1).sample(
        [w for n in range(4, 10) for w in lexicon.common_words(n)], 2000
    )
    both = [(lexicon.article_before(word), article_by_spelling(word)) for word in words]
    agree = [used == guessed for used, guessed in both if used and guessed]
    assert len(agree) > 1000 and sum(agree) > 0.99 * len(agree)
