"""Gather what may show why a solver fails on its final input."""

from collections.abc import Iterator
from functools import partial

from fuzz.engine.job import Problem
from fuzz.engine.multitest_clue import SeparateCases, may_have_cases
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.shape import Shape
from fuzz.judge.clues import SPACING
from fuzz.judge.context import JudgeContext
from fuzz.judge.inspection import inspect
from fuzz.model.errors import DuipaiError
from fuzz.model.outcomes import Failure, Reproducibility, Verdict

_SAMPLE_SECONDS = 0.1
"""Time for generating inputs that show where test cases begin. The report waits for them."""
_SAMPLES = 20
"""How many of those inputs are used. More rule out more wrong splits, but take longer."""


def clues(
    problem: Problem,
    context: JudgeContext,
    pool: Pool,
    final: Failure,
    first: Failure,
    shape: Shape,
) -> Iterator[str | DuipaiError]:
    """An error stands for a search that could not be done. The finding stands without it.

    `first` is the failure before shrinking. `shape` is empty where it is not known.
    """
    if len(context.subject) > 1:
        return
    if in_outputs := problem.rules.judge.clue(final, first):
        yield in_outputs
    try:
        yield from pool.run(partial(inspect, context, final))
        if _may_be_uncleared_state(problem, final) and in_outputs != SPACING:
            samples = problem.supply.samples(pool, _SAMPLE_SECONDS)[:_SAMPLES]
            others = [first.case.text, *(case.text for case in samples)]
            others = list(filter(may_have_cases, others))
            yield from filter(None, [pool.run(SeparateCases(context, final, others, shape))])
    except DuipaiError as error:
        yield error


def _may_be_uncleared_state(problem: Problem, failure: Failure) -> bool:
    """Whether to run the input's test cases one by one, to see if one case disturbs the next."""
    can_answer = bool(problem.rules.oracle) and not failure.case.uncompared
    return (
        can_answer
        and failure.reason.verdict in (Verdict.WA, Verdict.RE)
        and failure.reproducibility is not Reproducibility.FLAKY
        and may_have_cases(failure.case.text)
    )
