"""Take solvers through a source's cases in parallel, and count the results in order.

Each subject has a lane with its own place in the source. Lanes at one place share a batch, and so
its inputs and answers, unless one is far slower than the rest: that one falls behind by itself.
Results count in the source's order, so the outcome does not depend on the number of workers.
"""

import bisect
import concurrent.futures
import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from fuzz.engine.batch_task import HuntOptions, Trial, TrialResult
from fuzz.engine.health import FINGERPRINTS, Fingerprint
from fuzz.engine.job import Problem
from fuzz.engine.solver_state import BATCH_SECONDS, Ledger, SolverState, Stretch
from fuzz.inputs.case_lists import CaseList
from fuzz.model.errors import CaseError

_MOST_CASES = 4000
_SLOW_SECONDS, _SLOW_RATIO = 0.002, 5


class _Sent(NamedTuple):
    trial: Trial
    solver_states: list[SolverState]
    start: int


@dataclass
class Sweep:
    ledger: Ledger
    problem: Problem
    plan: HuntOptions
    source: CaseList
    solver_states: list[SolverState]
    recorded: int
    """How many of the first cases are recorded ones, to be counted apart."""
    on_progress: Callable[[], None]
    fingerprints: dict[int, Fingerprint] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    _preparing: float = 0.0

    def run(self, budget: float) -> None:
        """Raises CaseError if the problem's own programs fail. The lanes keep what was found."""
        deadline = time.monotonic() + budget
        running: dict[Future[TrialResult], _Sent] = {}
        for solver_state in self.solver_states:
            if solver_state.counted < self.source.size:
                solver_state.todo = [Stretch(solver_state.counted, self.source.size)]
        try:
            while True:
                end = self.source.essential if time.monotonic() > deadline else math.inf
                while len(running) < self.ledger.pool.size and (sent := self._next_batch(end)):
                    running[self.ledger.pool.submit(sent.trial)] = sent
                awaited = any(
                    not solver_state.closed
                    for sent in running.values()
                    for solver_state in sent.solver_states
                )
                if not awaited and not self._ready(end):
                    break
                for future in concurrent.futures.wait(running, 0.1, "FIRST_COMPLETED").done:
                    self._receive(future.result(), running.pop(future))
                self.on_progress()
        except CaseError:
            raise  # what lies beyond the faulty case would depend on the number of workers
        except BaseException:
            self._salvage()
            raise
        for (
            solver_state
        ) in self.solver_states:  # The budget may have left gaps. What lies beyond them counts too.
            while solver_state.early and not solver_state.closed:
                self._count(solver_state, min(solver_state.early))

    def _ready(self, end: float) -> list[SolverState]:
        """The lanes that have cases before `end` left to hand out."""
        waiting = (
            solver_state
            for solver_state in self.solver_states
            if solver_state.todo and not solver_state.closed
        )
        return [solver_state for solver_state in waiting if solver_state.todo[0].start < end]

    def _next_batch(self, end: float) -> _Sent | None:
        if not (ready := self._ready(end)):
            return None
        leader = min(ready, key=lambda solver_state: solver_state.charged)
        start = leader.todo[0].start
        affordable = max(_SLOW_SECONDS, _SLOW_RATIO * (leader.cost + self._preparing))
        solver_states = [
            solver_state
            for solver_state in ready
            if solver_state.todo[0].start == start and solver_state.cost <= affordable
        ]
        cost = self._preparing + sum(solver_state.cost for solver_state in solver_states)
        size = min(
            _MOST_CASES,
            BATCH_SECONDS / cost,
            *(4 * solver_state.batch for solver_state in solver_states),
        )
        # Stopping where another lane waits lets the two share again.
        ahead = [
            solver_state.todo[0].start
            for solver_state in ready
            if solver_state.todo[0].start > start
        ]
        stop = min(
            start + max(1, int(size)),
            end,
            *ahead,
            *(solver_state.todo[0].stop for solver_state in solver_states),
        )
        cases = self.source.cases(start, int(stop))
        for solver_state in solver_states:
            rest = solver_state.todo.pop(0)._replace(start=start + len(cases))
            if rest.start < rest.stop:
                solver_state.todo.insert(0, rest)
            solver_state.charged += len(cases) * (solver_state.cost + self._preparing)
        subjects = tuple(solver_state.subject for solver_state in solver_states)
        wanted = max(0, self.recorded + FINGERPRINTS - start) if cases[0].recipe else 0
        trial = Trial(self.problem.rules, self.problem.view, self.plan, subjects, cases, wanted)
        return _Sent(trial, solver_states, start)

    def _receive(self, result: TrialResult, sent: _Sent) -> None:
        start, size = sent.start, len(sent.trial.cases)
        self._preparing = result.seconds_a_case
        self.warnings += result.warnings
        self.fingerprints.update(enumerate(result.fingerprints, start))
        for solver_state, tally in zip(sent.solver_states, result.tallies, strict=True):
            if tally.error:
                solver_state.result.error, solver_state.closed = tally.error, True
            if tally.done:
                solver_state.charged += tally.seconds - size * solver_state.cost
                solver_state.cost = tally.seconds / tally.done + 1e-6
                solver_state.batch = max(tally.done, solver_state.batch // 2)
            if (passed := tally.done + tally.skipped) < size and not tally.fault:
                bisect.insort(solver_state.todo, Stretch(start + passed, start + size))
            solver_state.early[start] = tally
        for solver_state in sent.solver_states:
            while not solver_state.closed and solver_state.counted in solver_state.early:
                self._count(solver_state, solver_state.counted)

    def _count(self, solver_state: SolverState, start: int) -> None:
        tally = solver_state.early[start]
        self.ledger.run_failures_again(solver_state, tally)
        del solver_state.early[start]
        if start == solver_state.counted and not solver_state.must_restart:
            solver_state.counted += tally.done + tally.skipped
        self.ledger.add(solver_state, tally, recorded=start < self.recorded)
        if tally.failures and self.plan.fail_fast:
            # With nothing to judge by, the solvers' own lanes end with their disagreement.
            for other in self.solver_states if len(solver_state.subject) > 1 else [solver_state]:
                other.closed = True
        elif tally.fault and not solver_state.must_restart:
            raise CaseError(str(tally.fault), tally.fault.input)

    def _salvage(self) -> None:
        """The sweep was cut short, but a failure from beyond a gap must not be lost."""
        for solver_state in self.solver_states:
            tallies = (solver_state.early[start] for start in sorted(solver_state.early))
            for failure in chain.from_iterable(tally.failures for tally in tallies):
                if not failure.reason.borderline and not solver_state.closed:
                    solver_state.result.failed += failure.kind not in solver_state.failures
                    self.ledger.keep(solver_state, failure)
                    solver_state.closed = self.plan.fail_fast
