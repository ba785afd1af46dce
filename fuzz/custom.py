"""Any problem, from the user's own generators, reference, checker and validator."""

from __future__ import annotations

import contextlib
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from fuzz.errors import CaseError
from fuzz.files import read_bytes, tidy
from fuzz.judge.checker import Checker, fault, validate
from fuzz.judge.compare import Comparison
from fuzz.judge.limits import breach
from fuzz.model import MIB, Case, Minimal
from fuzz.programs.program import Kind, Program
from fuzz.run.runner import Request
from fuzz.sources.generator import generate, seed_case

if TYPE_CHECKING:
    from pathlib import Path

    from fuzz.engine.pool import Pool
    from fuzz.problem import Order
    from fuzz.results import Coverage, Figure
    from fuzz.run.runners import Runners
    from fuzz.shrink.gate import Gate

_SAMPLES, _SAMPLE_BYTES, _BOUNDARY_SECONDS = 120, MIB, 5
_SMALL_ENOUGH = 20


@dataclass(frozen=True)
class CustomProblem:
    name: str
    generators: tuple[Program, ...] = ()
    reference: Program | None = None
    checker: Checker | None = None
    validator: Program | None = None
    comparison: Comparison = field(default_factory=Comparison)
    tests: Path | None = None

    @property
    def programs(self) -> Sequence[Program]:
        others = self.validator, self.reference, self.checker.program if self.checker else None
        return [*self.generators, *filter(None, others)]

    @property
    def answers(self) -> bool:
        return self.reference is not None

    def prepare(self, cases: list[Case], runners: Runners) -> tuple[list[Case], CaseError | None]:
        stages = [partial(generate, self.generators)]
        stages += [partial(validate, self.validator)] if self.validator else []
        stages += [partial(_answer, self.reference)] if self.reference else []
        trouble = None
        for stage in stages:
            passed: list[Case] = []
            try:
                passed.extend(stage(cases, runners) if cases else [])
                trouble = trouble if len(passed) == len(cases) else None
            except CaseError as error:
                trouble = error
            cases = passed
        return cases, trouble

    def check(self, case: Case, output: bytes, runners: Runners) -> str | None:
        if not self.checker:
            return None if case.answer is None else self.comparison(case.answer, output)
        wrong = self.checker(case, output, runners)
        # No error, since an answer file need not have the form of an output.
        with contextlib.suppress(CaseError):
            if wrong and case.answer and self.checker(case, case.answer, runners):
                wrong += "\nIt rejects the expected answer too: are it and the reference right?"
        return wrong

    def labels(self, cases: Sequence[Case]) -> Counter[int]:
        return Counter()

    def read(self, data: bytes, name: str) -> Case:
        return Case(name, tidy(data), valid=None)

    def order(self, data: bytes) -> Order:
        return len(data.split()), len(data), data

    def shrink(self, gate: Gate) -> Minimal:
        from fuzz.shrink.text import shrink_text

        case = gate.best.case
        generator = None if case.generator is None else self.generators[case.generator]
        if generator and self._shrink_through(generator, gate) and not self.validator:
            return Minimal.LOCAL
        if not self.reference and case.answer is not None:
            gate.notes.append("not shrunk: smaller inputs need answers, so give --ref")
            return Minimal.UNSHRUNK
        if case.generator is None and not self.checker and self._reference_differs(gate):
            gate.notes.append("not shrunk: the reference itself disagrees with this test's answer")
            return Minimal.UNSHRUNK
        if self.generators and case.valid and not generator and not self.validator:
            return Minimal.UNSHRUNK  # a recorded case that is valid must stay so
        samples = self.samples(gate.pool, gate.seconds_left() / 3)
        gate.first(sorted(samples, key=lambda sample: self.order(sample.text)))
        shrink_text(gate, [sample.text for sample in samples], bool(self.validator))
        return Minimal.LOCAL

    def _reference_differs(self, gate: Gate) -> bool:
        case = gate.best.case
        ready, _ = gate.pool.run(partial(self.prepare, [case._replace(answer=None)]))
        return bool(ready and self.comparison(case.answer or b"", ready[0].answer or b""))

    def _shrink_through(self, generator: Program, gate: Gate) -> bool:
        from fuzz.shrink.draws import shrink_draws
        from fuzz.shrink.strategy import shrink_strategy

        if generator.kind is Kind.STRATEGY:
            # A recorded example is one that Hypothesis has shrunk already.
            shrink_strategy(gate, generator)
            return True
        if shrink_draws(gate, generator, partial(self._at_generators_least, gate)):
            return True
        if not gate.best.case.tape:
            gate.notes.append(
                f"the random draws of {generator.name} cannot be recorded and replayed, "
                "so the input's text was shrunk instead"
            )
        return bool(gate.best.case.tape)

    def _at_generators_least(self, gate: Gate) -> bool:
        """A generator of one fixed size cannot print less, but the text can still shrink.

        With a validator that is the better way on, so this returns False to leave the draws.
        Without one, the text's result is only shown as a hint.
        """
        from fuzz.shrink.text import shrink_text

        if len(gate.input.split()) < _SMALL_ENOUGH or gate.unvalidated or not self.reference:
            return True
        if self.validator:
            return False
        side = gate.branch()
        try:
            shrink_text(side, [], validated=False)
        finally:
            gate.runs += side.runs
            if len(side.input.split()) < len(gate.input.split()) / 2:
                gate.unvalidated = side.input
        return True

    def samples(self, pool: Pool, seconds: float) -> list[Case]:
        """Some of the problem's ordinary inputs."""
        from fuzz.sources.folder import input_files

        files = input_files(self.tests)[:_SAMPLES] if self.tests else []
        small = [file for file in files if file.stat().st_size < _SAMPLE_BYTES // 16]
        found = [self.read(read_bytes(file), file.name) for file in small]
        programs = [(i, g) for i, g in enumerate(self.generators) if g.kind is Kind.PROCESS]
        wanted = [seed_case(g, i, seed) for seed in range(1, _SAMPLES + 1) for i, g in programs]
        size, deadline = 0, time.monotonic() + seconds
        while wanted and size < _SAMPLE_BYTES and time.monotonic() < deadline:
            made = pool.run(partial(_generated, self.generators, wanted if size else wanted[:1]))
            del wanted[: max(1, len(made))]
            for case in made:
                found += [case] * (size < _SAMPLE_BYTES)
                size += 1 + len(case.text)
        return found

    def boundary(self, pool: Pool) -> list[Case]:
        made = [
            case for case in self.samples(pool, _BOUNDARY_SECONDS) if case.generator is not None
        ]
        made.sort(key=lambda case: self.order(case.text))
        ends = zip(("smallest", "largest"), made[:1] + made[-1:], strict=False)
        return [case._replace(origin=f"the {end} input: {case.origin}") for end, case in ends]

    def join(self, inputs: Sequence[bytes]) -> bytes | None:
        return None

    def coverage(self, labels: Counter[int]) -> Coverage | None:
        return None

    def figures(self, data: bytes) -> list[Figure]:
        return []


def _answer(reference: Program, cases: list[Case], runners: Runners) -> Iterator[Case]:
    requests = [Request(case.text) for case in cases if case.answer is None]
    runs = iter(runners.run(reference, requests))
    for case in cases:
        if case.answer is None:
            if not (run := next(runs, None)):
                return
            if breach(run, reference.limits):
                raise fault(reference, run, case)
            case = Case(case.origin, case.input, run.output, *case[3:])
        yield case


def _generated(generators: Sequence[Program], cases: list[Case], runners: Runners) -> list[Case]:
    made: list[Case] = []
    try:
        made.extend(generate(generators, cases, runners))
    except CaseError:  # The hunt reports it, if it gets that far.
        return made
    return made
