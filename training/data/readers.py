"""Readers for each kind of corpus. A malformed row is reported with its file and line."""

import bz2
import gzip
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import IO, Any, NamedTuple

from engine import Edit, Register, Span, apply_edits
from engine.text.alignment import TokenEdit, apply_token_edits
from training.data.corpora import Corpus
from training.errors import TrainingError
from training.evaluation.maxmatch import Annotation, GoldEdit

_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_FRAGMENT_MARK = re.compile(r"\s*(?:#+|[-*+|]|\d+\.) ")


class Pair(NamedTuple):
    """A source and its corrections. M2 also gives the edits behind each one.

    `optional` is the target with matters of taste edited too, if there are any. Each of
    `alternatives` is the source with one error mended in another right way.
    """

    source: str
    targets: Sequence[str]
    annotations: Sequence[Annotation] = ()
    register: Register = Register.PROSE
    optional: str = ""
    alternatives: Sequence[str] = ()


class ListedWord(NamedTuple):
    """A row of SCOWL: `group` is like "british-words", and `size` runs from 10 (common) to 80."""

    word: str
    group: str
    size: int


def _malformed(path: Path, line: int, cause: str) -> TrainingError:
    return TrainingError(f"{path}:{line}: {cause}")


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                yield number, line.rstrip("\n")
    except UnicodeDecodeError as error:
        raise TrainingError(f"{path}: not UTF-8 ({error.reason}); save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise TrainingError(f"{path}: cannot be read: {error}") from error


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in numbered_lines(path) if line.strip())


def read_text(corpus: Corpus) -> Iterator[str]:
    return (line for _, line in _rows(corpus.path))


def read_pairs(corpus: Corpus) -> Iterator[Pair]:
    if corpus.kind == "parallel":
        return _read_parallel(corpus.path, corpus.targets)
    readers = {
        "pairs": _read_json_lines,
        "m2": read_m2,
        "lang8": _read_lang8,
        "documents": _read_documents,
    }
    return readers[corpus.kind](corpus.path)


def json_rows(path: Path) -> Iterator[tuple[int, Any]]:
    for number, line in _rows(path):
        try:
            row = json.loads(line)
            json.dumps(row, ensure_ascii=False).encode()  # refuses half a surrogate pair
        except ValueError as error:
            raise _malformed(path, number, f"not JSON ({str(error).split(':')[0]})") from error
        yield number, row


def _read_json_lines(path: Path) -> Iterator[Pair]:
    for number, row in json_rows(path):
        match row:
            case {"source": str(source), "target": str(target)}:
                register, optional = row.get("register", "prose"), row.get("optional", "")
                if register not in list(Register) or not isinstance(optional, str):
                    wanted = f'a "register" of {", ".join(Register)}, and a string under "optional"'
                    raise _malformed(path, number, f"expected {wanted}")
                yield Pair(source, [target], (), Register(register), optional)
            case _:
                raise _malformed(path, number, 'expected strings under "source" and "target"')


def _read_documents(path: Path) -> Iterator[Pair]:
    for number, row in json_rows(path):
        try:
            for start, end in row["sentences"]:
                plain, optional, alternatives = (
                    [
                        Edit(Span(a, b), new).shifted(-start)
                        for a, b, new in row.get(kind, ())
                        if start <= a < end
                    ]
                    for kind in ("edits", "optional", "alternatives")
                )
                register = _register_at(row["text"], start, row.get("language", "markdown"))
                source = row["text"][start:end]
                pair = edited_pair(source, plain, optional, register)
                yield pair._replace(alternatives=[apply_edits(source, [e]) for e in alternatives])
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            wanted = '"text", the ranges of its "sentences", and "edits" as [start, end, text]'
            raise _malformed(path, number, f"expected {wanted} ({error})") from error


def _register_at(text: str, offset: int, language: str) -> Register:
    line = text.rfind("\n", 0, offset) + 1
    if language not in ("markdown", "plaintext", "gitcommit"):
        return Register.COMMENT
    subject = language == "gitcommit" and line == 0
    return Register.FRAGMENT if subject or _FRAGMENT_MARK.match(text, line) else Register.PROSE


