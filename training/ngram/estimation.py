"""The n-gram stage: modified Kneser-Ney by `lmplz`, then a quantised trie."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from training.data.preparation import SENTENCES
from training.errors import TrainingError
from training.ngram.programs import kenlm_program, run_program

MODEL = "model.kenlm"
# Sorting spills to disk beyond this. Small inputs get less, since all of it is touched.
_MOST_MEGABYTES = 4000


@dataclass(frozen=True)
class NgramSettings:
    """An n-gram is dropped if it occurs at most `prune[n - 1]` times. The order is `len(prune)`."""

    prune: list[int]
    probability_bits: int
    backoff_bits: int


def language_model(output: Path, prepared: Sequence[Path], settings: NgramSettings) -> None:
    with tempfile.TemporaryDirectory(dir=output) as work:
        text, arpa = Path(work, "text"), Path(work, "arpa")
        with text.open("wb") as joined:
            for folder in prepared:
                with (folder / SENTENCES).open("rb") as part:
                    shutil.copyfileobj(part, joined)
        if not (size := text.stat().st_size):
            raise TrainingError("No training sentences are left after cleaning and holding out.")
        memory = f"{min(100 + size // 50_000, _MOST_MEGABYTES)}M"
        order = ["--order", str(len(settings.prune)), "--prune", *map(str, settings.prune)]
        space = ["--memory", memory, "--temp_prefix", work, "--discount_fallback"]
        run_program([kenlm_program("lmplz"), *order, *space, "--text", text, "--arpa", arpa])
        bits = ["-q", str(settings.probability_bits), "-b", str(settings.backoff_bits), "-a", "64"]
        # -v leaves out the words themselves: queries need only their hashes.
        space = ["-v", "-S", memory, "-T", work]
        run_program([kenlm_program("build_binary"), *bits, *space, "trie", arpa, output / MODEL])
