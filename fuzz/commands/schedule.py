"""How a hunt spends its budget: on plain seeds, steered inputs, and a spec's own."""

import math
import time
from collections.abc import Callable
from functools import partial

from fuzz.engine.batch_task import HuntOptions
from fuzz.engine.hunt import Hunt
from fuzz.engine.solver_state import SolverState
from fuzz.execute.instruments import sanitized, traced
from fuzz.inputs.call_sites import GeneratorProfile, profile_generator
from fuzz.inputs.case_lists import CaseList
from fuzz.inputs.constants import Constants, constants_in
from fuzz.model.programs import Kind, Program, Subject
from fuzz.sources.source import Explorer
from fuzz.sources.steering.steered_inputs import Steering, SteeringConfig

_TURNS = (0.12, 0.45, 0.75, 1.0)
"""The shares of the budget at which plain seeds and steering hand over to each other."""
_FULL_SIZE_SHARE, _SECONDS_TO_COMPILE_FOR = 0.2, 3
_ROUND_LIMITS = [10**power for power in (1, 2, 3, 4, 5, 6, 9, 9, 12, 18)]


def hunt_generators(hunt: Hunt, source: CaseList, plan: HuntOptions) -> None:
    """Plain seeds go first, so a common fault is found just as it is with --no-steer."""
    supply, budget, started = hunt.job.problem.supply, plan.budget or 0, time.monotonic()
    own = budget * (1 - _FULL_SIZE_SHARE if supply.spec else 1)

    def until(share: float) -> HuntOptions:
        return plan._replace(budget=max(1e-9, started + share * own - time.monotonic()))

    steerable = [generator for generator in supply.generators if generator.kind is Kind.PROCESS]
    if plan.steers and steerable:
        steering = _steerers(hunt, steerable)
        for turn, share in enumerate(_TURNS):
            if turn % 2 == 0:
                hunt.sweep(source, until(share))
            elif hunt.is_open and time.monotonic() < started + share * own:
                hunt.explore(steering, until(share))
    hunt.sweep(source, until(1))
    if supply.spec:
        hunt_spec(hunt, supply.spec, plan._replace(budget=budget - own))


def _steerers(hunt: Hunt, generators: list[Program]) -> Callable[[SolverState], Explorer]:
    """Each lane keeps its own from turn to turn."""
    made: dict[Subject, Explorer] = {}
    studies: list[GeneratorProfile] = []

    def steering(solver_state: SolverState) -> Explorer:
        if not studies:
            tasks = (partial(profile_generator, generator) for generator in generators)
            studies.extend(future.result() for future in list(map(hunt.pool.submit, tasks)))
        if solver_state.subject not in made:
            made[solver_state.subject] = Steering(_bearings(hunt, solver_state), studies)
        return made[solver_state.subject]

    return steering


def _answering(hunt: Hunt, solver_state: SolverState) -> list[Program]:
    oracle, judge = hunt.job.problem.rules.oracle, hunt.job.problem.rules.judge
    others = [*(oracle.programs if oracle else ()), *(judge.programs if judge.is_dialogue else ())]
    return [*solver_state.subject, *others]


def _bearings(hunt: Hunt, solver_state: SolverState) -> SteeringConfig:
    programs, validator = _answering(hunt, solver_state), hunt.job.problem.rules.validator
    # A traced build takes a compile of its own, which a short hunt or a crowd cannot afford.
    may_compile = (hunt.job.options.budget or math.inf) >= _SECONDS_TO_COMPILE_FOR * len(
        hunt.solver_states
    )
    builds = filter(
        None,
        (traced(program, may_compile and len(hunt.solver_states) <= 3) for program in programs),
    )
    guides = [] if hunt.job.problem.rules.judge.is_dialogue else list(dict.fromkeys(builds))
    config = SteeringConfig(guides, constants_in(programs).numbers)
    if not validator:
        return config._replace(objections=hunt.objections)
    limits = [*constants_in(validator.programs).numbers, *_ROUND_LIMITS]
    if spec := hunt.job.problem.supply.spec:
        from fuzz.inputs.spec.programs import plan_of

        limits = [each.start + each.span for each in plan_of(spec).dimensions]
    return config._replace(limits=limits)


def hunt_spec(hunt: Hunt, spec: Program, plan: HuntOptions) -> None:
    from fuzz.sources.spec.growth import Growth
    from fuzz.sources.spec.progress import Seeds, Terms

    problem, supply = hunt.job.problem, hunt.job.problem.supply

    def explorer(solver_state: SolverState) -> Explorer:
        solver, is_one = solver_state.subject[0], len(solver_state.subject) == 1
        terms = Terms(
            spec,
            solver.limits.seconds,
            compares=problem.decides or not is_one,
            can_sanitize=sanitized(solver) != solver,
            tries_full_size=is_one and not solver_state.failures,
            constants=constants_in(_answering(hunt, solver_state)) if plan.steers else Constants(),
        )
        if supply.seeds:
            return Seeds(terms, supply.seeds)
        if supply.generators:
            return Growth(terms, None, only_full_size=True)
        return Growth(terms, _bearings(hunt, solver_state) if plan.steers else None)

    for (
        solver_state
    ) in hunt.solver_states:  # A recorded TLE must not end the search for a wrong answer either.
        if (
            solver_state.is_only_too_slow
            and not supply.generators
            and not solver_state.must_restart
        ):
            solver_state.closed = False
    hunt.explore(explorer, plan, supply.seeds.size if supply.seeds else math.inf)
