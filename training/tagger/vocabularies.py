"""The stages that choose the tagger's subwords and its tags."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers

from engine.lexicon.entries import Lexicon
from engine.tagger.subwords import SPECIAL_SUBWORDS, spaced
from engine.tagger.tags import (
    APOSTROPHE,
    ENDINGS,
    FORM,
    INSERT,
    INSERT_OTHER,
    MOVE_SPACE,
    PLAIN_TAGS,
    REPLACE,
    SUFFIX,
    VERB_TAGS,
    steps_in,
)
from engine.text.tokens import key_of
from training.data.cased import read_marked, read_shard, shards, word_counts
from training.errors import TrainingError
from training.tagger.settings import TagCounts

TOKENISER = "tokenizer.json"
TAGS = "tags.json"
_SYNTHETIC_LINES_PER_SHARD = 4000


def _pretrained_bpe(encoder: str) -> tuple[dict[str, int], list[tuple[str, str]]]:
    local = Path(encoder, TOKENISER)
    try:
        whole = (
            Tokenizer.from_file(str(local))
            if local.exists()
            else Tokenizer.from_pretrained(encoder)
        )
    except Exception as error:  # the library raises no narrower kind
        raise TrainingError(f"The encoder {encoder} cannot be loaded: {error}") from error
    model = json.loads(whole.to_str())["model"]
    if model["type"] != "BPE" or not whole.get_vocab().keys() >= set(SPECIAL_SUBWORDS):
        raise TrainingError(f"The encoder {encoder} is no RoBERTa model.")
    return whole.get_vocab(), [(left, right) for left, right in model["merges"]]


def _tokeniser(numbers: dict[str, int], merges: list[tuple[str, str]]) -> Tokenizer:
    tokeniser = Tokenizer(models.BPE(numbers, merges))
    tokeniser.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    return tokeniser


def subword_vocabulary(output: Path, encoder: str, text: Sequence[Path], size: int) -> None:
    """Keeps the commonest subwords and those that they are merged from, so they split as before."""
    numbers, merges = _pretrained_bpe(encoder)
    whole, counts = _tokeniser(numbers, merges), Counter[str]()
    for word, count in word_counts(text).items():
        for subword in whole.encode(spaced(word)).tokens:
            counts[subword] += count
    parts = {left + right: (left, right) for left, right in merges}
    kept = {*SPECIAL_SUBWORDS, *pre_tokenizers.ByteLevel.alphabet()}

    def keep(subword: str) -> None:
        kept.add(subword)
        for part in parts.get(subword, ()):
            keep(part)

    for subword, _ in counts.most_common():
        if len(kept) < size:
            keep(subword)
    # The order stays, and with it the padding's number, from which RoBERTa counts positions.
    ordered = sorted(kept, key=numbers.__getitem__)
    pruned = _tokeniser(
        {subword: number for number, subword in enumerate(ordered)},
        [merge for merge in merges if "".join(merge) in kept],
    )
    pruned.save(str(output / TOKENISER), pretty=False)


def pretrained_numbers(subwords: Path, encoder: str) -> list[int]:
    """For each subword that was kept, its number in the pretrained encoder."""
    numbers, _ = _pretrained_bpe(encoder)
    kept = Tokenizer.from_file(str(subwords / TOKENISER)).get_vocab()
    if not kept.keys() <= numbers.keys():
        raise TrainingError(f"The encoder {encoder} has other subwords than the tagger.")
    return [numbers[subword] for subword in sorted(kept, key=kept.__getitem__)]


def tag_vocabulary(
    output: Path, pairs: Sequence[Path], synthetic: Path, lexicon: Path, sizes: TagCounts
) -> None:
    """The closed kinds of tag, and of each open kind those that name the most edits."""
    sample = (
        m for s in shards([synthetic]) for m in islice(read_shard(s), _SYNTHETIC_LINES_PER_SHARD)
    )
    runs = Counter(
        (tuple(map(key_of, words[start:end])), new)
        for sentences in (read_marked(pairs), sample)
        for words, edits, *_ in sentences
        for start, end, new in edits
    )
    known = Lexicon(lexicon)
    steps = [(step.names, count) for run, count in runs.items() for step in steps_in(*run, known)]
    names = dict.fromkeys(
        [*PLAIN_TAGS, APOSTROPHE, MOVE_SPACE, *VERB_TAGS, *(FORM + ending for ending in ENDINGS)]
    )
    for kind, size in (
        (SUFFIX, sizes.suffixes),
        (REPLACE, sizes.replacements),
        (INSERT, sizes.insertions),
    ):
        counts = Counter[str]()
        for choices, count in steps:
            first = next((name for name in choices if name in names or name.startswith(kind)), "")
            if first.startswith(kind):
                counts[first] += count
        fixed = [INSERT, INSERT_OTHER] if kind == INSERT else []
        names |= dict.fromkeys(fixed + [name for name, _ in counts.most_common(size)])
    (output / TAGS).write_text(json.dumps(list(names)))
