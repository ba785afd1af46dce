"""Planted faults with known least inputs. The validators only check the results.

`python -m benchmarks.shrinking` runs the same on ten seeds, with real processes.
"""

import pytest

from benchmarks.shrinking import PROBLEMS, shrink_from_seed
from fuzz.inputs.supply import Supply
from tests.support import needs


@pytest.mark.parametrize("problem", sorted(PROBLEMS.iterdir()), ids=lambda problem: problem.name)
def test_results_are_valid_and_least(memory, monkeypatch, problem):
    needs("g++", "bash")
    # Both hunts would run the generator on the same seeds for their samples.
    sample, kept = Supply.samples, []
    monkeypatch.setattr(
        Supply, "samples", lambda *given: kept or kept.extend(sample(*given)) or kept
    )
    # None changes the result here: a proof that it is the least, restarts beyond the first round,
    # and the search for clues.
    monkeypatch.setattr("fuzz.shrinking.exhaustive_search._PROOF_SECONDS", 0)
    monkeypatch.setattr("fuzz.shrinking.restarts.FRESH_SECONDS", 0)
    monkeypatch.setattr("fuzz.engine.explain.clues", lambda *given: iter(()))
    # From seed 2, two_brackets needs related values to move together. From 1 or 3 nothing does.
    results = [shrink_from_seed(problem, 2), shrink_from_seed(problem, 1, opaque=True)]
    assert [result.input for result in results if not result.valid] == []
    assert [result.input for result in results if not result.least] == []
