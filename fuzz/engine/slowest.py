"""Search for a solver's costliest input: by counted work first, and then by the clock.

Counting is exact, but blind to the work inside library calls. With a spec it is done on small
inputs, whose best biases are then tried at full size.
"""

import contextlib
import time
from functools import partial
from typing import NamedTuple

from fuzz.engine.building import build_program
from fuzz.engine.job import Problem
from fuzz.engine.pool_evaluator import PoolEvaluator
from fuzz.execute.instruments import counting
from fuzz.execute.runners import Runners
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.biases import Biases, follow_biases
from fuzz.inputs.generator import Drawn, generate
from fuzz.inputs.prepare import prepare
from fuzz.inputs.recording import NO_DRAWS, recording_fault
from fuzz.judge.confirm import JudgeContext
from fuzz.judge.cost import CostJudge
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case, Recipe
from fuzz.model.errors import BuildError, DuipaiError
from fuzz.model.outcomes import Outcome
from fuzz.model.programs import Kind, Program
from fuzz.model.results import Observer, Progress
from fuzz.model.runs import Isolation
from fuzz.shrinking.evaluator import OutOfBudget
from fuzz.sources.slowest import Ascent, Genome, is_over_the_limit

_FIRST_SEEDS, _CHAMPIONS, _SMALL_SCALE, _TIMINGS = 8, 2, 400, 3
_BY_THE_CLOCK = "so the search went by the clock alone, which is less exact"


class Costliest(NamedTuple):
    case: Case
    outcome: Outcome
    """Of the ordinary build, run alone and started afresh."""
    ordinary_seconds: float
    """On the first seed's input."""
    runs: int
    warnings: list[str]
    """Where the search was weaker than it is meant to be."""


def costliest(
    problem: Problem, solver: Program, pool: Pool, budget: float, observe: Observer
) -> Costliest:
    rules = Rules(CostJudge(), validator=problem.rules.validator)
    small, full = _recipes(problem)
    ordinary, fault, _ = pool.run(partial(prepare, rules, [Case("seed 1", recipe=full)]))
    if fault:
        raise fault

    def climbed(program: Program, recipe: Recipe, seconds: float, starts: list[Genome]) -> Ascent:
        def show() -> None:
            observe(Progress(f"searching for {solver.name}", evaluator.runs, None, "runs"))

        def follow(wanted: list[tuple[Recipe, Biases]]) -> list[Drawn | None]:
            futures = [pool.submit(partial(_made, *each)) for each in wanted]
            return [future.result() for future in futures]

        evaluator = PoolEvaluator(
            pool, JudgeContext(rules, (program,), Isolation.FAST), seconds, show
        )
        ascent = Ascent(evaluator, recipe, follow, pool.size)
        with contextlib.suppress(OutOfBudget):
            ascent.climb(starts)
        return ascent

    starts, runs = [Genome(seed, {}) for seed in range(1, _FIRST_SEEDS + 1)], 0
    warnings = [
        f"only {full.generator.name} was searched, and not {other.name}: give that one alone"
        for other in problem.supply.generators
        if other != full.generator
    ]
    counter = _counter(solver, pool, warnings)
    deadline = time.monotonic() + budget
    if counter:
        counted = climbed(counter, small, budget * (0.65 if small == full else 0.35), starts)
        starts = counted.champions[::-1][:_CHAMPIONS] + (starts if small != full else [])
        runs = counted.runs
        best = counted.gate.best.outcome if counted.gate else None
        if best and not best.work and not best.failure:
            warnings.append(f"{solver.name} exits before its steps are counted, {_BY_THE_CLOCK}")
    timed = climbed(solver, full, max(budget / 4, deadline - time.monotonic()), starts)
    plain = _timed(rules, solver, ordinary[0], pool)
    if not timed.gate:
        warnings.append("the search found no input that it could run, so this is that of seed 1")
        return Costliest(ordinary[0], plain, plain.seconds, runs, warnings)
    if not timed.has_seen_draws and not full.generator.builtin:
        why = pool.run(partial(recording_fault, full.generator, 1)) or NO_DRAWS
        warnings.append(f"only plain seeds of {full.generator.name} were tried, as {why}")
    case, outcome = timed.gate.best
    if not is_over_the_limit(outcome):
        outcome = _timed(rules, solver, case, pool)
    if outcome.seconds < plain.seconds:
        case, outcome = ordinary[0], plain
    return Costliest(case, outcome, plain.seconds, runs + timed.runs, warnings)


def _recipes(problem: Problem) -> tuple[Recipe, Recipe]:
    """For the small scale, and for the full one."""
    supply = problem.supply
    if generators := [each for each in supply.generators if each.kind is Kind.PROCESS]:
        return Recipe(generators[0], 1), Recipe(generators[0], 1)
    if not supply.spec:
        raise DuipaiError("the search needs to know the inputs: give --spec, or a program as --gen")
    from fuzz.inputs.spec.programs import largest_recipe

    return largest_recipe(supply.spec, _SMALL_SCALE), largest_recipe(supply.spec)


def _counter(solver: Program, pool: Pool, warnings: list[str]) -> Program | None:
    if not (counter := counting(solver)):
        return None
    try:
        pool.run(partial(build_program, counter))
    except BuildError:
        warnings.append(f"the compiler cannot count the steps of {solver.name}, {_BY_THE_CLOCK}")
        return None
    return counter


def _made(recipe: Recipe, biases: Biases, runners: Runners) -> Drawn | None:
    """A generator whose draws are hidden still has its seeds."""
    drawn = follow_biases(recipe, biases, runners)
    if drawn or biases:
        return drawn
    with contextlib.suppress(DuipaiError):  # One seed is lost. `costliest` warns if all are.
        return Drawn(next(generate([Case("", recipe=recipe)], runners)).text, b"")
    return None


def _timed(rules: Rules, solver: Program, case: Case, pool: Pool) -> Outcome:
    """The quickest of a few runs, as noise only ever adds."""
    task = partial(JudgeContext(rules, (solver,), Isolation.FRESH).run_fresh, case)
    outcomes = [pool.run_alone(task)]
    while len(outcomes) < _TIMINGS and sum(outcome.seconds for outcome in outcomes) < 1:
        outcomes.append(pool.run_alone(task))
    return min(outcomes, key=lambda outcome: outcome.seconds)
