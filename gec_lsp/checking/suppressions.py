"""Holds back the findings that were dismissed, or that a baseline knows of."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gec_lsp.checking.findings import Finding
from gec_lsp.checking.fingerprints import equivalents, is_among


@dataclass(frozen=True, slots=True)
class Suppressions:
    """The fingerprints that apply to one document.

    A dismissal covers every finding that it fits. An entry of the baseline covers only one, so a
    new copy of an old error is shown.
    """

    dismissed: frozenset[str] = frozenset()
    baseline: tuple[str, ...] = ()

    def shown(self, findings: Iterable[Finding]) -> list[Finding]:
        return self.new(self.undismissed(findings))

    def undismissed(self, findings: Iterable[Finding]) -> list[Finding]:
        return [f for f in findings if not is_among(f.category, f.context, self.dismissed)]

    def new(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that the baseline does not cover. Exact matches take their entries first."""
        unused = Counter(self.baseline)

        def takes_entry(fingerprints: Iterable[str]) -> bool:
            if not unused or (found := next(filter(unused.get, fingerprints), None)) is None:
                return False
            unused[found] -= 1
            if not unused[found]:
                del unused[found]
            return True

        unmatched = [f for f in findings if not takes_entry([f.fingerprint])]
        return [f for f in unmatched if not takes_entry(equivalents(f.category, f.context))]
