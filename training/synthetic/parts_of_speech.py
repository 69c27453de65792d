"""A quick part-of-speech tagger for correct text, which gives no tag where it is in doubt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

from engine.tagger.tags import Words
from engine.text.tokens import CODE_KEY, is_word, key_of
from engine.text.word_classes import AUXILIARIES, PREPOSITIONS, PRONOUNS
from training.synthetic.inflection import readings
from training.synthetic.notation import slot
from training.synthetic.opportunities import Sentence

_BE, _HAVE, _ADVERBS, _NOUNS = slot("BE"), slot("HAVE"), slot("PLAIN_ADVERB"), slot("N")
_BEFORE_BASE, _INVERTED = slot("MODAL/WILL/DO/please"), slot("MODAL/DO/HAVE/IS")
_BEFORE_NOUN, _BEFORE_FINITE = slot("THE/PREP/every/'s"), slot("NOMINATIVE/who/which")
_IN_NOUN_PHRASE, _OBJECT = slot("DET/PREP/JJ/JJR/JJS/NUM/COUNT/'s"), slot("OBJECT")
_CLAUSE = slot("START/,/SUBORDINATOR/that/but/so/which/who")
_BEFORE_QUESTION, _PREDICATE = slot("START/WH/,"), slot("PREDICATE/DO/BE/HAVE")
_SINGULAR, _PLURAL = slot("he/she/it/this/INDEFINITE/NN/NAME"), slot("i/we/you/they/NNS")
_FUNCTION_WORDS = (
    AUXILIARIES
    | PREPOSITIONS - {"like"}
    | PRONOUNS
    | slot("DET/MODAL/DO/HAVE/BE/WILL/SUBORDINATOR/WH/COUNT/INDEFINITE/LINKER/OTHER_FUNCTION_WORD")
)
_EITHER_NUMBER = slot("EITHER_NUMBER")
_NOMINAL = frozenset({"NN", "NNS", "JJ"})


class PartsOfSpeech:
    """`text` shows how often each word is a verb, for those that can also be something else."""

    def __init__(self, text: Iterable[Sequence[str]]) -> None:
        self._verbal, self._nominal = Counter[str](), Counter[str]()
        for (first, second), n in Counter(p for words in text for p in pairwise(words)).items():
            first, second = key_of(first), key_of(second)
            self._verbal[second] += n * (first in _BEFORE_FINITE or first in _BEFORE_BASE)
            self._verbal[first] += n * (second in _OBJECT)
            self._nominal[second] += n * (first in _BEFORE_NOUN)
            self._nominal[first] += n * (second == "of")
        self._word = cache(self._readings_and_verb_share)

    def _readings_and_verb_share(self, key: str) -> tuple[Mapping[str, str], float]:
        tags = readings(key)
        if not any(tag[0] == "V" for tag in tags):
            return tags, 0
        if _NOMINAL.isdisjoint(tags):
            return tags, 1
        return tags, (self._verbal[key] + 1) / (self._verbal[key] + self._nominal[key] + 2)

    def tagged(self, words: Sequence[str]) -> Sentence:
        keys: Words = tuple(map(key_of, words))
        tags: list[str] = []
        # `before` is the last tag or function word that is no adverb. `subject` heads the first
        # noun phrase of a clause that still lacks its verb, and `auxiliary` opened a question.
        before, earlier, subject, auxiliary, has_verb = "^", "", "", "", False
        for word, key, after in zip(words, keys, (*keys[1:], "$"), strict=True):
            if key in ("be", "have", "do") and (before in _BEFORE_BASE or before == "to"):
                tag = "VB"
            elif key in _ADVERBS:
                tag = "RB"
            elif key in _FUNCTION_WORDS or key in _EITHER_NUMBER:
                tag = ""
            elif not is_word(key):
                tag = "CODE" if key == CODE_KEY else "NUM" if key[0] == "0" else ""
            elif word != key and (before != "^" or not readings(key)):
                tag = "NAME"
            else:
                opens = earlier in _CLAUSE or earlier in _INVERTED or earlier == "and"
                context = "" if before in ("it", "you", "this") and not opens else before
                tag = self._tag(key, context, after, "" if has_verb else subject, auxiliary)
            tags.append(tag)
            if key in _CLAUSE:
                subject, auxiliary, has_verb = "", "", False
            elif key in _INVERTED and before in _BEFORE_QUESTION and keys[-1] == "?":
                auxiliary = key
            elif tag[:1] == "V" or key in _PREDICATE:
                auxiliary, has_verb = "", True
            elif tag in _NOUNS and (not subject or before == subject):
                subject = tag
            if tag != "RB" and key != "not":
                earlier, before = before, key if key in _FUNCTION_WORDS else tag or key
        return Sentence(words, keys, tags)

    def _tag(self, key: str, before: str, after: str, subject: str, auxiliary: str) -> str:
        tags, verbal = self._word(key)
        if key.endswith("ly") and "RB" in tags and "NN" not in tags and not verbal:
            return "RB"
        if verbal and (tag := _verb_tag(tags, verbal, before, after, subject, auxiliary)):
            return tag
        in_phrase = before in _IN_NOUN_PHRASE and before not in ("this", "these", "those", "her")
        if verbal > (0.97 if in_phrase else 0.3):
            return ""
        if degree := next((tag for tag in ("JJR", "JJS") if tag in tags and "NN" not in tags), ""):
            return degree
        if "NNS" in tags:
            return "NNS"
        if "JJ" in tags and ("NN" not in tags or before in _BE or self._is_noun(after)):
            return "JJ"
        heads_phrase = in_phrase and (after in _PREDICATE or after in ("of", "."))
        return "NN" if "NN" in tags and ("JJ" not in tags or heads_phrase) else ""

    def _is_noun(self, key: str) -> bool:
        if key in _FUNCTION_WORDS or not is_word(key):
            return False
        tags, verbal = self._word(key)
        return verbal <= 0.5 and ("NN" in tags or "NNS" in tags)


def _verb_tag(
    tags: Mapping[str, str], verbal: float, before: str, after: str, subject: str, auxiliary: str
) -> str:
    likely = verbal > (0.08 if after in _OBJECT else 0.55)
    ends_subject = before in _NOUNS or before in _SINGULAR or before in _PLURAL
    wanted: tuple[str, ...] = ()
    if auxiliary:
        if ends_subject and (likely or before not in _NOUNS):
            wanted = ("VB",) if auxiliary in _BEFORE_BASE else ("VBN", "VBG")
    elif before in _BEFORE_BASE:
        wanted = ("VB",) if likely or before not in ("do", "does", "did") else ()
    elif before in ("to", "^"):
        wanted = ("VB", "VBG") if likely or (before == "to" and verbal > 0.3) else ()
    elif before in _BE or before in _HAVE:
        wanted = ("VBN", "VBG") if before in _BE else ("VBN",)
    elif before in PREPOSITIONS:
        wanted = ("VBG",) if likely else ()
    elif before in ("who", "which", "that"):
        wanted = ("VBZ", "VBP", "VBD") if likely or (before == "who") else ()
    elif ends_subject and (subject if before in _NOUNS else before):
        head = subject if before in _NOUNS else before
        if likely or (before not in _NOUNS and before != "this"):
            # After a noun, "used" is more often a participle than a past tense.
            past = before not in _NOUNS or "VBN" not in tags or after in _OBJECT
            wanted = ("VBP" if head in _PLURAL else "VBZ", "VBD" if past else "VBN")
    elif before[:1] == "V" and likely:
        wanted = ("VBG",)
    return next((tag for tag in wanted if tag in tags), "")
