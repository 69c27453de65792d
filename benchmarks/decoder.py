"""Measures the engine alone: CPU time to load, and sentences per CPU second once loaded.

python benchmarks/decoder.py TEXT [--model DIR]

It also times the same bundle with its networks switched off. The two take turns, a few sentences
at a time, so that a busy machine slows both alike.
"""

import argparse
import json
import shutil
import tempfile
import time
from pathlib import Path

_TURN = 20


def _without_networks(bundle: Path, folder: Path) -> Path:
    copy = shutil.copytree(bundle, folder / "bundle")
    manifest = json.loads((copy / "manifest.json").read_bytes())
    for name in "nnglm", "nnjm":
        manifest["weights"].pop(name, None)
    (copy / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()

    began = time.process_time()
    from engine import Corrector, split_sentences

    whole = Corrector(options.model)
    print(f"{whole.description}: imported and loaded in {time.process_time() - began:.2f} CPU s")
    text = options.text.read_text(encoding="utf-8-sig")
    sentences = [span.of(text) for span in split_sentences(text)]
    print(f"{len(sentences):,} sentences of {len(text.split()) / len(sentences):.1f} words")

    with tempfile.TemporaryDirectory() as folder:
        plain = Corrector(_without_networks(whole.path, Path(folder)))
        seconds = {whole: 0.0, plain: 0.0}
        for start in range(0, len(sentences), _TURN):
            for corrector in seconds:
                began = time.process_time()
                for sentence in sentences[start : start + _TURN]:
                    corrector.check(sentence, sensitivity="eager")
                seconds[corrector] += time.process_time() - began
    for name, total in zip(("whole", "without networks"), seconds.values(), strict=True):
        each = total / len(sentences)
        print(f"{name}: {1 / each:.0f} sentences per CPU second, {1000 * each:.1f} ms each")


if __name__ == "__main__":
    main()
