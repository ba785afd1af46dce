"""The evaluator of real hunts, which runs candidates on the pool."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from fuzz.engine.batch_task import in_one_slice, prepared_batch
from fuzz.execute.runners import Runners
from fuzz.execute.workers.pool import Pool
from fuzz.judge.confirm import JudgeContext
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, CaseErrorKind
from fuzz.model.limits import MIB
from fuzz.model.outcomes import Outcome, Unjudged, Verdict
from fuzz.shrinking.evaluator import Attempt, Evaluator

_BATCH_SECONDS, _MOST_CASES, _BATCH_BYTES = 0.03, 2000, MIB


class Attempted(NamedTuple):
    outcomes: list[Outcome]
    seconds: float


def attempt(context: JudgeContext, cases: list[Case], runners: Runners) -> Attempted:
    """The outcomes of the first few cases. A failure ends them, as the rest may be needless."""
    started, outcomes = time.perf_counter(), []
    batch, prepared = prepared_batch(context.rules, cases, context.isolation, runners)
    try:
        judged = context.rules.judge.outcomes(context.subject, batch) if batch.cases else iter(())
        for outcome in in_one_slice(judged):
            if failure := outcome.failure:
                failure = failure._replace(on_fast_path=batch.is_fast(context.subject))
                outcomes.append(outcome._replace(failure=failure))
                break
            outcomes.append(outcome)
        else:
            if prepared.fault and len(outcomes) == len(batch.cases):
                raise prepared.fault
    except CaseError as error:
        too_hard = error.kind is CaseErrorKind.TOO_HARD
        outcomes.append(Outcome(unjudged=Unjudged.GAVE_UP if too_hard else Unjudged.ILLEGAL))
    return Attempted(outcomes, time.perf_counter() - started)


class PoolEvaluator(Evaluator):
    def __init__(
        self,
        pool: Pool,
        context: JudgeContext,
        seconds: float,
        on_batch: Callable[[], None],
        has_short_limit: bool = False,
    ) -> None:
        """`has_short_limit`: the solver has less time than the user gave it, so a TLE means nothing."""
        super().__init__(seconds)
        self._has_short_limit = has_short_limit
        self._pool, self._context, self._on_batch = pool, context, on_batch

    def _outcomes(self, cases: Iterator[Case]) -> Iterator[Attempt]:
        running: deque[tuple[list[Case], Future[Attempted]]] = deque()
        size, started = 1, time.monotonic()
        while True:
            # Work done ahead is wasted on a hit, so only a search that drags on takes more workers.
            width = self._pool.size if time.monotonic() - started > _BATCH_SECONDS else 1
            while len(running) < width and (batch := _take(cases, size)):
                running.append((batch, self._submit(batch)))
            if not running:
                return
            batch, future = running.popleft()
            outcomes, seconds = future.result()
            self._on_batch()
            yield from map(self._tried, batch, outcomes)
            self.seconds_left()
            if left := batch[len(outcomes) :]:
                running.appendleft((left, self._submit(left)))
            affordable = _BATCH_SECONDS * len(outcomes) / (seconds + 1e-6)
            size = max(1, int(min(2 * len(outcomes), _MOST_CASES, affordable)))

    def _submit(self, batch: list[Case]) -> Future[Attempted]:
        # The draws can be far larger than the input, and no worker needs them.
        light = [case._replace(recipe=None) if case.recipe else case for case in batch]
        return self._pool.submit(partial(attempt, self._context, light))

    def _tried(self, case: Case, outcome: Outcome) -> Attempt:
        if not (failure := outcome.failure):
            return Attempt(case, outcome)
        if self._has_short_limit and failure.reason.verdict is Verdict.TLE:
            return Attempt(case, Outcome(unjudged=Unjudged.GAVE_UP))
        case = failure.case._replace(recipe=case.recipe)  # It now has its answer.
        return Attempt(case, outcome._replace(failure=failure._replace(case=case, history=())))


def _take(cases: Iterator[Case], count: int) -> list[Case]:
    batch, size = [], 0
    for case in cases:
        batch.append(case)
        size += len(case.text)
        if len(batch) == count or size > _BATCH_BYTES:
            break
    return batch
