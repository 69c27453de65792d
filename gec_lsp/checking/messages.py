"""The message of a finding: what to change, and why. It is plain text."""

from collections.abc import Sequence

from engine import Category, Span, split_tokens

_MARKS = {
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    ".": "full stop",
    "?": "question mark",
    "!": "exclamation mark",
    "(": "opening bracket",
    ")": "closing bracket",
}
_APOSTROPHES = "'", "’"
# Only the writer knows which word was meant.
_GUESSES = Category.SPELLING, Category.WORD_CHOICE


def describe(category: Category, old: str, new: str, reason: str = "") -> str:
    """Says how the words `old` become `new`. Both may hold neighbours that stay."""
    old, new = " ".join(old.split()), " ".join(new.split())
    if category is Category.DIALECT:
        return f"{quoted([old])} is spelled {quoted([new])} in the chosen variety of English."
    return f"{_instruction(category, old, new)} {reason}".rstrip()


def quoted(words: Sequence[str]) -> str:
    return f"“{' '.join(words)}”"


def _instruction(category: Category, old: str, new: str) -> str:
    spans, new_spans = split_tokens(old), split_tokens(new)
    was, becomes = [span.of(old) for span in spans], [span.of(new) for span in new_spans]
    if was == becomes and (spacing := _respacing(old, new, spans, new_spans)):
        return spacing
    # A capital that only passes from one first word to the next is not worth a mention.
    keys, new_keys = ([word.lower() for word in words] for words in (was, becomes))
    if category is Category.WORD_ORDER and (move := _move(was, keys, new_keys)):
        return move
    if keys == new_keys:
        keys, new_keys = was, becomes
    head = _shared_length(keys, new_keys)
    tail = _shared_length(keys[head:][::-1], new_keys[head:][::-1])
    removed, added = _text(old, spans, head, tail), _text(new, new_spans, head, tail)
    in_word = removed.startswith(_APOSTROPHES) or added.startswith(_APOSTROPHES)
    if (in_word and old and new) or not (removed or added):
        return f"Write {quoted([new])} instead of {quoted([old])}."
    if removed and added:
        if category in _GUESSES:
            return f"Did you mean {_named(added, 'a')} instead of {_named(removed, 'the')}?"
        return f"Use {_named(added, 'a')} instead of {_named(removed, 'the')}."
    if removed:
        one = "one " if category is Category.REPEATED_WORD and " " not in removed else ""
        return f"Remove {one}{_named(removed, 'the')}."
    before = f" before {_named(was[-tail], 'the')}" if tail else ""
    after = f" after {_named(was[head - 1], 'the')}" if head else ""
    return f"Add {_named(added, 'a')}{(after or before) if added in _MARKS else (before or after)}."


def _named(text: str, article: str) -> str:
    if (mark := _MARKS.get(text)) is None:
        return quoted([text])
    return f"an {mark}" if article == "a" and mark[0] in "eo" else f"{article} {mark}"


def _shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    differences = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _text(text: str, tokens: Sequence[Span], head: int, tail: int) -> str:
    """What is left without `head` tokens at the start and `tail` at the end."""
    middle = tokens[head : len(tokens) - tail]
    return text[middle[0].start : middle[-1].end] if middle else ""


def _move(words: Sequence[str], keys: list[str], new_keys: list[str]) -> str | None:
    """Where one word passes several others. A swap of two is clearer when it is quoted."""
    start = _shared_length(keys, new_keys)
    end = len(keys) - _shared_length(keys[::-1], new_keys[::-1])
    if end - start < 3 or len(keys) != len(new_keys):
        return None
    old, new = keys[start:end], new_keys[start:end]
    first, last = _named(words[start], "the"), _named(words[end - 1], "the")
    if new == [*old[1:], old[0]]:
        return f"Move {first} after {last}."
    return f"Move {last} before {first}." if new == [old[-1], *old[:-1]] else None


def _respacing(old: str, new: str, spans: Sequence[Span], new_spans: Sequence[Span]) -> str | None:
    for span, new_span in zip(spans, new_spans, strict=True):
        if span.of(old) not in _MARKS:
            continue
        mark = _named(span.of(old), "the")
        before = new[: new_span.start].endswith(" ") - old[: span.start].endswith(" ")
        after = new[new_span.end :].startswith(" ") - old[span.end :].startswith(" ")
        side = "before" if before else "after"
        if before * after < 0:
            return f"Move the space to the other side of {mark}."
        if before or after:
            return f"{'Add a' if before + after > 0 else 'Remove the'} space {side} {mark}."
    return None
