import operator
from contextlib import closing
from itertools import count

import pytest

from gec_lsp.cli.workers import spread

# A worker can import this, unlike a function of the test's. It gives True for any item.
WORK = operator.is_not


def test_an_endless_input_is_drawn_only_a_little_ahead():
    items = count()
    with closing(spread(WORK, items, 2, ahead=4)) as results:
        assert all(next(results) for _ in range(50))
        assert next(items) <= 50 + 4 + 1


def test_a_failing_input_ends_the_results_after_those_that_it_gave():
    def items():
        yield 1
        raise OSError("the disk has gone")

    results = spread(WORK, items(), 2)
    assert next(results)
    with pytest.raises(OSError, match="the disk has gone"):
        next(results)
