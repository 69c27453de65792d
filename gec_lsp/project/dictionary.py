"""Word lists: ours, and those that Harper and LTeX keep."""

import re
from functools import lru_cache
from pathlib import Path

from platformdirs import user_config_path

from gec_lsp.files.atomic import add_line

PROJECT_DICTIONARY = ".gec-lsp-dictionary.txt"
FOLDER_DICTIONARIES = (
    PROJECT_DICTIONARY,
    ".harper-dictionary.txt",
    *(f".vscode/ltex.dictionary.en{r}.txt" for r in ("", "-US", "-GB", "-CA", "-AU", "-NZ", "-ZA")),
)
_WORD = re.compile(r"\w[\w'’\u0300-\u036f-]*")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_LETTERS = re.compile(r"[a-z]+")


def user_dictionary(program: str = "gec-lsp") -> Path:
    return user_config_path(program, appauthor=False, roaming=True) / "dictionary.txt"


def parse_words(text: str) -> frozenset[str]:
    """A word to a line, or several between commas or spaces. `#` starts a comment."""
    lines = (_COMMENT.sub("", line) for line in text.splitlines())
    words = (word.strip('"') for line in lines for word in re.split(r"[\s,;]+", line))
    # In LTeX's lists, a leading hyphen takes a word away.
    return frozenset(word for word in words if word and not word.startswith("-"))


def words_in(text: str, dictionary: frozenset[str]) -> frozenset[str]:
    """All the dictionary's words that can protect a token of `text`, and perhaps a few more."""
    if not dictionary:
        return dictionary
    index = _by_first_letters(dictionary)
    present = index.keys() & {"", *_LETTERS.findall(text.lower())}
    return frozenset(word for letters in present for word in index[letters])


@lru_cache(maxsize=8)
def _by_first_letters(dictionary: frozenset[str]) -> dict[str, list[str]]:
    """A token and its word may differ in case, digits and marks, but not in their letters."""
    index: dict[str, list[str]] = {}
    for word in dictionary:
        letters = _LETTERS.search(word.lower())
        index.setdefault(letters[0] if letters else "", []).append(word)
    return index


def is_word(text: str) -> bool:
    return bool(_WORD.fullmatch(text))


def add_word(path: Path, word: str) -> None:
    """Raises OSError, DocumentError or ValueError."""
    if not is_word(word):
        raise ValueError("only a single word can be added to a dictionary")
    add_line(path, word)
