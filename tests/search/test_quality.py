"""Planted faults with known least inputs. The validators only check the results.

`python -m benchmarks.shrinking` runs the same on ten seeds, with real processes.
"""

import pytest

from benchmarks.shrinking import PROBLEMS, shrink_from_seed
from fuzz.inputs.supply import Supply
from tests.support import needs


def marked(problem):
    in_python = (problem / "gen.py").exists() and (problem / "wrong.py").exists()
    return pytest.param(problem, id=problem.name, marks=[] if in_python else [pytest.mark.slow])


@pytest.mark.parametrize("problem", list(map(marked, sorted(PROBLEMS.iterdir()))))
def test_results_are_valid_and_least(memory, monkeypatch, problem):
    needs("g++", "bash")
    # All four hunts would run the generator on the same seeds for their samples.
    sample, kept = Supply.samples, []
    monkeypatch.setattr(
        Supply, "samples", lambda *given: kept or kept.extend(sample(*given)) or kept
    )
    # Neither changes the result here: a proof that it is the least, and the search for clues.
    monkeypatch.setattr("fuzz.shrinking.exhaustive_search._SECONDS_FOR_A_PROOF", 0.25)
    monkeypatch.setattr("fuzz.engine.explain.clues", lambda *given: iter(()))
    results = [shrink_from_seed(problem, seed) for seed in (1, 2, 3)]
    in_text = shrink_from_seed(problem, 1, opaque=True)
    assert [result.input for result in [*results, in_text] if not result.valid] == []
    assert [result.input for result in [*results, in_text] if not result.least] == []
