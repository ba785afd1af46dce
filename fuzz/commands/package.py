"""A hunt of a package: hold each solution to its declared verdict, then hunt the accepted ones."""

import math
from collections.abc import Callable
from dataclasses import replace

from fuzz.commands.grading import graded
from fuzz.engine.hunt import Hunt, run_hunt
from fuzz.engine.job import Job, Solvers
from fuzz.engine.verdict_table import VerdictTable
from fuzz.model.outcomes import Verdict
from fuzz.model.results import Observer, Report

_SECONDS_TO_MEASURE = 60
"""The time limit while the accepted solutions are timed, which none should come near."""


def hunt_package(job: Job, observe: Observer, search: Callable[[Hunt], None]) -> Report:
    def hunt_the_accepted(hunt: Hunt) -> None:
        for state in hunt.solvers:
            promise = state.result.promise
            if state.result.counterexamples or (promise and promise.permitted):
                state.close()
        if not job.problem.supply.makes_inputs:
            hunt.report.warnings.append(
                "the package has no generator, so only its tests were run: add --gen or --spec"
            )
        elif any(state.is_open for state in hunt.solvers):
            search(hunt)

    steps = _check, hunt_the_accepted, _name_the_reference
    return run_hunt(with_time_limit(job, observe), observe, *steps)


def _name_the_reference(hunt: Hunt) -> None:
    """Where two accepted solutions disagree, either may be the wrong one."""
    oracle = hunt.job.problem.rules.oracle
    for state, finding in hunt.findings:
        if oracle and finding.best.case.computed and finding.best.kind == (Verdict.WA, ""):
            name = oracle.programs[0].name
            state.result.counterexamples[-1].notes.append(
                f"the expected answer is that of {name}: if that is the wrong one, choose another "
                "with --package and --ref"
            )


def _check(hunt: Hunt) -> None:
    groups, rows = hunt.job.groups(), []
    for group in groups:
        matrix = VerdictTable(hunt, group.problem.rules, group.name)
        rows += [matrix.test(case).row for case in group.given()]
    hunt.report.suite = graded(hunt, groups, rows)


def with_time_limit(job: Job, observe: Observer) -> Job:
    """Where a package states none, it is a multiple of the slowest accepted solution's time."""
    if not job.time_factor:
        return job
    accepted: Solvers = {
        solver.with_time_limit(_SECONDS_TO_MEASURE): None for solver in job.accepted()
    }
    measuring = replace(job, solvers=accepted, options=job.options._replace(shrink_budget=0))
    report = run_hunt(measuring, observe, _measure) if accepted else Report("")
    if report.interrupted:
        raise KeyboardInterrupt
    slowest = max((result.slowest for result in report.solvers), default=0)
    seconds = max(1, math.ceil(slowest * job.time_factor))
    corpus_config = job.corpus_config._replace(
        settings={**job.corpus_config.settings, "time_limit": seconds},
        flags=[*job.corpus_config.flags, "--time-limit", str(seconds)],
    )
    words = (
        f"the package states no time limit, so it is {seconds} s: {job.time_factor:g} times the "
        f"slowest accepted solution's {slowest:.2f} s, rounded up"
    )
    solvers = {solver.with_time_limit(seconds): verdict for solver, verdict in job.solvers.items()}
    return replace(
        job, solvers=solvers, corpus_config=corpus_config, warnings=[*job.warnings, words]
    )


def _measure(hunt: Hunt) -> None:
    try:
        _check(hunt)
    finally:
        for state in hunt.solvers:  # The real run reports them.
            list(state.take_failures())
