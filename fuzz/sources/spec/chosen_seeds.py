"""The inputs of a spec for the seeds that the user chose, as `duipai gen --seeds` prints them.

If the reference was too slow on an input, later inputs of that size are scaled down.
"""

from dataclasses import replace

from fuzz.inputs.case_lists import SeededCases
from fuzz.inputs.spec.draw_request import DrawRequest, SizeCaps, SizeMode, caps_of_seed
from fuzz.inputs.spec.programs import spec_case
from fuzz.model.cases import Case
from fuzz.model.outcomes import Failure
from fuzz.model.ranges import Ranges
from fuzz.sources.batch import Batch, BatchResult
from fuzz.sources.ordered import OrderedSource
from fuzz.sources.source import SourceSummary
from fuzz.sources.spec.growing import LARGE
from fuzz.sources.spec.shared_state import Exploration


class ChosenSeeds(OrderedSource):
    def __init__(self, exploration: Exploration, seeds: Ranges) -> None:
        super().__init__("the spec's seeds", exploration.solver, SeededCases(seeds, self._case))
        self._exploration = exploration

    def _case(self, seed: int) -> Case:
        exploration = self._exploration
        own = caps_of_seed(exploration.dimensions, seed)
        caps = exploration.size_limits.lowered(LARGE.extra_seconds, own, exploration.rng)
        request = None if caps == own else DrawRequest(SizeMode.ANY, caps)
        return spec_case(exploration.spec, seed, request)

    def _caps_of(self, case: Case) -> SizeCaps:
        assert case.recipe
        lowered = DrawRequest.read(case.recipe.arguments).caps
        return lowered or caps_of_seed(self._exploration.dimensions, case.recipe.seed)

    def batch_of(self, cases: list[Case], position: int) -> Batch:
        return replace(self._exploration.batch(cases), position=position)

    def observe(self, batch: Batch, result: BatchResult) -> None:
        super().observe(batch, result)
        self._exploration.learn(batch, result)
        caps = [self._caps_of(case) for case in batch.cases[: result.done]]
        self._exploration.learn_costs(LARGE.extra_seconds, caps, batch, result)

    def ends_hunt_at(self, failure: Failure) -> bool:
        return self._exploration.ends_hunt_at(failure)

    def summary(self) -> SourceSummary:
        summary = self._exploration.summary()
        summary.warnings = [*summary.warnings, *super().summary().warnings]
        return summary
