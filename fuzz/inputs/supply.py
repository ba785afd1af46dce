"""All the inputs that a problem has."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from fuzz.execute.runners import Runners
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.case_lists import CaseList, Chain, GivenCases
from fuzz.inputs.folder import TestFiles, cleaned
from fuzz.inputs.generator import generate, seed_case
from fuzz.inputs.shape import Shape
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, DuipaiError
from fuzz.model.files import read_bytes
from fuzz.model.limits import MIB
from fuzz.model.programs import Kind, Program
from fuzz.model.ranges import Ranges

_SAMPLES, _SAMPLE_BYTES, SAMPLE_SECONDS = 120, MIB, 5


@dataclass(frozen=True)
class Supply:
    generators: tuple[Program, ...] = ()
    generated: Callable[[], CaseList | None] = lambda: None
    test_files: Sequence[TestFiles] = ()
    tests: Callable[[], GivenCases] = lambda: GivenCases([])
    read: Callable[[bytes, str], Case] = cleaned
    """Makes a case of a file that the user saved, given its bytes and its name."""
    boundary: Callable[[], list[Case]] | None = None
    """Cases that any set of tests should hold, where the problem knows them."""
    spec: Program | None = None
    """Says what a legal input is. With no generator, a hunt explores its inputs."""
    shape: Shape = ()
    """That of every input, where it is known."""
    seeds: Ranges | None = None
    """The spec's, where the user has chosen them."""
    sample: Callable[[int], Case] | None = None
    """A small input for each seed, where no generator gives one."""
    is_asked_for: Callable[[bytes], bool] = lambda data: True
    """Whether an input is of the kind that the user chose for this hunt."""
    warnings: Sequence[str] = ()

    @property
    def makes_inputs(self) -> bool:
        return bool(self.generators or self.spec)

    def source(self) -> CaseList:
        """The existing tests, then the generated cases."""
        parts = [part for part in (self.tests(), self.generated()) if part and part.size]
        if not parts:
            raise DuipaiError(
                "there are no inputs: give --spec, a generator with --gen, or --tests DIR"
            )
        return Chain(parts)

    def samples(self, pool: Pool, seconds: float = SAMPLE_SECONDS) -> list[Case]:
        """Some ordinary inputs: the small tests, and those of the first seeds."""
        files = [test.input for test in self.test_files[:_SAMPLES]]
        small = [file for file in files if file.stat().st_size < _SAMPLE_BYTES // 16]
        found = [self.read(read_bytes(file), file.name) for file in small]
        programs = [generator for generator in self.generators if generator.kind is Kind.PROCESS]
        wanted = [seed_case(g, seed) for seed in range(1, _SAMPLES + 1) for g in programs]
        wanted += map(self.sample, range(1, _SAMPLES + 1)) if self.sample else []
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
    made: list[Case] = []
    with contextlib.suppress(CaseError):  # The hunt reports it, if it gets that far.
        made.extend(generate(cases, runners))
    return made
