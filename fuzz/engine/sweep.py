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

from fuzz.engine.health import FINGERPRINTS, Fingerprint
from fuzz.engine.job import Problem
from fuzz.engine.lanes import BATCH_SECONDS, Lane, Ledger, Stretch
from fuzz.engine.trial import Plan, Trial, TrialResult
from fuzz.inputs.source import Source
from fuzz.model.errors import CaseError

_MOST_CASES = 4000
_SLOW_SECONDS, _SLOW_RATIO = 0.002, 5


class _Sent(NamedTuple):
    trial: Trial
    lanes: list[Lane]
    start: int


@dataclass
class Sweep:
    ledger: Ledger
    problem: Problem
    plan: Plan
    source: Source
    lanes: list[Lane]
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
        for lane in self.lanes:
            if lane.counted < self.source.size:
                lane.todo = [Stretch(lane.counted, self.source.size)]
        try:
            while True:
                end = self.source.essential if time.monotonic() > deadline else math.inf
                while len(running) < self.ledger.pool.size and (sent := self._next_batch(end)):
                    running[self.ledger.pool.submit(sent.trial)] = sent
                awaited = any(not lane.closed for sent in running.values() for lane in sent.lanes)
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
        for lane in self.lanes:  # The budget may have left gaps. What lies beyond them counts too.
            while lane.early and not lane.closed:
                self._count(lane, min(lane.early))

    def _ready(self, end: float) -> list[Lane]:
        """The lanes that have cases before `end` left to hand out."""
        waiting = (lane for lane in self.lanes if lane.todo and not lane.closed)
        return [lane for lane in waiting if lane.todo[0].start < end]

    def _next_batch(self, end: float) -> _Sent | None:
        if not (ready := self._ready(end)):
            return None
        leader = min(ready, key=lambda lane: lane.charged)
        start = leader.todo[0].start
        affordable = max(_SLOW_SECONDS, _SLOW_RATIO * (leader.cost + self._preparing))
        lanes = [lane for lane in ready if lane.todo[0].start == start and lane.cost <= affordable]
        cost = self._preparing + sum(lane.cost for lane in lanes)
        size = min(_MOST_CASES, BATCH_SECONDS / cost, *(4 * lane.batch for lane in lanes))
        # Stopping where another lane waits lets the two share again.
        ahead = [lane.todo[0].start for lane in ready if lane.todo[0].start > start]
        stop = min(start + max(1, int(size)), end, *ahead, *(lane.todo[0].stop for lane in lanes))
        cases = self.source.cases(start, int(stop))
        for lane in lanes:
            rest = lane.todo.pop(0)._replace(start=start + len(cases))
            if rest.start < rest.stop:
                lane.todo.insert(0, rest)
            lane.charged += len(cases) * (lane.cost + self._preparing)
        subjects = tuple(lane.subject for lane in lanes)
        wanted = max(0, self.recorded + FINGERPRINTS - start) if cases[0].recipe else 0
        trial = Trial(self.problem.rules, self.problem.view, self.plan, subjects, cases, wanted)
        return _Sent(trial, lanes, start)

    def _receive(self, result: TrialResult, sent: _Sent) -> None:
        start, size = sent.start, len(sent.trial.cases)
        self._preparing = result.seconds_a_case
        self.warnings += result.warnings
        self.fingerprints.update(enumerate(result.fingerprints, start))
        for lane, tally in zip(sent.lanes, result.tallies, strict=True):
            if tally.error:
                lane.result.error, lane.closed = tally.error, True
            if tally.done:
                lane.charged += tally.seconds - size * lane.cost
                lane.cost = tally.seconds / tally.done + 1e-6
                lane.batch = max(tally.done, lane.batch // 2)
            if (passed := tally.done + tally.skipped) < size and not tally.fault:
                bisect.insort(lane.todo, Stretch(start + passed, start + size))
            lane.early[start] = tally
        for lane in sent.lanes:
            while not lane.closed and lane.counted in lane.early:
                self._count(lane, lane.counted)

    def _count(self, lane: Lane, start: int) -> None:
        tally = lane.early[start]
        self.ledger.run_failures_again(lane, tally)
        del lane.early[start]
        if start == lane.counted and not lane.must_restart:
            lane.counted += tally.done + tally.skipped
        self.ledger.add(lane, tally, recorded=start < self.recorded)
        if tally.failures and self.plan.fail_fast:
            # With nothing to judge by, the solvers' own lanes end with their disagreement.
            for other in self.lanes if len(lane.subject) > 1 else [lane]:
                other.closed = True
        elif tally.fault and not lane.must_restart:
            raise CaseError(str(tally.fault), tally.fault.input)

    def _salvage(self) -> None:
        """The sweep was cut short, but a failure from beyond a gap must not be lost."""
        for lane in self.lanes:
            tallies = (lane.early[start] for start in sorted(lane.early))
            for failure in chain.from_iterable(tally.failures for tally in tallies):
                if not failure.reason.borderline and not lane.closed:
                    lane.result.failed += failure.kind not in lane.failures
                    self.ledger.keep(lane, failure)
                    lane.closed = self.plan.fail_fast
