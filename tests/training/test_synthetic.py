import random
from collections import Counter

import pytest

from engine import Register
from engine.bundle.manifest import DEFAULT_BUNDLE, LEXICON, sha256_of
from engine.lexicon.entries import Lexicon
from engine.text.alignment import apply_token_edits
from engine.text.tokens import CODE_KEY, cased_key, key_of, token_texts
from training.data.cased import Marked, marked, read_marked, shards, write_shard
from training.synthetic.constructions import carrier_sentences, is_rare
from training.synthetic.corrupter import Corrupter
from training.synthetic.corruption import SyntheticSettings, synthetic_errors
from training.synthetic.misspellings import Misspeller
from training.synthetic.notation import all_rules, expansions, parse_rule
from training.synthetic.patterns import Patterns
from training.synthetic.registers import joined, restyled
from training.synthetic.rules import Rules

LEXICON_FILE = DEFAULT_BUNDLE / LEXICON
PAIRS = [
    marked(source.split(), target.split())
    for source, target in [
        *[("It hinges of you .", "It hinges on you .")] * 30,
        *[("Put it on here .", "Put it on here .")] * 30,
        *[("Then we buy it .", "Then , we get it .")] * 30,
    ]
]
# A correct sentence, and parts of it as they are miswritten.
ERRORS = {
    "The box of old letters is heavy , and I have seen it .": "letters are|have saw|have see it",
    "She wants to read a bigger book about London .": "want to|wants read|an bigger|more bigger",
    "We own a dog that eats the mail .": "that eat the|dog eats|own an dog",
    "Why did the baker sell the shop ?": "baker sold",
    "My brother 's friends set up <code> .": "brothers friends|friends setup",
    "They don't like the well-known advice .": "They doesn't|dont|advices|well-knwon",
    "He taught us , so we speak clearly .": "teached|speak clear .|taught we",
    "I wonder where the old lamp is .": "where is the old lamp .",
    "I know why he left .": "why did he leave",
    "She has been here since June .": "She is here since|since june",
    "If I knew , I would tell you .": "If I would know|would told",
    "Although it is old , it works .": "old , but it",
    "It is late ; however , we can go .": "late , however|however we",
    "It allows you to avoid paying twice .": "allows to avoid|avoid to pay|to avoided",
    "You should have asked one of the nurses .": "should of|of the nurse .",
    "I think that it depends on the weather .": "think , that|depends of|it is depends|whether",
    "My aunt and I listen to the birds .": "Me and my aunt|listen the|th ebirds|the the",
    "This is IMPORTANT in Germany .": "IMPORTNAT|Gremany|in the Germany",
}


@pytest.fixture(scope="module")
def corrupter():
    return Corrupter(PAIRS, [("beleive", "believe")], Lexicon(LEXICON_FILE))


def copies(corrupter, text, count, intensity=2, register=Register.PROSE):
    sentence = corrupter.tagged(text.split())
    return list(corrupter.corrupt(sentence, register, [intensity] * count, random.Random(0)))


def possible(corrupter, text):
    """The sentence with each single error that can be made in it."""
    sentence, draw = corrupter.tagged(text.split()), random.Random(0)
    return {
        " ".join(apply_token_edits(sentence.keys, error.make(sentence, i, draw)))
        for error, i in corrupter.opportunities(sentence)
        for _ in range(300)
    }


@pytest.mark.parametrize("text", ERRORS)
def test_each_kind_of_error_is_made(corrupter, text):
    made = possible(corrupter, text)
    for error in ERRORS[text].lower().split("|"):
        assert any(error in sentence for sentence in made), error


@pytest.mark.parametrize(
    ("text", "also_correct"),
    [
        ("After lunch , we left .", "after lunch we left ."),
        ("I think that he can swim .", "i think he can swim ."),
        ("I think that he can swim .", "i think that he could swim ."),
        ("She closed the windows .", "she closed the window ."),
        ("They visited the museum .", "they visit the museum ."),
        ("We have learned it .", "we have learnt it ."),
        ("We sell red apples ; green pears ; and plums .", "we sell red apples , green pears"),
    ],
)
def test_a_change_that_leaves_correct_english_is_not_made(corrupter, text, also_correct):
    assert not any(also_correct in sentence for sentence in possible(corrupter, text))


def test_the_edits_restore_the_sentence_and_spare_code(corrupter):
    draw = random.Random(0)
    for text in [*ERRORS, *carrier_sentences()]:
        tagged = corrupter.tagged([cased_key(word) for word in token_texts(text)])
        sentence, register = restyled(tagged, draw)
        for words, edits, *_ in corrupter.corrupt(sentence, register, [3] * 20, draw):
            assert tuple(map(key_of, apply_token_edits(words, edits))) == sentence.keys
            assert words.count(CODE_KEY) == sentence.keys.count(CODE_KEY)
            assert all(tuple(words[start:end]) != new for start, end, new in edits)
            assert edits or words == list(sentence.words)


def test_a_typo_keeps_the_capitals_of_its_word(corrupter):
    for words, edits, *_ in copies(corrupter, "This is IMPORTANT .", 300):
        assert all(words[start].isupper() for start, _, new in edits if new == ("important",))


