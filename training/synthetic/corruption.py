"""The synthetic errors stage."""

import gc
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from operator import itemgetter
from pathlib import Path

from rapidfuzz.distance import OSA
from tqdm import tqdm

from engine.lexicon.entries import Lexicon
from engine.tagger.tags import SUFFIX, Words, suffix_tag
from engine.text.alignment import TokenEdit
from engine.text.tokens import is_editable, is_word, key_of
from training.data.cased import Marked, read_marked, read_shard, shard_path, shards, write_shard
from training.data.corpora import Corpus
from training.data.readers import read_misspellings
from training.synthetic.grammar import Grammar
from training.synthetic.mechanics import MISSPELT, Mechanics
from training.synthetic.misspellings import Misspeller
from training.synthetic.patterns import Patterns
from training.synthetic.shapes import HARD, reshaped
from training.synthetic.sites import Generator, Site
from training.workers import worker_pool

_SUFFIXES = 150
_HARD_REPEATS = 3


@dataclass(frozen=True)
class SyntheticSettings:
    """Each sentence is corrupted `copies` times, each time at one of the `intensities`.

    At an intensity of 0 it stays correct, and at 1 it gets about as many errors as a learner makes.
    """

    copies: int
    intensities: tuple[float, ...]
    seed: int


class Corrupter:
    def __init__(
        self, pairs: Sequence[Marked], misspellings: Sequence[tuple[str, str]], lexicon: Lexicon
    ) -> None:
        self._lexicon = lexicon
        slips, suffixes = list(misspellings), Counter[str]()
        for wrong, right in _substitutions(pairs):
            if not lexicon.knows(wrong):
                slips.append((wrong, right))
            elif lexicon.knows(right) and (tag := suffix_tag(wrong, right)):
                suffixes[tag.removeprefix(SUFFIX)] += 1
        endings = [tag.partition(">") for tag, _ in suffixes.most_common(_SUFFIXES)]
        confused = [(right, wrong) for wrong, _, right in endings]
        self._misspeller = Misspeller(
            (wrong, right)
            for wrong, right in slips
            if wrong.isalpha() and right.isalpha() and 0 < OSA.distance(wrong, right) <= 3
        )
        self._generators: list[Generator] = [
            Patterns(pairs),
            Grammar(lexicon, list(dict.fromkeys(confused + [pair[::-1] for pair in confused]))),
            Mechanics(lexicon),
        ]

    def corrupt(
        self, words: Sequence[str], intensities: Sequence[float], draw: random.Random
    ) -> Iterator[Marked]:
        """A copy of the correct sentence `words` for each intensity."""
        keys = tuple(map(key_of, words))
        sites = [site for generator in self._generators for site in generator(words, keys)]
        totals = list(accumulate(map(itemgetter(0), sites)))
        for intensity in intensities:
            # Errors arrive as in a Poisson process.
            count, waited = 0, draw.expovariate(1)
            while totals and waited < intensity * totals[-1]:
                count, waited = count + 1, waited + draw.expovariate(1)
            chosen = draw.choices(sites, cum_weights=totals, k=count) if count else []
            yield self._written(words, keys, self._errors(words, chosen, draw))

    def _errors(
        self, words: Sequence[str], sites: Sequence[Site], draw: random.Random
    ) -> list[TokenEdit]:
        """In order, and apart from each other unless both replace words."""
        errors: list[TokenEdit] = []
        for _, start, end, ways in sorted(sites, key=itemgetter(1, 2)):
            wrong = draw.choice(ways)
            if wrong == MISSPELT:
                wrong = (self._misspeller.misspell(words[start].lower(), draw),)
            unchanged = wrong == tuple(words[start:end])
            if unchanged or start == len(words) or not all(is_editable(w.lower()) for w in wrong):
                continue
            if errors and start < errors[-1].end + (start == end or not errors[-1].words):
                continue
            if wrong or end < len(words):
                errors.append(TokenEdit(start, end, wrong))
        return errors

    def _written(self, words: Sequence[str], keys: Words, errors: Sequence[TokenEdit]) -> Marked:
        source: list[str] = []
        edits, done = [], 0
        for start, end, wrong in errors:
            source += words[done:start]
            recased = end == start + 1 and [key_of(word) for word in wrong] == [keys[start]]
            right = tuple(words[start:end]) if recased else keys[start:end]
            edits.append(TokenEdit(len(source), len(source) + len(wrong), right))
            source += wrong
            if wrong and not recased and start < end and words[start][0].isupper():
                source[-len(wrong)] = (
                    wrong[0] if start and keys[start] == "i" else wrong[0].capitalize()
                )
            done = end
        source += words[done:]
        if errors and errors[0].start == 0 and words[0][0].isupper():
            self._move_capital(source, errors[0])
        return Marked(source, edits)

    def _move_capital(self, source: list[str], first: TokenEdit) -> None:
        if first.words and first.end:
            return
        displaced = len(first.words)
        if displaced and source[displaced].istitle():
            key = key_of(source[displaced])
            source[displaced] = key if self._lexicon.is_lower_case(key) else source[displaced]
        if is_word(source[0]):
            source[0] = source[0].capitalize()


def _substitutions(pairs: Sequence[Marked]) -> Iterator[tuple[str, str]]:
    for words, edits, *_ in pairs:
        for start, end, right in edits:
            if end - start == len(right) == 1 and key_of(words[start]) != right[0].lower():
                yield key_of(words[start]), right[0].lower()


@cache
def _corrupter(pairs: tuple[Path, ...], lists: tuple[Corpus, ...], lexicon: Path) -> Corrupter:
    listed = [(a.lower(), b.lower()) for corpus in lists for a, b in read_misspellings(corpus)]
    # The tables are millions of objects without cycles, which collection would visit for ever.
    gc.disable()
    return Corrupter(list(read_marked(pairs)), listed, Lexicon(lexicon))


def _corrupt_shard(
    output: Path,
    model: tuple[tuple[Path, ...], tuple[Corpus, ...], Path],
    settings: SyntheticSettings,
    number: int,
    shard: Path,
) -> None:
    corrupter, draw = _corrupter(*model), random.Random(f"{settings.seed} {number}")

    def sentences() -> Iterator[Marked]:
        for words, *_ in read_shard(shard):
            correct = reshaped(words, draw)
            copies = settings.copies * (_HARD_REPEATS if HARD.search(" ".join(correct)) else 1)
            yield from corrupter.corrupt(
                correct, draw.choices(settings.intensities, k=copies), draw
            )

    write_shard(shard_path(output, number), sentences())


def synthetic_errors(
    output: Path,
    text: Sequence[Path],
    pairs: Sequence[Path],
    misspellings: Sequence[Corpus],
    lexicon: Path,
    settings: SyntheticSettings,
) -> None:
    """Corrupts `text` with what `pairs` and `misspellings` show, and with the generators."""
    work, model = shards(text), (tuple(pairs), tuple(misspellings), lexicon)
    with worker_pool() as workers:
        done = workers.map(partial(_corrupt_shard, output, model, settings), range(len(work)), work)
        list(tqdm(done, "synthetic errors", len(work), disable=None))
