"""Planted faults with known least inputs. The validators only check the results.

`python -m benchmarks.shrinking` runs the same on ten seeds, which takes several minutes.
"""

import pytest

from benchmarks.shrinking import PROBLEMS, shrink_from_seed
from fuzz.engine.pool import LocalPool
from tests.support import needs

# One seed stops at four vertices, from which no single step leads to the least graph.
KNOWN_MISSES = {"shortest_path": 1}


@pytest.mark.parametrize("problem", sorted(PROBLEMS.iterdir()), ids=lambda path: path.name)
def test_results_are_valid_and_least(problem):
    needs("g++", "bash")
    with LocalPool(1) as pool:
        results = [shrink_from_seed(problem, seed, pool) for seed in (1, 2, 3)]
        in_text = shrink_from_seed(problem, 1, pool, opaque=True)
    assert [result.input for result in [*results, in_text] if not result.valid] == []
    missed = [result.input for result in results if not result.least]
    assert len(missed) <= KNOWN_MISSES.get(problem.name, 0), missed
    assert in_text.least
