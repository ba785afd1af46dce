"""Cases that exist before the hunt: those in the corpus, and the given tests."""

from collections.abc import Sequence

from fuzz.inputs.case_lists import CaseList
from fuzz.model.outcomes import Failure, Verdict
from fuzz.sources.batch import Batch
from fuzz.sources.ordered import OrderedSource
from fuzz.sources.source import SolverStatus

_SMALL_INPUT = 200
"""Bytes. A TLE on an input this small is an endless loop, and not a slow method."""


class ListedSource(OrderedSource):
    goes_on_after_slow_input = False
    """Whether a TLE on a large input ends only this list, as smaller inputs are yet to come."""

    def next_batch(self) -> Batch | None:
        if self.goes_on_after_slow_input and self.solver.has_failed:
            return None
        return super().next_batch()

    def ends_hunt_at(self, failure: Failure) -> bool:
        is_slow = failure.reason.verdict is Verdict.TLE and len(failure.case.text) > _SMALL_INPUT
        return not (is_slow and self.goes_on_after_slow_input)


def listed(
    name: str,
    cases: CaseList,
    solvers: Sequence[SolverStatus],
    counts_apart: bool = False,
    goes_on_after_slow_input: bool = False,
) -> list[ListedSource]:
    """A source of these cases for each solver."""
    sources = ListedSource.sharing_batches(ListedSource(name, each, cases) for each in solvers)
    for source in sources:
        source.counts_apart = counts_apart
        source.goes_on_after_slow_input = goes_on_after_slow_input
    return sources
