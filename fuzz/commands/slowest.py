"""`duipai slowest`: find and save the input that costs a solver most."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fuzz.budget import DEFAULT_SECONDS
from fuzz.engine.build_task import build_program
from fuzz.engine.job import Job
from fuzz.engine.recorder import ReadOnlyRecorder
from fuzz.engine.slowest import slowest_input
from fuzz.inputs.inferred_constraints import infer_constraints, shared_properties
from fuzz.model.files import as_text
from fuzz.model.outcomes import Reason
from fuzz.model.results import Observer, Progress

_LARGEST_CHECKED = 4 << 20
"""Bytes. A larger input is not compared with the plain ones, as parsing it would take seconds."""


@dataclass
class Slowest:
    solver: str
    input: str
    seconds: float
    ordinary_seconds: float
    """On the first seed's input."""
    runs: int
    failure: Reason | None
    path: Path | None
    warnings: list[str]
    may_be_illegal: bool
    """Something of the statement was assumed or not read."""


def slowest(job: Job, observe: Observer) -> Slowest:
    (solver,), problem = job.solvers, job.problem
    recorder, warnings = ReadOnlyRecorder(job), list(job.warnings)
    with job.open_pool() as pool:
        observe(Progress("building"))
        programs = [solver, *problem.supply.generators]
        for future in [pool.submit(partial(build_program, program)) for program in programs]:
            future.result()
        case, outcome, ordinary, runs, shortcomings = slowest_input(
            problem, solver, pool, job.options.budget or DEFAULT_SECONDS, job.clock, observe
        )
        warnings += shortcomings
        path = recorder.save_aside("slowest", case.text)
        if not problem.rules.validator and len(case.text) >= _LARGEST_CHECKED:
            warnings.append(
                "the input is too large to compare with the generator's ordinary ones: "
                "check that it is legal, or give --spec or --validator"
            )
        elif not problem.rules.validator:
            plain = [sample.text for sample in problem.supply.samples(pool, 1)]
            if not shared_properties(infer_constraints(plain))(case.text):
                warnings.append(
                    "the input lacks something that the generator's ordinary ones share, such as "
                    "distinct values: check that it is legal, or give --spec or --validator"
                )
    failure = outcome.failure.reason if outcome.failure else None
    text, warnings = as_text(case.text), warnings + recorder.warnings
    may_be_illegal = bool(problem.supply.things_to_check(case))
    return Slowest(
        solver.name, text, outcome.seconds, ordinary, runs, failure, path, warnings, may_be_illegal
    )
