"""`duipai gen`: a problem's inputs, with nothing judged."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz.engine.job import Job
from fuzz.engine.whole_write import write_whole
from fuzz.execute.runners import Runners
from fuzz.inputs.prepare import prepare
from fuzz.model.errors import DuipaiError
from fuzz.model.files import shown_path
from fuzz.model.results import Observer
from fuzz.problems.job import make_job
from fuzz.problems.settings import Settings

_BATCH = 200
"""Cases that are made at a time, so that printing starts at once."""


def generation_job(settings: Settings, largest: bool) -> Job:
    if largest and not settings.spec:
        raise DuipaiError("--largest needs to know the bounds: give --spec")
    if not settings.seeds and not settings.hypothesis:
        settings = replace(settings, seeds="1")
    return make_job(replace(settings, declared={}, jobs=1).for_inputs_alone())


def generated_inputs(
    settings: Settings, job: Job, largest: bool, observe: Observer
) -> Iterator[bytes]:
    rules = job.problem.rules
    if rules.oracle and (settings.distance or settings.hypothesis or settings.puzzle):
        rules.oracle.open(observe)
    with contextlib.ExitStack() as stack:
        source = stack.enter_context(contextlib.closing(job.problem.supply.printed(largest)))
        runs_programs = settings.validator or (settings.gen and not largest)
        pool = stack.enter_context(job.open_pool()) if runs_programs else None
        done = 0
        while done < source.size:
            cases, fault = source.cases(done, int(min(done + _BATCH, source.size))), None
            if pool:
                cases, fault, _ = pool.run(partial(prepare, rules, cases))
            elif settings.spec:
                cases, fault, _ = prepare(rules, cases, Runners())
            yield from (case.text for case in cases)
            if fault:
                raise fault
            done += len(cases)


def write_inputs(inputs: Iterator[bytes], folder: Path) -> list[Path]:
    if folder.is_file() or any(folder.glob("[0-9]*.in")):
        raise DuipaiError(f"{shown_path(folder)} is a file, or holds tests: choose another --data")
    return write_whole(folder, ((f"{number}.in", data) for number, data in enumerate(inputs, 1)))
