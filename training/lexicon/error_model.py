"""Learns the error model's rules from misspellings."""

import math
from collections import Counter
from collections.abc import Iterable

from engine.lexicon.error_model import ARROW, LONGEST_RULE, letter_steps, rules_at

_LEAST_EVIDENCE = 2
# All rules are read at the first misspelling, so their number costs time and memory.
_MOST_RULES = 25_000
# A rule's count is lowered, and its opportunities raised, so that rare letters prove little.
_DISCOUNT = 0.5
_EXTRA_OPPORTUNITIES = 10


def error_rules(misspellings: Iterable[tuple[str, str]]) -> dict[str, float]:
    """From (wrong, right) pairs. Each counts once, or a few common words would set every rule."""
    uses, opportunities = Counter[str](), Counter[str]()
    for wrong, right in set(misspellings):
        steps, word = letter_steps(right, wrong), f"^{right}$"
        uses.update(rule for start in range(len(steps)) for rule, _ in rules_at(steps, start))
        opportunities.update(
            word[start : start + length]
            for length in range(LONGEST_RULE + 1)
            for start in range(len(word) - length + 1)
        )

    def log_probability(rule: str) -> float:
        total = opportunities[rule.partition(ARROW)[0]] + _EXTRA_OPPORTUNITIES
        return min(0.0, math.log((uses[rule] - _DISCOUNT) / total))

    commonest = sorted(uses, key=lambda rule: (-uses[rule], rule))[:_MOST_RULES]
    return {rule: log_probability(rule) for rule in commonest if uses[rule] >= _LEAST_EVIDENCE}
