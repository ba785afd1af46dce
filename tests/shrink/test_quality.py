"""Planted faults with known least inputs, ten seeds each. The validators only check the results."""

import pytest

from benchmarks.shrinking import PROBLEMS, SEEDS, shrink_from_seed
from fuzz.engine.pool import LocalPool
from tests.support import needs


@pytest.mark.parametrize("problem", sorted(PROBLEMS.iterdir()), ids=lambda path: path.name)
def test_results_are_valid_and_least(problem):
    needs("g++", "bash")
    with LocalPool(1) as pool:
        results = [shrink_from_seed(problem, seed, pool) for seed in range(1, SEEDS + 1)]
        in_text = shrink_from_seed(problem, 1, pool, opaque=True)
    assert [result.input for result in [*results, in_text] if not result.valid] == []
    assert len([result.input for result in results if not result.least]) <= SEEDS // 10
    assert in_text.least
