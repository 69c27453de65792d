"""The error model: how likely a word is to be misspelt in a given way (Brill and Moore 2000).

A rule rewrites a few letters: "ie>ei", or "nce$>nse$" at the end of a word. A misspelling's score
is that of the best rules that cover its alignment with the word.
"""

from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import Levenshtein

LONGEST_RULE = 4
ARROW = ">"
# About one in the number of letters: no unseen edit is likelier, however little was seen.
_LIKELIEST_UNSEEN = -3.0

Step = tuple[str, str]


def letter_steps(meant: str, typed: str) -> list[Step]:
    """Letter against letter, between "^" and "$". A side is empty where it lacks the letter."""
    steps = [("^", "^")]
    for tag, i, i_end, j, j_end in Levenshtein.opcodes(meant, typed).as_list():
        if tag == "insert":
            steps += (("", letter) for letter in typed[j:j_end])
        elif tag == "delete":
            steps += ((letter, "") for letter in meant[i:i_end])
        else:
            steps += zip(meant[i:i_end], typed[j:j_end], strict=True)
    return [*steps, ("$", "$")]


def rules_at(steps: Sequence[Step], start: int) -> Iterator[tuple[str, int]]:
    """The rules that would explain the steps from `start` on, each with its end."""
    meant = typed = ""
    for end, step in enumerate(steps[start : start + LONGEST_RULE], start + 1):
        meant, typed = meant + step[0], typed + step[1]
        if meant != typed:
            yield meant + ARROW + typed, end


class ErrorModel:
    """`rules` holds natural logarithms of probabilities.

    A letter that no rule explains costs what the rarest rule does, so that a model learned from a
    few misspellings does not forbid all others.
    """

    def __init__(self, rules: Mapping[str, float]) -> None:
        self._rules, self._unseen = rules, min([_LIKELIEST_UNSEEN, *rules.values()])

    def log_probability(self, meant: str, typed: str) -> float:
        """Of `typed`, given that `meant` is misspelt."""
        steps = letter_steps(meant, typed)
        best = [0.0] * (len(steps) + 1)
        for start in reversed(range(len(steps))):
            score = best[start + 1] + self._unseen * (steps[start][0] != steps[start][1])
            for rule, end in rules_at(steps, start):
                if rule in self._rules:
                    score = max(score, self._rules[rule] + best[end])
            best[start] = score
        return best[0]
