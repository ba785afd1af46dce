"""The evaluator of real hunts: it runs shrinking's candidates on the workers, through the loop."""

from collections.abc import Callable, Iterator

from fuzz.budget import Budget, Shares
from fuzz.engine.batch_task import TaskSettings
from fuzz.engine.loop import Finished, HuntLoop
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.case_lists import CaseList
from fuzz.inputs.prepare import skip_all
from fuzz.judge.context import JudgeContext
from fuzz.model.cases import Case
from fuzz.model.errors import CaseErrorKind, SolverError
from fuzz.model.limits import MIB
from fuzz.model.outcomes import Outcome, Unjudged, Verdict
from fuzz.model.programs import Subject
from fuzz.shrinking.evaluator import Attempt, Evaluator
from fuzz.sources.batch import Batch, BatchResult
from fuzz.sources.ordered import OrderedSource
from fuzz.sources.source import FixedSolver

_MOST_BYTES = MIB
"""Of the candidates in one batch, beyond the first. Each is made and held before it is run."""


class PoolEvaluator(Evaluator):
    def __init__(
        self,
        pool: Pool,
        context: JudgeContext,
        seconds: float,
        show_progress: Callable[[], None],
        has_short_limit: bool = False,
    ) -> None:
        """`has_short_limit`: the solver has less time than the user gave it, so no TLE counts."""
        super().__init__(seconds)
        self._pool, self._context = pool, context
        self._show_progress, self._has_short_limit = show_progress, has_short_limit

    def _outcomes(self, cases: Iterator[Case]) -> Iterator[Attempt]:
        candidates, context = _CandidateList(cases), self._context
        source = _Candidates(context.subject, candidates)
        settings = TaskSettings(context.rules, context.isolation, fail_fast=True)
        for finished in HuntLoop(self._pool, Budget(), settings, [source]):
            if finished:
                self._show_progress()
                for outcome in _outcomes_in_order(finished):
                    yield self._attempt(candidates.take_first(), outcome)
                self.seconds_left()

    def _attempt(self, case: Case, outcome: Outcome) -> Attempt:
        if not (failure := outcome.failure):
            return Attempt(case, outcome)
        if self._has_short_limit and failure.reason.verdict is Verdict.TLE:
            return Attempt(case, Outcome(unjudged=Unjudged.GAVE_UP))
        case = failure.case._replace(recipe=case.recipe)  # It now has its answer.
        return Attempt(case, outcome._replace(failure=failure._replace(case=case, history=())))


def _outcomes_in_order(finished: Finished) -> list[Outcome]:
    result = finished.result
    if result.solver_error:
        raise SolverError(result.solver_error)
    outcomes = {each.place: each.outcome for each in result.cases}
    for place, _, error in result.skipped:
        is_too_hard = error.kind is CaseErrorKind.TOO_HARD
        outcomes[place] = Outcome(unjudged=Unjudged.GAVE_UP if is_too_hard else Unjudged.ILLEGAL)
    return [outcomes[place] for place in range(result.done)]


class _CandidateList(CaseList):
    """An iterator as a list. It holds only the candidates whose outcomes are still awaited."""

    def __init__(self, cases: Iterator[Case]) -> None:
        self._cases = cases
        self._held: dict[int, Case] = {}
        self._taken = 0

    def cases(self, start: int, stop: int) -> list[Case]:
        cases, size = [], 0
        for number in range(start, stop):
            if size > _MOST_BYTES:
                break
            if not (case := self._held.get(number) or next(self._cases, None)):
                break
            cases.append(self._held.setdefault(number, case))
            size += len(case.text)
        return cases

    def take_first(self) -> Case:
        self._taken += 1
        return self._held.pop(self._taken - 1)


class _Candidates(OrderedSource):
    def __init__(self, subject: Subject, cases: _CandidateList) -> None:
        super().__init__("shrinking", FixedSolver(subject), cases, Shares.SHRINKING)
        self._running, self._seconds_so_far = 0, 0.0

    def next_batch(self) -> Batch | None:
        # Work done ahead is wasted on a hit, so only a search that drags on takes more workers.
        if self._running and self._seconds_so_far < self.account.share.batch_seconds:
            return None
        batch = super().next_batch()
        self._running += bool(batch)
        return batch

    def batch_of(self, cases: list[Case], position: int) -> Batch:
        # The draws can be far larger than the input, and no worker needs them.
        light = [case._replace(recipe=None) if case.recipe else case for case in cases]
        return Batch(light, position, skips=skip_all, reports_each_case=True)

    def observe(self, batch: Batch, result: BatchResult) -> None:
        super().observe(batch, result)
        self._running -= 1
        self._seconds_so_far += result.seconds
