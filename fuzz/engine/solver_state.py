"""One subject's results in a hunt, and how a batch's are added to them."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from fuzz.engine.batch_task import Tally, better
from fuzz.engine.rechecks import Pass, RecheckQueue
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.input_stats import InputStats
from fuzz.judge.confirm import JudgeContext, confirm, recheck_pass, retry
from fuzz.judge.rules import Rules
from fuzz.model.outcomes import Caveat, Failure, FailureKind, Outcome, PathDifference, Verdict
from fuzz.model.programs import Subject, on_plain_path
from fuzz.model.results import RunPath, SolverResult
from fuzz.model.runs import Isolation
from fuzz.sources.source import Findings

BATCH_SECONDS = 0.06
_SMALL_INPUT = 200


class Stretch(NamedTuple):
    start: int
    stop: float


@dataclass(eq=False)
class SolverState:
    subject: Subject
    result: SolverResult
    failures: dict[FailureKind, Failure] = field(default_factory=dict)
    """The smallest of each kind."""
    caveats: dict[str, Caveat] = field(default_factory=dict)
    if_it_passes: list[str] = field(default_factory=list)
    """Notes that a failure would make pointless."""
    labels: Counter[int] = field(default_factory=Counter)
    survey: InputStats = field(default_factory=InputStats)
    unusual: Failure | None = None
    """One on an input that may be illegal. It is reported only if no other is found."""
    explored: Findings | None = None
    counted: int = 0
    """Every case before this one is in the result."""
    closed: bool = False
    cleared: int = 0
    """TLEs that did not stand when run alone."""
    todo: list[Stretch] = field(default_factory=list)
    """The cases that are yet to be handed out, in order."""
    early: dict[int, Tally] = field(default_factory=dict)
    """Results that wait for those before them, by their first case."""
    cost: float = BATCH_SECONDS
    """Seconds a case."""
    batch: int = 1
    charged: float = 0.0
    """Seconds spent on it. The lane that has had least goes next."""
    rechecks: RecheckQueue = field(default_factory=RecheckQueue)
    difference: PathDifference | None = None
    """Why it has left the fast path."""
    must_restart: bool = False
    """It has left the fast path, and what it did there is yet to be done again."""

    def leave_fast_path(self, difference: PathDifference) -> None:
        """None of its results so far can be trusted, so it takes no more cases."""
        self.subject, self.difference = on_plain_path(self.subject), difference
        self.closed = self.must_restart = True
        self.counted = 0

    def restart(self) -> None:
        """Forget all but the failures, which new processes have shown."""
        result = self.result
        result.cases = result.failed = result.gave_up = result.uncompared = 0
        result.recorded = result.recorded_failed = result.memory = 0
        result.slowest, result.run_path = 0.0, RunPath.PLAIN
        self.labels, self.survey, self.explored = Counter(), InputStats(), None
        self.todo, self.early, self.caveats = [], {}, {}
        self.counted = self.cleared = 0
        self.batch, self.closed, self.must_restart = 1, False, False

    @property
    def is_only_too_slow(self) -> bool:
        """It has failed, but only by a TLE on an input of some size."""
        return bool(self.failures) and all(
            verdict is Verdict.TLE and len(failure.case.text) > _SMALL_INPUT
            for (verdict, _), failure in self.failures.items()
        )


@dataclass
class Ledger:
    pool: Pool
    rules: Rules
    isolation: Isolation
    on_failure: Callable[[SolverState, Failure], None]
    """Hears of a lane's first failure of each kind."""
    elapsed: Callable[[], float]
    """The seconds that the hunt has taken, for each solver."""

    def add(self, solver_state: SolverState, tally: Tally, recorded: bool = False) -> None:
        result = solver_state.result
        if recorded:
            result.recorded += tally.done
            result.recorded_failed += tally.failed
        else:
            result.cases += tally.done
            result.failed += tally.failed
            result.gave_up += tally.gave_up
            result.uncompared += tally.uncompared
            solver_state.labels += tally.labels
        if tally.survey:
            solver_state.survey.add(tally.survey)
        if tally.note and tally.note not in result.notes:
            result.notes.append(tally.note)
        for caveat in tally.caveats:
            solver_state.caveats.setdefault(caveat.topic, caveat)
        result.slowest = max(result.slowest, tally.slowest)
        result.memory = max(result.memory, tally.memory)
        if tally.is_fast:
            result.run_path = RunPath.FAST
        for failure in tally.failures:
            self.keep(solver_state, failure)
        solver_state.rechecks.add(tally.passes)
        self.recheck(solver_state, solver_state.rechecks.due)

    def keep(self, solver_state: SolverState, failure: Failure) -> None:
        rival = solver_state.failures.get(failure.kind)
        solver_state.failures[failure.kind] = better(rival or failure, failure, self.rules.order)
        if not rival:
            self.on_failure(solver_state, failure)

    def set_aside(self, solver_state: SolverState, failure: Failure) -> None:
        """Keep a failure on an input that may be illegal, in case no surer one is found."""
        names = tuple(solver.name for solver in solver_state.subject)
        failure = failure._replace(case=failure.case._replace(only_for=names))
        solver_state.unusual = better(solver_state.unusual or failure, failure, self.rules.order)

    def run_failures_again(self, solver_state: SolverState, tally: Tally) -> None:
        """A failure that the load or a fast path explains must not count, nor end the hunt.

        The rest of `confirm` can wait for the end.
        """
        failures, tally.failures = tally.failures, []
        for failure in failures:
            again = self._again(solver_state, failure)
            if again.failure:
                tally.failures.append(again.failure)
            else:
                tally.failed -= 1
                tally.slowest = again.seconds
                solver_state.cleared += not again.difference
            if again.difference:
                solver_state.leave_fast_path(again.difference)

    def _again(self, solver_state: SolverState, failure: Failure) -> Outcome:
        is_timeout = failure.reason.verdict is Verdict.TLE
        if not is_timeout and not failure.on_fast_path:
            return Outcome(failure=failure)
        kept, order = solver_state.failures.get(failure.kind), self.rules.order
        is_no_smaller = kept and order(kept.case.text) <= order(failure.case.text)
        if is_no_smaller and not failure.reason.borderline:
            return Outcome(failure=kept)  # This one will not be reported.
        context = JudgeContext(self.rules, solver_state.subject, self.isolation)
        return self.pool.run_alone(partial(confirm if is_timeout else retry, context, failure))

    def recheck(self, solver_state: SolverState, choose: Callable[[float], Pass | None]) -> bool:
        """Run the chosen pass again in a new process. Returns whether there was one to run."""
        if (
            solver_state.failures
            or solver_state.difference
            or not (chosen := choose(self.elapsed()))
        ):
            return False
        started, context = (
            time.monotonic(),
            JudgeContext(self.rules, solver_state.subject, Isolation.PLAIN),
        )
        failure = self.pool.run(partial(recheck_pass, context, chosen.case))
        if failure and failure.reason.verdict is Verdict.TLE:
            failure = self.pool.run_alone(partial(confirm, context, failure)).failure
        solver_state.rechecks.spent += time.monotonic() - started
        solver_state.result.rechecked += 1
        solver_state.result.recheck_seconds = solver_state.rechecks.spent
        if not failure:
            return True
        words = f"passed {failure.case.origin} on the fast path, but got {failure.reason.verdict}"
        solver_state.leave_fast_path(PathDifference(f"{words} in a new process"))
        if chosen.objections and chosen.objections(failure.case):
            self.set_aside(solver_state, failure)
        else:
            solver_state.result.failed += 1
            self.keep(solver_state, failure)
        return True
