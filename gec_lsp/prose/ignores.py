"""Comments that switch checking off: this project's, and those of LTeX, Vale and Harper."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from engine import Category, Span, error_kinds
from gec_lsp.files.line_breaks import LINE_BREAK
from gec_lsp.prose.blocks import Comment, Language, Prose

_NONE: frozenset[str] = frozenset()
_SPELLING = frozenset({Category.SPELLING, Category.DIALECT})
_OWN = re.compile(r"gec-lsp:\s*(off|on|ignore-next-line|ignore-file)(?![\w-])(.*)")
_LTEX = re.compile(r"ltex:\s*(\S.*)", re.IGNORECASE)
_VALE = re.compile(r"vale\s+(?:(on|off)\s*$|([\w.]+)(\[.*\])?\s*=\s*(YES|NO)\b)")
_CSPELL = re.compile(r"(?:cspell|spell-?checker):\s*(?:words?|ignore)\s+(.+)", re.IGNORECASE)
_HARPER = re.compile(r"(?:harper|spellcheck|spell-?checker): ?ignore")
_TEXT_LINE = re.compile(r"\S[^\r\n]*")
_VALE_RULES = {"Vale.Spelling": _SPELLING, "Vale.Repetition": frozenset({Category.REPEATED_WORD})}


def is_directive(comment: str) -> bool:
    return any(pattern.match(comment) for pattern in (_OWN, _LTEX, _VALE, _CSPELL, _HARPER))


def skips_comment_run(comment: str) -> bool:
    """In source code, Harper's directive covers all the adjacent comments."""
    return bool(_HARPER.search(comment))


class Ignores:
    """Which categories are switched off at each offset of a document, and the words it accepts."""

    def __init__(self, document: str, prose: Prose, rules: Iterable[str] = ()) -> None:
        """`rules` names the project's own rules, which count as categories."""
        self._all = frozenset([*Category, *rules])
        self.is_identifier = prose.identifiers.__contains__
        self._words: set[str] = set()
        self._everywhere = self._off = _NONE
        self._foreign = False
        self._starts, self._regions = [0], [_NONE]
        self._lines: list[tuple[Span, frozenset[str]]] = []
        comments = [*_language_switches(prose.languages), *prose.comments]
        for comment in sorted(comments, key=lambda comment: comment.span.start):
            self._read(document, comment.text.strip(), comment.span)
            if (off := self._all if self._foreign else self._off) != self._regions[-1]:
                self._starts.append(comment.span.start)
                self._regions.append(off)
        self._lines.sort(key=lambda line: line[0])
        self.words = frozenset(self._words)

    def at(self, offset: int) -> frozenset[str]:
        off = self._everywhere | self._regions[bisect_right(self._starts, offset) - 1]
        index = bisect_right(self._lines, offset, key=lambda line: line[0].start)
        while index and offset < self._lines[index - 1][0].end:
            index -= 1
            off |= self._lines[index][1]
        return off

    def covers(self, span: Span) -> bool:
        """Whether all of `span` lies in one region where nothing is reported."""
        first, last = (bisect_right(self._starts, at) - 1 for at in (span.start, span.end - 1))
        return self._everywhere >= self._all or (
            first == last and self._regions[first] >= self._all
        )

    def _read(self, document: str, text: str, span: Span) -> None:
        if own := _OWN.match(text):
            categories = _categories(own[2], self._all)
            if own[1] == "ignore-file":
                self._everywhere |= categories
            elif own[1] == "ignore-next-line":
                # Some formats need a blank line after a comment, so those do not count.
                if line := _TEXT_LINE.search(document, _next_line(document, span.end - 1)):
                    self._lines.append((Span(*line.span()), categories))
            else:
                self._switch(categories, on=own[1] == "on")
        elif ltex := _LTEX.match(text):
            for setting in ltex[1].split():
                key, _, value = setting.partition("=")
                self._set_ltex(key.lower(), value)
        elif vale := _VALE.match(text):
            if vale[1]:
                self._switch(self._all, on=vale[1] == "on")
            elif vale[3]:
                self._words.update(re.findall(r"[\w'-]+", vale[3]))
            else:
                self._switch(_VALE_RULES.get(vale[2], _NONE), on=vale[4] == "YES")
        elif cspell := _CSPELL.match(text):
            self._words.update(cspell[1].replace(",", " ").split())
        if _HARPER.match(text):
            self._lines.append((Span(span.start, _next_line(document, span.end - 1)), self._all))

    def _switch(self, categories: frozenset[str], *, on: bool) -> None:
        if on and categories >= self._all:
            categories = self._off  # Kinds are among them too.
        self._off = self._off - categories if on else self._off | categories

    def _set_ltex(self, key: str, value: str) -> None:
        if key == "enabled":
            self._switch(self._all, on=value.lower() != "false")
        elif key == "language":
            self._foreign = not value.lower().startswith(("en", "auto", "#"))
        elif key == "dictionary+":
            self._words.add(value)
        elif key in ("rules-", "rules+", "rules#"):
            self._switch(_ltex_rule(value), on=key != "rules-")


def _language_switches(languages: Iterable[Language]) -> Iterator[Comment]:
    """The LTeX comments that would have the same effect. After a range, the outer one resumes."""

    def switch(at: int) -> Comment:
        english = not around or around[-1].english
        return Comment(f"LTeX: language={'en' if english else 'und'}", Span(at, at))

    around: list[Language] = []
    for language in [*sorted(languages, key=lambda each: each.span.start), None]:
        while around and (language is None or around[-1].span.end <= language.span.start):
            yield switch(around.pop().span.end)
        if language:
            around.append(language)
            yield switch(language.span.start)


def _ltex_rule(rule: str) -> frozenset[str]:
    """The categories of those LanguageTool rules that have a plain counterpart here."""
    if rule.startswith("MORFOLOGIK_RULE_EN"):
        return _SPELLING
    category = {
        "EN_A_VS_AN": Category.ARTICLE,
        "ENGLISH_WORD_REPEAT_RULE": Category.REPEATED_WORD,
        "UPPERCASE_SENTENCE_START": Category.CAPITALISATION,
    }.get(rule)
    return frozenset({category}) if category else _NONE


def _categories(arguments: str, known: frozenset[str]) -> frozenset[str]:
    """The categories and kinds named before any remark; all categories if none is."""
    named = set()
    for word in arguments.lower().replace(",", " ").split():
        if word not in known and word not in error_kinds():
            break
        named.add(word)
    return frozenset(named) or known


def _next_line(document: str, offset: int) -> int:
    line_break = LINE_BREAK.search(document, offset)
    return line_break.end() if line_break else len(document)
