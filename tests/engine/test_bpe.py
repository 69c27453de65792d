import random
from pathlib import Path

from tokenizers import ByteLevelBPETokenizer

import training
from engine.tagger.bpe import BytePairEncoding

TEXT = Path(training.__file__).parent / "sample/text.txt"
PIECES = [*"aaeeT01-_.'\"é²Ⅳßя中😀\u0301\xad", "'s", "'ll", "the", "ing", "1984", "n't"]


def test_words_are_split_as_the_tokenizers_library_splits_them():
    rng = random.Random(0)
    words = ["".join(rng.choices(PIECES, k=rng.randrange(1, 8))) for _ in range(3000)]
    words += TEXT.read_text("utf-8").split()
    library = ByteLevelBPETokenizer()
    library.train_from_iterator([" ".join(words[::2])], 2000, 1, show_progress=False)
    ours = BytePairEncoding(library.to_str())
    for word in [*words, *(f" {word}" for word in words)]:
        assert ours.encode(word) == library.encode(word).ids
