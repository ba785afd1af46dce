"""All the inputs that a problem has: its tests, its generators, and what commands ask of them.

A command never asks what kind of supply it has. It asks a question here, which a subclass may
answer in its own way, as `SpecSupply` does.
"""

import contextlib
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from fuzz.execute.runners import Runners
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.case_lists import CaseList, GivenCases
from fuzz.inputs.existing_tests import TestFiles, cleaned
from fuzz.inputs.generator import generate, seed_case
from fuzz.inputs.statement_facts import StatementFacts
from fuzz.model.cases import Case, Order, Recipe
from fuzz.model.errors import CaseError, DuipaiError
from fuzz.model.limits import MIB
from fuzz.model.programs import Kind, Program
from fuzz.model.ranges import Ranges

if TYPE_CHECKING:  # A hunt with no spec needs shapes only once it has a failure to shrink.
    from fuzz.inputs.shape import Shape

NO_INPUTS = "there are no inputs: give --spec, a generator with --gen, or --tests DIR"
SAMPLE_SECONDS = 5
"""The longest wait for samples, should the generator be slow."""
_SAMPLES = 120
"""Seeds, and also tests. A property that so many inputs share is seldom chance."""
_SAMPLE_BYTES = MIB
"""For all generated samples together, as each is parsed several times."""
_LARGEST_SAMPLE_TEST = _SAMPLE_BYTES // 16


@dataclass(frozen=True)
class Supply:
    generators: tuple[Program, ...] = ()
    generated: Callable[[], CaseList | None] = lambda: None
    """Opens the list of plain generated cases. The caller closes it."""
    test_files: Sequence[TestFiles] = ()
    tests: Callable[[], GivenCases] = lambda: GivenCases([])
    read: Callable[[bytes, str], Case] = cleaned
    """Makes a case of a file that the user saved, given its bytes and its name."""
    boundary: Callable[[], list[Case]] | None = None
    """Cases that any set of tests should hold, where the problem knows them."""
    spec: Program | None = None
    """Only for the code that draws from it: sources/spec, and shrinking's restarts."""
    shape: "Shape" = ()
    """That of every input, where it is known."""
    seeds: Ranges | None = None
    """The spec's, where the user has chosen them."""
    is_asked_for: Callable[[bytes], bool] = lambda data: True
    """Whether an input is of the kind that the user chose for this hunt."""
    warnings: Sequence[str] = ()
    statement: StatementFacts = StatementFacts()
    sample_tests: Callable[[], Iterable[Case]] = list
    """The few tests that a reference must pass, besides the statement's samples."""

    @property
    def makes_inputs(self) -> bool:
        return bool(self.generators)

    @property
    def reaches_bounds(self) -> bool:
        """Whether its inputs go up to the statement's bounds, where a brute force cannot follow."""
        return False

    @property
    def starts_small(self) -> bool:
        """Whether its hunt begins with tiny inputs, on which even a slow solver can be judged."""
        return False

    @property
    def generator_programs(self) -> list[Program]:
        """The generators that print one input for a seed, as a Hypothesis strategy does not."""
        return [generator for generator in self.generators if generator.kind is Kind.PROCESS]

    def count(self, generated: CaseList) -> float:
        """How many cases a hunt has, which may be endless. `generated` is the opened list."""
        return len(self.statement.samples) + len(self.test_files) + generated.size

    def printed(self, largest: bool) -> CaseList:
        """The cases that `duipai gen` prints."""
        if not (generated := self.generated()):
            raise DuipaiError(NO_INPUTS)
        return generated

    def small_case_makers(self) -> list[Callable[[int], Case]]:
        """Each gives, for a seed, a case that any reference can answer."""
        return [partial(seed_case, generator) for generator in self.generator_programs]

    def test_makers(self) -> list[tuple[str, Callable[[int], Case]]]:
        """Each has a name, and gives a test of a setter's set for a seed."""
        return [(generator.name, partial(seed_case, generator)) for generator in self.generators]

    def boundary_cases(self, pool: Pool, order: Order) -> Iterable[Case]:
        """Cases that any set of tests should hold. By default, two extreme samples."""
        if self.boundary:
            return self.boundary()
        made = [case for case in self.samples(pool) if case.recipe]
        made.sort(key=lambda case: order(case.text))
        ends = zip(("smallest", "largest"), made[:1] + made[-1:], strict=False)
        return [case._replace(origin=f"the {end} input: {case.origin}") for end, case in ends]

    def things_to_check(self, case: Case) -> list[str]:
        """Why this input may be illegal, although it has been validated."""
        return []

    def unreached_bounds(self, inputs: Iterable[bytes]) -> list[str]:
        """The statement's bounds that none of these inputs reaches, where they are known."""
        return []

    def upper_bounds(self) -> Sequence[int]:
        """The statement's upper bounds, where they are known."""
        return []

    def small_and_full_recipes(self) -> tuple[Recipe, Recipe]:
        """For `slowest`: one for inputs at a small scale, and one for those at full size."""
        if not self.generator_programs:
            raise DuipaiError(
                "the search needs to know the inputs: give --spec, or a program as --gen"
            )
        recipe = Recipe(self.generator_programs[0], 1)
        return recipe, recipe

    def killer_seeds(self) -> Sequence[int]:
        """For `slowest`: the seeds of those recipes that are built to break a common method."""
        return ()

    def small_tests(self) -> list[Case]:
        """The inputs of the first tests, without those that are large."""
        small = [t for t in self.test_files[:_SAMPLES] if t.input_size < _LARGEST_SAMPLE_TEST]
        return [self.read(t.read_input(), t.name if t.embedded else t.input.name) for t in small]

    def samples(self, pool: Pool, seconds: float = SAMPLE_SECONDS) -> list[Case]:
        """Some ordinary inputs: the small tests, and those of the first seeds."""
        found, makers = self.small_tests(), self.small_case_makers()
        wanted = [make(seed) for seed in range(1, _SAMPLES + 1) for make in makers]
        size, deadline = 0, time.monotonic() + seconds
        while wanted and size < _SAMPLE_BYTES and time.monotonic() < deadline:
            # The first goes alone, as it may be large enough by itself.
            made = pool.run(partial(inputs_made, wanted if size else wanted[:1]))
            del wanted[: max(1, len(made))]
            for case in made:
                if size < _SAMPLE_BYTES:
                    found.append(case)
                size += len(case.text)
        return found


def inputs_made(cases: list[Case], runners: Runners) -> list[Case]:
    """The first few cases with their inputs, up to one that its generator fails on."""
    made: list[Case] = []
    with contextlib.suppress(CaseError):  # The hunt reports it, if it gets that far.
        made.extend(generate(cases, runners))
    return made