def edited_pair(
    source: str, plain: Sequence[Edit], optional: Sequence[Edit], register: Register
) -> Pair:
    """An optional edit that overlaps an earlier or a plain one is left out."""
    every = list(plain)
    for edit in optional:
        if all(e.span.end <= edit.span.start or edit.span.end <= e.span.start for e in every):
            every.append(edit)
    fuller = apply_edits(source, every) if len(every) > len(plain) else ""
    return Pair(source, [apply_edits(source, plain)], (), register, fuller)


def _read_parallel(source: Path, targets: Sequence[Path]) -> Iterator[Pair]:
    paths = [source, *targets]
    for number, rows in enumerate(zip_longest(*map(numbered_lines, paths)), 1):
        lines = [row[1] for row in rows if row]
        if not any(line.strip() for line in lines):
            continue
        if None in rows:
            raise _malformed(
                paths[rows.index(None)], number, "ends before the files parallel to it"
            )
        yield Pair(lines[0], lines[1:])


def _read_lang8(path: Path) -> Iterator[Pair]:
    """Columns: a count of corrections, three of bookkeeping, the sentence, its corrections."""
    for number, line in _rows(path):
        columns = line.split("\t")
        if len(columns) < 5 or not columns[0].isdigit():
            raise _malformed(path, number, "expected a count and four more tab-separated columns")
        yield Pair(columns[4], [text for text in columns[5:] if text.strip()] or [columns[4]])


def read_m2(path: Path) -> Iterator[Pair]:
    tokens: list[str] | None = None
    annotations: dict[int, list[GoldEdit]] = {}
    for number, line in chain(_rows(path), [(0, "S")]):
        mark, _, rest = line.strip().partition(" ")
        if mark == "S":
            if tokens is not None:
                gold = [annotations[who] for who in sorted(annotations)] or [[]]
                yield Pair(" ".join(tokens), [_corrected(tokens, edits) for edits in gold], gold)
            tokens, annotations = rest.split(), {}
        elif mark == "A" and tokens is not None:
            try:
                who, edit = _m2_edit(rest, len(tokens))
            except ValueError as error:
                form = "A START END|||TYPE|||CORRECTION|||REQUIRED|||COMMENT|||ANNOTATOR"
                raise _malformed(path, number, f"expected {form} ({error})") from error
            annotations.setdefault(who, []).extend([edit] if edit else [])
        else:
            raise _malformed(path, number, "expected an S line, or an A line after one")


def _m2_edit(row: str, length: int) -> tuple[int, GoldEdit | None]:
    span, kind, corrections, _, _, who = row.split("|||")
    start, end = map(int, span.split())
    if kind == "noop":
        return int(who), None
    if not 0 <= start <= end <= length:
        raise ValueError(f"the sentence has {length} tokens")
    options = ("" if text.strip() == "-NONE-" else text for text in corrections.split("||"))
    # "Um" marks a passage as unclear. Its empty correction is scored, but is no text to learn from.
    return int(who), GoldEdit(start, end, tuple(tuple(o.split()) for o in options), kind == "Um")


def _corrected(tokens: Sequence[str], annotation: Annotation) -> str:
    """Of overlapping edits, the first is made."""
    edits: list[TokenEdit] = []
    for gold in sorted(annotation, key=lambda gold: gold[:2]):
        if not gold.unclear and (not edits or gold.start >= edits[-1].end):
            edits.append(TokenEdit(gold.start, gold.end, gold.corrections[0]))
    return " ".join(apply_token_edits(tokens, edits))


def read_words(corpus: Corpus) -> Iterator[ListedWord]:
    """A word alone on its line counts as an everyday word of every dialect."""
    for number, line in _rows(corpus.path):
        match line.strip().split("\t"):
            case [word]:
                yield ListedWord(word, "english-words", 35)
            case [word, group, size] if size.isdecimal():
                yield ListedWord(word, group, int(size))
            case _:
                raise _malformed(corpus.path, number, "expected WORD, or WORD<tab>LIST<tab>SIZE")


def read_misspellings(corpus: Corpus) -> Iterator[tuple[str, str]]:
    for number, line in _rows(corpus.path):
        match line.strip().split("\t"):
            case [wrong, right]:
                yield wrong.strip(), right.strip()
            case _:
                raise _malformed(corpus.path, number, "expected MISSPELLING<tab>CORRECTION")
