"""Options for the edits that the tagger thinks possible."""

from collections.abc import Iterator, Mapping, Sequence

from engine.candidates.options import Option
from engine.candidates.prefilter import Prefilter
from engine.candidates.spelling import Spelling
from engine.lexicon.entries import Lexicon
from engine.lexicon.word_parts import splits, with_apostrophe
from engine.tagger import tags
from engine.text.alignment import TokenEdit, align, edits_of
from engine.text.sentences import Sentence

_LONGEST_COMPOUND = 4
_PROPOSED = {"tagger_option": 1.0}

# So many tokens become these words.
_Rewrite = tuple[int, tags.Words]


class Tagged:
    name = "tagger"
    score_names = (*_PROPOSED, "tagger_real_word", *Spelling.score_names)

    def __init__(self, lexicon: Lexicon, spelling: Spelling) -> None:
        self._lexicon, self._spelling = lexicon, spelling

    def options(self, sentence: Sentence, prefilter: Prefilter) -> Iterator[Option]:
        if not (odds := prefilter.odds):
            return
        for i, numbers in enumerate(odds.possible):
            names = [odds.tags.names[number] for number in numbers]
            changes = [option for name in names for option in self._changes(sentence, i, name)]
            yield from changes
            keep = Option(i, i + 1, (sentence.keys[i],), (), _PROPOSED)
            for name in names:
                if name.startswith(tags.INSERT) and name != tags.INSERT_OTHER:
                    words = name.removeprefix(tags.INSERT).split()
                    yield from (
                        _preceded(option, words) for option in (keep, *changes) if option.target
                    )

    def _changes(self, sentence: Sentence, i: int, tag: str) -> Iterator[Option]:
        key = sentence.keys[i]
        if sentence.tokens[i].protected:
            return
        if tag == tags.RESPELL and self._lexicon.knows(key):
            for words, scores in self._spelling.respellings(key).items():
                yield _option(
                    sentence, i, (1, tuple(words.split())), {**scores, "tagger_real_word": 1}
                )
        elif tag in (tags.CAPITAL, tags.LOWER):
            if word := self._recased(sentence, i, tag):
                yield Option(i, i + 1, (key,), (TokenEdit(i, i + 1, (word,)),), _PROPOSED)
        else:
            for rewrite in self._rewrites(sentence.keys[i : i + _LONGEST_COMPOUND], tag):
                if rewrite[1] != sentence.keys[i : i + rewrite[0]]:
                    yield _option(sentence, i, rewrite, _PROPOSED)

    def _recased(self, sentence: Sentence, i: int, tag: str) -> str | None:
        """A heading or a list item may have any capitals."""
        token, plain = sentence.tokens[i], not (sentence.fragment or sentence.shouted)
        if token.text.isupper() and len(token.text) > 1:
            return None
        if tag == tags.LOWER:
            lowers = plain and i in sentence.names and self._lexicon.is_lower_case(token.key)
            return token.key if lowers else None
        if cased := self._lexicon.entry(token.key).cased:
            return cased if cased != token.text and (i or token.text.islower()) else None
        opens = i == 0 and plain and sentence.finished and self._lexicon.entry(token.key).everyday
        return token.key.capitalize() if opens and token.text.islower() else None

    def _rewrites(self, keys: tags.Words, tag: str) -> Iterator[_Rewrite]:
        """`keys` begin with the tagged one."""
        key, knows = keys[0], self._lexicon.knows
        argument = tag.partition(":")[2]
        if tag == tags.DELETE:
            yield 1, ()
        elif tag == tags.SWAP and len(keys) > 1:
            yield 2, (keys[1], key)
        elif tag == tags.JOIN and len(keys) > 1:
            yield from ((2, (word,)) for word in [key + keys[1].replace("'", "")] if knows(word))
        elif tag == tags.HYPHENATE:
            compounds = ((n, "-".join(keys[:n])) for n in range(2, len(keys) + 1))
            yield from ((n, (word,)) for n, word in compounds if knows(word) and "'" not in word)
        elif tag == tags.SPLIT:
            yield from ((1, words) for words in self._splits(key))
        elif tag == tags.MOVE_SPACE and len(keys) > 1:
            yield from ((2, tuple(words.split())) for words in splits(key + keys[1], self._lexicon))
        elif tag == tags.APOSTROPHE:
            spellings = [tuple(words.split()) for words in with_apostrophe(key, self._lexicon)]
            yield from ((1, words) for words in spellings or self._possessive(key))
        elif tag in tags.VERB_TAGS:
            forms = zip(tags.VERB_TAGS, self._lexicon.entry(key).verb_forms, strict=False)
            yield from ((1, (form,)) for name, form in forms if name == tag)
        elif tag.startswith(tags.REPLACE):
            yield 1, (argument,)
        elif tag.startswith(tags.FORM):
            inflected = dict.fromkeys(form for form, _ in self._lexicon.entry(key).inflections)
            yield from ((1, (form,)) for form in inflected if tags.ending(form) == argument)
        elif tag.startswith(tags.SUFFIX):
            old, _, new = argument.partition(">")
            if key.endswith(old) and self._lexicon.entry(word := key.removesuffix(old) + new).known:
                yield 1, (word,)

    def _splits(self, key: str) -> Iterator[tags.Words]:
        if "-" in key:
            yield tuple(key.split("-"))
            return
        yield from self._possessive(key)
        yield from (tuple(words.split()) for words in splits(key, self._lexicon))

    def _possessive(self, key: str) -> Iterator[tags.Words]:
        if key.endswith("s") and self._lexicon.knows(key[:-1]):
            yield key[:-1], "'s"


def _option(
    sentence: Sentence, start: int, rewrite: _Rewrite, scores: Mapping[str, float]
) -> Option:
    length, target = rewrite
    edits = edits_of(align(sentence.keys[start : start + length], target), target, start)
    return Option(start, start + length, target, edits, scores)


def _preceded(option: Option, words: Sequence[str]) -> Option:
    added = tuple(TokenEdit(option.start, option.start, (word,)) for word in words)
    return option._replace(target=(*words, *option.target), edits=added + option.edits)
