"""Reads the words of a cspell dictionary, which is either a plain list or a packed trie."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_TRIE_HEADER = re.compile(r"^TrieXv3\nbase=(\d+)\n.*?^__DATA__\n", re.MULTILINE | re.DOTALL)
_TRIE_STEP = re.compile(r"#(?P<shared>\w+);|(?P<back>[$<][<2-9]*)|\\?(?P<letter>.)")
# Marks make an entry a part of a compound, a forbidden word or a copy without accents.
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@dataclass
class _Node:
    is_word: bool = False
    children: dict[str, "_Node"] = field(default_factory=dict)

    def words(self, prefix: str = "") -> Iterator[str]:
        if self.is_word:
            yield prefix
        for letter, child in self.children.items():
            yield from child.words(prefix + letter)


def _trie(data: str, base: int) -> _Node:
    """The data is a depth-first walk. A letter goes down, and "<" goes up.

    "$" ends a word and goes up. A digit after either is the number of levels in all. "#N;" says
    that this node is the same as the Nth one, where nodes without children are not counted.
    """
    root = _Node()
    numbered, path = [root], [("", root)]
    for step in _TRIE_STEP.finditer(data.replace("\n", "")):
        letter, node = path[-1]
        if step["letter"]:
            node.children[step["letter"]] = child = _Node()
            numbered.append(child)
            path.append((step["letter"], child))
        elif step["shared"]:
            numbered.pop()
            path[-2][1].children[letter] = numbered[int(step["shared"], base)]
        else:
            if step["back"].startswith("$"):
                node.is_word = True
                if not node.children:
                    numbered.pop()
            del path[-sum(int(mark) - 1 if mark.isdigit() else 1 for mark in step["back"]) :]
    return root


def cspell_words(text: str) -> Iterator[str]:
    if header := _TRIE_HEADER.search(text):
        return filter(_WORD.fullmatch, _trie(text[header.end() :], int(header[1])).words())
    return filter(_WORD.fullmatch, text.splitlines())
