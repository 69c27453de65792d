"""Turns the engine's suggestions for a sentence into findings in its document."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import PLACEHOLDER, Category, Edit, Fix, Register, Span, Suggestion, apply_edits
from gec_lsp.checking.fingerprints import Context, fingerprint
from gec_lsp.checking.messages import describe
from gec_lsp.checking.options import Severity
from gec_lsp.prose.blocks import Block
from gec_lsp.prose.ignores import Ignores
from gec_lsp.prose.safe_edits import document_edits
from gec_lsp.prose.source_map import MappedText

_LONGEST_CODE_SHOWN = 40
_MALFORMED_WORDS = "irregular-plural", "irregular-verb", "possessive-apostrophe", "uncountable-noun"


@dataclass(frozen=True, slots=True)
class Remark:
    """Like the engine's `Suggestion`, but from the project's words and rules or from the document.

    It brings its own message, and may have no fix. Unless it is `automatic`, its fixes are manual.
    """

    span: Span
    fixes: tuple[Fix, ...]
    category: str
    confidence: float
    message: str
    severity: Severity | None = None
    automatic: bool = True
    kind: str | None = None

    def shifted(self, offset: int) -> "Remark":
        fixes = (Fix(f.text, tuple(edit.shifted(offset) for edit in f.edits)) for f in self.fixes)
        return replace(self, span=self.span.shifted(offset), fixes=tuple(fixes))


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of prose, which starts `offset` characters into its block.

    `unfamiliar` holds its unknown words in lower case, less the frequent misspellings, and `jargon`
    holds those of them that recur in the document.
    """

    text: str
    offset: int
    block: Block
    ignores: Ignores
    unfamiliar: tuple[str, ...] = ()
    jargon: frozenset[str] = frozenset()
    mixed_spellings: tuple[Remark, ...] = ()

    @property
    def register(self) -> Register:
        if self.block.comment:
            return Register.COMMENT
        return Register.FRAGMENT if self.block.fragment else Register.PROSE

    @property
    def span(self) -> Span:
        """Its range in the document."""
        return self.block.content.document_span(Span(self.offset, self.offset + len(self.text)))


@dataclass(frozen=True, slots=True)
class Finding:
    """A likely error. Spans and edits count the document's code points.

    `fixes` has the preferred fix first, and is empty if that one could harm the markup. `text` is
    the document's text at `span`, and a fix's text is what that becomes. `category` is one of the
    engine's, or the name of a house rule. `severity` is None if it follows from the confidence.

    `manual_fixes` take the place of `fixes` where a change might break something, as in a heading
    that a link points to. A person may choose one, and nothing applies them unasked.

    `kind` and `reason` are the engine's, where it is sure of them. `message` includes the reason.
    """

    span: Span
    text: str
    category: str
    confidence: float
    message: str
    fixes: tuple[Fix, ...]
    sentence: Span
    corrected_sentence: str
    context: Context
    severity: Severity | None = None
    manual_fixes: tuple[Fix, ...] = ()
    kind: str | None = None
    reason: str = ""

    @property
    def offered_fixes(self) -> tuple[Fix, ...]:
        """Those that a person may choose from."""
        return self.fixes or self.manual_fixes

    @property
    def fingerprint(self) -> str:
        """It stays the same while the words concerned and their neighbours do."""
        return fingerprint(self.category, self.context)


def place(sentence: Sentence, suggestions: Iterable[Suggestion | Remark]) -> list[Finding]:
    """Findings for the suggestions that no comment in the document has switched off."""
    findings, grown = [], 0
    for suggestion in suggestions:
        if _rewrites_label(sentence, suggestion) or _respells_identifier(sentence, suggestion):
            continue
        finding = _finding(sentence, suggestion, grown)
        if sentence.ignores.at(finding.span.start).isdisjoint((finding.category, finding.kind)):
            findings.append(finding)
            grown += max(0, len(finding.fixes[0].text) - len(finding.text)) if finding.fixes else 0
    return findings


def compatible_fixes(findings: Iterable[Finding]) -> list[Finding]:
    """The findings that have a fix, in order. Of two whose fixes overlap, only the first."""
    chosen: list[Finding] = []
    for finding in sorted((f for f in findings if f.fixes), key=lambda f: f.fixes[0].edits[0].span):
        start = finding.fixes[0].edits[0].span.start
        if not chosen or chosen[-1].fixes[0].edits[-1].span.end <= start:
            chosen.append(finding)
    return chosen


