"""The inputs of a problem that has a spec. It answers `Supply`'s questions from its bounds."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from fuzz.execute.workers.pool import Pool
from fuzz.inputs.case_lists import CaseList, SeededCases
from fuzz.inputs.spec.programs import (
    SpecText,
    largest_case,
    largest_recipe,
    plan_of,
    sample_case,
    spec_case,
)
from fuzz.inputs.spec.special_patterns import special_seeds
from fuzz.inputs.supply import Supply
from fuzz.model.cases import Case, Order, Recipe
from fuzz.model.programs import Program

_SMALL_SCALE = 400
"""Items. `slowest` counts steps on inputs of this size, where a quadratic case already shows."""


@dataclass(frozen=True)
class SpecSupply(Supply):
    """With generators too, those give the ordinary inputs, and the spec only adds its largest."""

    spec: Program = field(kw_only=True)
    is_checked_by_user: bool = False
    """Whether the user's validator sees each input too, and so answers for what was not read."""

    @property
    def reaches_bounds(self) -> bool:
        return True

    @property
    def makes_inputs(self) -> bool:
        return True

    @property
    def starts_small(self) -> bool:
        return not self.generators

    def count(self, generated: CaseList) -> float:
        if self.generators:
            return super().count(generated)
        given = len(self.statement.samples) + len(self.test_files)
        return given + self.seeds.size if self.seeds else math.inf

    def things_to_check(self, case: Case) -> list[str]:
        statement, spec, data = self.statement, self.spec.builtin, case.text
        if self.is_checked_by_user or statement.is_sample(data):
            return []
        if statement.assumed:
            from fuzz.inputs.spec.lost_powers import is_legal_either_way  # It loads the parser.

            assert isinstance(spec, SpecText)
            doubted = [x for x in statement.assumed if not is_legal_either_way(spec, x, data)]
            statement = statement._replace(assumed=doubted)
        return [*statement.things_to_check(), *statement.doubts_of_the_answer(case)]

    def printed(self, largest: bool) -> CaseList:
        if self.generators and not largest:
            return super().printed(largest)
        return SeededCases(self.seeds, partial(largest_case if largest else spec_case, self.spec))

    def small_case_makers(self) -> list[Callable[[int], Case]]:
        return super().small_case_makers() if self.generators else [partial(sample_case, self.spec)]

    def test_makers(self) -> list[tuple[str, Callable[[int], Case]]]:
        return super().test_makers() if self.generators else [(self.spec.name, self._test)]

    def _test(self, seed: int) -> Case:
        """Tests 4, 7, 10 and so on are small. The others are full-size, each in another pattern."""
        small_so_far, place = divmod(seed - 1, 3)
        if small_so_far and not place:
            return spec_case(self.spec, seed)
        return largest_case(self.spec, seed - small_so_far)

    def boundary_cases(self, pool: Pool, order: Order) -> Iterable[Case]:
        from fuzz.inputs.spec.boundary_cases import boundary_cases

        return boundary_cases(self.spec)

    def unreached_bounds(self, inputs: Iterable[bytes]) -> list[str]:
        from fuzz.inputs.spec.boundary_cases import unreached

        return unreached(self.spec, inputs)

    def upper_bounds(self) -> Sequence[int]:
        return [each.start + each.span for each in plan_of(self.spec).dimensions]

    def small_and_full_recipes(self) -> tuple[Recipe, Recipe]:
        if self.generator_programs:
            return super().small_and_full_recipes()
        return largest_recipe(self.spec, _SMALL_SCALE), largest_recipe(self.spec)

    def killer_seeds(self) -> Sequence[int]:
        return () if self.generator_programs else special_seeds(plan_of(self.spec))
