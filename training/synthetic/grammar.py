"""Errors of grammar for every word, also those that the real pairs never show.

Rates are per opportunity, for a learner who makes about one error in twelve words.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from lemminflect import getAllLemmas

from engine.lexicon.entries import AGREEMENT, DERIVATION, NUMBER, TENSE, VERB_FORM, Lexicon
from engine.tagger.tags import Words
from engine.text.tokens import CODE_KEY, is_word
from engine.text.word_classes import ARTICLES, AUXILIARIES, PREPOSITIONS, PRONOUNS
from training.synthetic.sites import Site, common_words, singly

_INFLECTION_RATES = {
    NUMBER: 0.016,
    AGREEMENT: 0.012,
    VERB_FORM: 0.018,
    TENSE: 0.003,
    DERIVATION: 0.01,
}
_COMMON_PREPOSITIONS = ("of", "in", "to", "for", "on", "with", "at", "from", "by", "about")
_BE = frozenset({"am", "is", "are", "was", "were", "be", "been", "being"})
_MODALS = frozenset({"can", "could", "may", "might", "must", "should", "will", "would"})
_DETERMINERS = ARTICLES | {"my", "your", "his", "her", "its", "our", "their", "this", "these", "'s"}
_CONJUNCTIONS = frozenset(
    {"and", "or", "but", "that", "if", "when", "because", "while", "although"}
)
_BEFORE_A_PHRASE = PREPOSITIONS | _BE | _CONJUNCTIONS | {"", ",", "have", "has"}
# What is written for the perfect of "be".
_SIMPLE_TENSES = {"has": [("is",), ("was",)], "have": [("are",), ("were",)]}
_FUNCTION_WORDS = AUXILIARIES | PREPOSITIONS | PRONOUNS | {"and", "there", "if", "than"}
# Any word of a group may be written for another. Whether that is an error depends on the context.
_CONFUSIONS = {
    0.03: """a an; this these; that those; much many; less fewer; other another others;
        its it's; their there they're; your you're; whose who's; then than; lets let's;
        doesn't don't; isn't aren't; wasn't weren't; hasn't haven't; is are; was were; has have;
        affect effect; affects effects; affected effected; accept except; lose loose; advice advise;
        principal principle; weather whether; choose chose; lead led; passed past; quite quiet;
        complement compliment; ensure insure; precede proceed; cite site sight; brake break;
        stationary stationery; discrete discreet; breath breathe; life live; lives lifes; peak peek;
        rise raise; rises raises; rising raising; lie lay; good well; few little; everyone every;
        though through thorough thought; beside besides; later latter; personal personnel""",
    0.006: """to too; of off; were where; know now; here hear; whole hole; write right; by buy;
        it they; it them; its their; itself themselves; he him; she her; we us; they them; i me;
        they their; you your; our us; who whom; who which; which what; that what; there it;
        be been being; make do; makes does; made done; say tell; since for; as like; as than;
        between among; no not; and an; or of; if of; is it; is in; form from; one on;
        can could; will would; should shall; the their; this the; where which""",
}


@cache
def parts_of_speech(key: str) -> frozenset[str]:
    """For content words only."""
    return frozenset(() if key in _FUNCTION_WORDS or not is_word(key) else getAllLemmas(key))


def _confusions() -> dict[str, list[tuple[float, list[Words]]]]:
    found: dict[str, list[tuple[float, list[Words]]]] = {}
    for rate, groups in _CONFUSIONS.items():
        for group in map(str.split, groups.split(";")):
            for word in group:
                found.setdefault(word, []).append((rate, singly(w for w in group if w != word)))
    return found


class Grammar:
    """`suffixes` are pairs of a right ending and a wrong one, which real pairs have confused."""

    def __init__(self, lexicon: Lexicon, suffixes: Sequence[tuple[str, str]]) -> None:
        self._lexicon, self._suffixes, self._confusions = lexicon, suffixes, _confusions()
        self._common = common_words(lexicon)
        self._anywhere, self._forms = cache(self._errors_in_word), cache(self._forms_by_kind)

    def __call__(self, words: Sequence[str], keys: Words) -> Iterator[Site]:
        for i, key in enumerate(keys):
            before = keys[i - 1] if i else ""
            is_name = i > 0 and words[i][0].isupper() and key != "i"
            starts_phrase = before in _BEFORE_A_PHRASE or parts_of_speech(before) == {"VERB"}
            if starts_phrase and (is_name or parts_of_speech(key) & {"NOUN", "ADJ"}):
                yield 0.02 if is_name else 0.1, i, i, [("the",)]
                yield 0.015, i, i, [(self._lexicon.article_before(key) or "a",)]
            if not is_name and is_word(key):
                for rate, wrong in self._anywhere(key):
                    yield rate, i, i + 1, wrong
                yield from self._in_context(keys, i, before)

    def _forms_by_kind(self, key: str) -> dict[int, list[Words]]:
        forms: dict[int, list[Words]] = {}
        for form, kind in self._lexicon.entry(key).inflections:
            forms.setdefault(kind, []).append((form,))
        return forms

    def _errors_in_word(self, key: str) -> list[tuple[float, Sequence[Words]]]:
        forms, parts = self._forms(key), parts_of_speech(key)
        errors: list[tuple[float, Sequence[Words]]] = [*self._confusions.get(key, ())]
        # "use" and "uses" differ in two ways, which must not double their rate.
        share = 0.6 if NUMBER in forms and AGREEMENT in forms else 1.0
        errors += [(share * _INFLECTION_RATES[kind], wrong) for kind, wrong in forms.items()]
        if NUMBER in forms and key.endswith("s"):
            errors.append((0.09, forms[NUMBER]))
        elif NUMBER in forms and parts == {"NOUN"}:
            errors.append((0.012, forms[NUMBER]))
        elif NUMBER not in forms and parts == {"NOUN"} and not key.endswith(("s", "y")):
            errors.append((0.012, [(key + "s",)]))
        if relatives := self._relatives(key) if parts else ():
            errors.append((0.014, relatives))
        if key in ARTICLES:
            errors.append((0.04, [()]))
        elif key in _FUNCTION_WORDS:
            errors.append((0.015 if key in _BE or key == "to" else 0.007, [()]))
        if key in PREPOSITIONS:
            errors.append((0.012, singly(w for w in _COMMON_PREPOSITIONS if w != key)))
        if "ADJ" in parts and key.endswith(("er", "est")) and key not in getAllLemmas(key)["ADJ"]:
            degree = "more" if key.endswith("er") else "most"
            plain = getAllLemmas(key)["ADJ"][0]
            errors.append((0.06, [(degree, key), (degree, plain), (plain,)]))
        return errors

    def _relatives(self, key: str) -> list[Words]:
        """Other words of the family: "economy" for "economic"."""
        inflected = {form for form, _ in self._lexicon.entry(key).inflections}
        words = (
            key.removesuffix(right) + wrong
            for right, wrong in self._suffixes
            if key.endswith(right) and len(key) - len(right) > 3
        )
        return singly(word for word in words if word in self._common and word not in inflected)

    def _in_context(self, keys: Words, i: int, before: str) -> Iterator[Site]:
        key, after = keys[i], keys[i + 1] if i + 1 < len(keys) else ""
        forms, parts = self._forms(key), parts_of_speech(key)
        if before in _DETERMINERS or not (key in AUXILIARIES or "VERB" in parts):
            return
        after_noun = before == CODE_KEY or "NOUN" in parts_of_speech(before)
        if AGREEMENT in forms and (key in AUXILIARIES or "NOUN" not in parts or after in ARTICLES):
            # A verb is drawn to agree with the nearest noun, and not with a subject further back.
            attracted = after_noun and before.endswith("s") == key.endswith("s")
            yield 0.15 if attracted else 0.03, i, i + 1, forms[AGREEMENT]
        if key in _SIMPLE_TENSES and after == "been":
            yield 0.04, i, i + 2, _SIMPLE_TENSES[key]
        elif key in _SIMPLE_TENSES and "VERB" in parts_of_speech(after):
            yield 0.04, i, i + 1, [(), (), _SIMPLE_TENSES[key][0]]
        others = forms.get(VERB_FORM, [])
        gerunds = [form for form in others if form[0].endswith("ing")]
        if before == "to" and gerunds:
            yield 0.015, i - 1, i + 1, [*gerunds, *gerunds, ("for", *gerunds[0])]
        elif before in _MODALS:
            yield 0.012, i, i, [("to",), ("be",)]
        elif key.endswith("ing") and others and before not in _BE:
            bare = min(others, key=lambda form: len(form[0]))
            yield 0.04, i, i + 1, [bare, bare, ("to", *bare)]
        elif before in _BE | {"has", "have", "had"} and others:
            yield 0.04, i, i + 1, others
        elif parts == {"VERB"} and (after_noun or before in PRONOUNS):
            yield 0.012, i, i, singly(("is", "are", "was", "have"))
        if parts and after in _DETERMINERS:
            yield 0.015, i + 1, i + 1, singly(_COMMON_PREPOSITIONS)
