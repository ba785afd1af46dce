"""A source's inputs, with nothing judged."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fuzz.job import make_job
from fuzz.results import Observer
from fuzz.settings import Settings

_BATCH = 200


def generated_inputs(settings: Settings, observe: Observer) -> Iterator[bytes]:
    job = make_job(replace(settings, ref=None, checker=None, tests=None, declared={}, jobs=1))
    if settings.distance or settings.hypothesis:
        job.set_up(observe)
    with contextlib.ExitStack() as stack:
        source = stack.enter_context(contextlib.closing(job.source()))
        pool = stack.enter_context(job.pool()) if settings.gen else None
        done = 0
        while done < source.size:
            cases, fault = source.cases(done, int(min(done + _BATCH, source.size))), None
            if pool:
                cases, fault = pool.run(partial(job.problem.prepare, cases))
            yield from (case.text for case in cases)
            if fault:
                raise fault
            done += len(cases)
