"""A real word written for another: one that sounds or looks alike, or one of the same family."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations

from training.synthetic.inflection import forms_of, readings
from training.synthetic.notation import DATA, entries_of
from training.synthetic.opportunities import Opportunity, Replacement, Sentence, singly

_HIGHEST_RATE = 0.2
# A confusion may make up about this share of the uses of the word that is wrongly written.
_SHARE_OF_WRONG_WORD = 0.5
# A word with this many uses is confused at the highest rate, and commoner ones ever less often.
_RARE_USES = 400
_SHORTEST_STEM = 4


def _confusions() -> Iterator[tuple[str, str]]:
    """Pairs of a right word and a wrong one."""
    for entry in entries_of(DATA / "confusions.txt"):
        rights, directed, wrongs = (part.split() for part in entry.partition(">"))
        pairs = [(r, w) for r in rights for w in wrongs] if directed else permutations(rights, 2)
        for right, wrong in pairs:
            yield right.removesuffix("~"), wrong.removesuffix("~")
            if right.endswith("~") and wrong.endswith("~"):
                ours, theirs = forms_of(right[:-1]), forms_of(wrong[:-1])
                yield from (
                    (ours[t][0], theirs[t][0]) for t in ours if t in theirs and t[0] in "VN"
                )


class WordChoice:
    """`uses` counts the common words in a large corpus."""

    def __init__(self, uses: Mapping[str, float]) -> None:
        self._uses = uses
        self._confused: dict[str, list[str]] = {}
        for right, wrong in dict.fromkeys(_confusions()):
            self._confused.setdefault(right, []).append(wrong)
        self._endings = [entry.split() for entry in entries_of(DATA / "endings.txt")]
        self._errors = cache(self._errors_in_word)

    def __call__(self, sentence: Sentence) -> Iterator[Opportunity]:
        for i, (key, tag) in enumerate(zip(sentence.keys, sentence.tags, strict=True)):
            if tag != "NAME":
                for error in self._errors(key, tag):
                    yield error, i

    def _errors_in_word(self, key: str, tag: str) -> list[Replacement]:
        uses = self._uses.get(key, _RARE_USES)
        limit = _HIGHEST_RATE * min(1, _RARE_USES / uses) ** 0.55
        errors = [
            Replacement("confusion", min(limit, self._room(wrong) / uses), [(wrong,)])
            for wrong in self._confused.get(key, ())
        ]
        if relatives := singly(self._relatives(key, tag)):
            errors.append(Replacement("word-form", 0.012, relatives))
        return errors

    def _room(self, wrong: str) -> float:
        return _SHARE_OF_WRONG_WORD * max(self._uses.get(wrong, 0), _RARE_USES)

    def _relatives(self, key: str, tag: str) -> Iterator[str]:
        """Words of the family that have another part of speech: "importance" for "important"."""
        for first, second in self._endings:
            for right, wrong in (first, second), (second, first):
                (right_tag, _, ending), (_, _, other) = right.partition("-"), wrong.partition("-")
                if tag == right_tag and key.endswith(ending):
                    stem = key.removesuffix(ending)
                    word = stem + other
                    if len(stem) >= _SHORTEST_STEM and self._uses.get(word, 0) > _RARE_USES / 2:
                        tags = readings(word)
                        if wrong.partition("-")[0] in tags and tag not in tags:
                            yield word