def preferred_edits(findings: Iterable[Finding]) -> list[Edit]:
    return [edit for finding in compatible_fixes(findings) for edit in finding.fixes[0].edits]


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    return apply_edits(text, preferred_edits(findings))


def respells(suggestion: Suggestion | Remark) -> bool:
    """Whether it objects to a word as such, which may be a name that the project has chosen."""
    return suggestion.category is Category.SPELLING or suggestion.kind in _MALFORMED_WORDS


def _preferred(suggestion: Suggestion | Remark) -> tuple[Edit, ...]:
    return suggestion.fixes[0].edits if suggestion.fixes else ()


def _rewrites_label(sentence: Sentence, suggestion: Suggestion | Remark) -> bool:
    """A link's text that is also its target's name reads as prose, but is an identifier."""
    for edit in _preferred(suggestion):
        start, end = edit.span.shifted(sentence.offset)
        run = sentence.block.content.run_at(start - (start == end and edit.attach == "previous"))
        in_word = start < end or edit.text.isalpha()
        if in_word and not run.literal and run.end - run.start > 1 and end <= run.end:
            return True
    return False


def _respells_identifier(sentence: Sentence, suggestion: Suggestion | Remark) -> bool:
    return respells(suggestion) and sentence.ignores.is_identifier(
        suggestion.span.of(sentence.text)
    )


def _finding(sentence: Sentence, suggestion: Suggestion | Remark, grown: int) -> Finding:
    content = sentence.block.content
    in_block = suggestion.shifted(sentence.offset)
    whole = Span(sentence.offset, sentence.offset + len(sentence.text))
    choices = _safe_choices(sentence.block, in_block, grown)
    ends = [*content.document_span(in_block.span)]
    ends += (end for edits in choices for edit in edits for end in edit.span)
    span = Span(min(ends), max(ends))
    text = span.of(content.document)
    preferred = _preferred(in_block)
    automatic, severity, reason = sentence.block.automatic, None, ""
    if isinstance(suggestion, Remark):
        automatic &= suggestion.automatic
        message, severity = suggestion.message, suggestion.severity
    else:
        old, new = _readable(content, in_block.span), _readable(content, in_block.span, preferred)
        reason = suggestion.reason
        message = describe(suggestion.category, old, new, reason)
    fixes = tuple(
        Fix(apply_edits(text, (edit.shifted(-span.start) for edit in edits)), tuple(edits))
        for edits in choices
    )
    return Finding(
        span=span,
        text=text,
        category=suggestion.category,
        confidence=suggestion.confidence,
        message=message,
        fixes=fixes if automatic else (),
        manual_fixes=() if automatic else fixes,
        sentence=sentence.span,
        corrected_sentence=_readable(content, whole, preferred),
        context=Context.of(sentence.text, suggestion.span),
        severity=severity,
        kind=suggestion.kind,
        reason=reason,
    )


def _safe_choices(block: Block, suggestion: Suggestion | Remark, grown: int) -> list[list[Edit]]:
    """Each fix's edits in the document. A lesser fix never stands in for the preferred one."""
    start, end = suggestion.span
    # Of a doubled word either copy may go, and the span need hold only one.
    reach = end - start if suggestion.category is Category.REPEATED_WORD else 1
    within = Span(max(0, start - reach), min(end + 1, len(block.content.text)))
    choices = []
    for fix in suggestion.fixes:
        fits = block.growth is None or grown + len(fix.text) - (end - start) in block.growth
        if fits and (edits := document_edits(block.content, fix.edits, within)):
            choices.append(edits)
        elif not choices:
            break
    return choices


def _readable(content: MappedText, span: Span, edits: Iterable[Edit] = ()) -> str:
    """The prose at `span` after `edits`, on one line, with what its placeholders stand for."""
    text = span.of(content.text)
    sources = []
    for match in re.finditer(PLACEHOLDER, text):
        source = content.document_span(Span(*match.span()).shifted(span.start))
        short = source.end - source.start <= _LONGEST_CODE_SHOWN
        sources.append(source.of(content.document) if short else "…")
    text = apply_edits(text, (edit.shifted(-span.start) for edit in edits))
    return " ".join(re.sub(PLACEHOLDER, lambda _: sources.pop(0) if sources else "…", text).split())