def test_errors_grow_with_the_intensity(corrupter):
    none, some, many = (
        sum(len(copy.edits) for copy in copies(corrupter, next(iter(ERRORS)), 3000, intensity))
        for intensity in (0, 0.2, 0.4)
    )
    assert none == 0
    assert many / some == pytest.approx(2, rel=0.2)


def test_only_prose_needs_articles_and_an_opening_capital(corrupter):
    def corrections(register):
        made = copies(corrupter, "It returns the same file .", 2000, register=register)
        return {(end - start, new) for copy in made for start, end, new in copy.edits}

    telegraphic = {(0, ("the",)), (1, ("It",))}
    assert telegraphic <= corrections(Register.PROSE)
    assert telegraphic.isdisjoint(corrections(Register.COMMENT))
    assert (1, ("returns",)) in corrections(Register.COMMENT)


def test_correct_text_comes_in_every_style(corrupter):
    sentence, draw = (
        corrupter.tagged(token_texts("It describes the old library.")),
        random.Random(0),
    )
    styled = (restyled(sentence, draw) for _ in range(4000))
    styles = Counter((" ".join(each.words), register) for each, register in styled)
    assert styles.keys() >= {
        ("Old Library", Register.FRAGMENT),
        ("describes old library", Register.COMMENT),
        ("It describes", Register.PROSE),
        ("It describes the old <code> .", Register.PROSE),
        ("It describes the old LIBRARY .", Register.PROSE),
    }
    assert styles[" ".join(sentence.words), Register.PROSE] > 2300


def test_only_simple_sentences_are_joined(corrupter):
    simple, other, complex_ = (
        corrupter.tagged(token_texts(text))
        for text in ("The shop is shut.", "We can wait here.", "We left when it rained.")
    )
    assert (
        " ".join(joined(simple, other, random.Random(0))) == "The shop is shut ; we can wait here ."
    )
    assert joined(simple, complex_, random.Random(0)) is None


def test_a_rule_repeats_inflects_and_forbids(corrupter):
    rules = Rules([parse_rule("!never to ADV* [make~>do~] DET? NN", "example", 1)])

    def errors(text):
        sentence = corrupter.tagged(text.split())
        return [error.make(sentence, i, random.Random(0)) for error, i in rules(sentence)]

    assert errors("Used to also often making an omelette") == [[(4, 5, ("doing",))]]
    assert errors("Try never to make an omelette") == []


def test_a_malformed_rule_is_named():
    with pytest.raises(ValueError, match="depends on"):
        parse_rule("depends on", "example", 1)


def test_every_class_in_a_rule_is_defined():
    tags = {"NN", "NNS", "NAME", "CODE", "NUM", "JJ", "JJR", "JJS", "RB", "VB", "VBP", "VBZ"}
    for rule in all_rules():
        elements = tuple(e.lstrip("!") for e in rule.before + rule.right + rule.after)
        names = {name for slots in expansions(elements) for each in slots for name in each}
        assert set(filter(str.isupper, names)) <= tags | {"VBD", "VBN", "VBG"}, rule


def test_each_fixed_phrase_is_found_in_its_carrier(corrupter):
    for rule in all_rules():
        if rule.carrier:
            assert list(Rules([rule])(corrupter.tagged(token_texts(rule.carrier)))), rule.carrier
            assert is_rare(rule.carrier), rule.carrier


def test_a_real_pattern_keeps_its_context_and_leaves_out_commas_and_wording(corrupter):
    def errors(text):
        return {error.wrong[0] for error, _ in Patterns(PAIRS)(corrupter.tagged(text.split()))}

    assert errors("this hinges on me") == {("of",)}
    assert errors("we sit on it") == errors("then , we get it") == set()


def test_a_misspelling_is_carried_over_to_other_words():
    misspeller, draw = Misspeller([("beleive", "believe")]), random.Random(0)
    assert Counter(misspeller.misspell("relieve", draw) for _ in range(99))["releive"] > 50


@pytest.mark.parametrize(
    "text", ["If it were so", "that he be told", "had had", "Plan A is", "an MP3.", "Bear in mind,"]
)
def test_rare_constructions_are_recognised(text):
    assert is_rare(text)
    assert not is_rare("It was a plan that would be good")


def test_the_stage_follows_its_seed(tmp_path):
    text, pairs, *outputs = folders = [tmp_path / str(number) for number in range(5)]
    for folder in folders:
        folder.mkdir()
    write_shard(text / "0.tsv", [Marked(sentence.split()) for sentence in ERRORS])
    write_shard(pairs / "0.tsv", PAIRS)
    for output, seed in zip(outputs, (1, 1, 2), strict=True):
        synthetic_errors(
            output, [text], [pairs], [], LEXICON_FILE, SyntheticSettings(9, (0, 2), seed)
        )
    first, again, other = map(sha256_of, shards(outputs))
    assert first == again != other
    assert len(list(read_marked(outputs[:1]))) >= 9 * len(ERRORS)
