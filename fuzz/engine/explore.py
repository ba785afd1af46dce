"""Take each solver through the inputs that its explorer chooses.

Unlike a sweep's, these depend on how long earlier ones took, so they count as they come. An input
that is too hard for the reference is skipped, and a TLE on a large one leaves the lane open.
"""

import concurrent.futures
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from fuzz.engine.batch_task import HuntOptions, Tally, Trial, TrialResult
from fuzz.engine.job import Problem
from fuzz.engine.solver_state import Ledger, SolverState
from fuzz.engine.steered import SteeredTrial
from fuzz.execute.instruments import sanitized
from fuzz.inputs.prepare import prepare
from fuzz.model.errors import BuildError, CaseError, CaseErrorKind
from fuzz.model.outcomes import Caveat, Verdict
from fuzz.sources.source import Explorer, Feedback, Round

_MADE_FOR_EACH_UNMADE = 2
_TELLING_LINES = ("runtime error", "ERROR: AddressSanitizer")
_UNCHECKED_REFERENCE = (
    "the reference does not build with the sanitizers, so its answers to large inputs were not "
    "checked for overflows: make sure that its arrays and integers are large enough"
)


class _Sent(NamedTuple):
    solver_state: SolverState
    round: Round


@dataclass
class Exploration:
    ledger: Ledger
    problem: Problem
    plan: HuntOptions
    explorers: list[tuple[SolverState, Explorer]]
    on_progress: Callable[[], None]
    warnings: dict[CaseErrorKind, str] = field(default_factory=dict)
    _started: float = 0.0
    _unmade: int = 0

    def run(self, budget: float) -> None:
        """Raises CaseError if the problem's own programs fail where they should cope."""
        pool, self._started = self.ledger.pool, time.monotonic()
        running: dict[Future[TrialResult], _Sent] = {}
        while True:
            elapsed = (time.monotonic() - self._started) / max(budget, 1e-9)
            while len(running) < pool.size and (sent := self._next_round(elapsed)):
                running[pool.submit(self._trial(sent))] = sent
            if not running or all(solver_state.closed for solver_state, _ in self.explorers):
                return
            for future in concurrent.futures.wait(running, 0.1, "FIRST_COMPLETED").done:
                self._receive(future.result(), running.pop(future))
            self.on_progress()

    def _next_round(self, elapsed: float) -> _Sent | None:
        for solver_state, explorer in sorted(self.explorers, key=lambda pair: pair[0].charged):
            if not solver_state.closed and (chosen := explorer.round(elapsed)):
                solver_state.charged += solver_state.cost
                return _Sent(solver_state, chosen)
        return None

    def _trial(self, sent: _Sent) -> Trial | SteeredTrial:
        rules, chosen, subject = self.problem.rules, sent.round, sent.solver_state.subject
        if chosen.timeout:
            rules = rules.with_time_limit(chosen.timeout)
        if chosen.sanitized:
            subject = tuple(map(sanitized, subject))
        trial = Trial(rules, self.problem.view, self.plan, (subject,), chosen.cases, probing=True)
        return SteeredTrial(trial, chosen.guide) if chosen.guide else trial

    def _receive(self, result: TrialResult, sent: _Sent) -> None:
        solver_state, (tally,) = sent.solver_state, result.tallies
        explorer = next(explorer for own, explorer in self.explorers if own is solver_state)
        solver_state.charged += result.seconds - solver_state.cost
        if solver_state.closed:
            return
        if sent.round.sanitized:
            self._warn_of(solver_state, tally)
        elif tally.error:
            solver_state.result.error, solver_state.closed = tally.error, True
        else:
            before = time.monotonic()
            self._set_aside(solver_state, tally, explorer)
            self.ledger.run_failures_again(solver_state, tally)
            tally.passes = [each._replace(objections=explorer.objections) for each in tally.passes]
            self._acquit(tally, explorer)
            self._started += time.monotonic() - before  # The budget is for hunting.
            self._count(solver_state, tally, explorer, sent.round)
        explorer.observe(
            sent.round,
            Feedback(
                tally.probes,
                result.seconds,
                tally.fault,
                bool(tally.failures),
                result.news,
                result.tried,
            ),
        )

    def _count(
        self, solver_state: SolverState, tally: Tally, explorer: Explorer, done: Round
    ) -> None:
        self.ledger.add(solver_state, tally)
        for failure in tally.failures if self.plan.fail_fast else ():
            is_large_timeout = failure.reason.verdict is Verdict.TLE and not explorer.is_small(
                failure.case.extent
            )
            for other, _ in self.explorers:
                # With nothing to judge by, the solvers' own lanes end with their disagreement.
                other.closed |= not is_large_timeout and (
                    other is solver_state or len(solver_state.subject) > 1
                )
        if not (fault := tally.fault) or solver_state.closed or done.guide:
            return
        is_excused = {
            CaseErrorKind.BROKEN: False,
            CaseErrorKind.NO_INPUT: True,
            CaseErrorKind.TOO_HARD: bool(done.timeout),
            CaseErrorKind.REFERENCE_CRASHED: not explorer.is_small(fault.extent),
        }
        if not is_excused[fault.kind]:
            raise fault
        if fault.kind is CaseErrorKind.REFERENCE_CRASHED:
            self.warnings.setdefault(fault.kind, f"some large inputs were skipped, as {fault}")
        elif fault.kind is CaseErrorKind.NO_INPUT:
            self._unmade += 1
            self.warnings.setdefault(fault.kind, f"many inputs could not be made, as {fault}")

    def notable_warnings(self) -> list[str]:
        """A few inputs that could not be made do no harm."""
        made = sum(solver_state.result.cases for solver_state, _ in self.explorers)
        is_rare = self._unmade * _MADE_FOR_EACH_UNMADE < made
        return [
            w
            for kind, w in self.warnings.items()
            if kind is not CaseErrorKind.NO_INPUT or not is_rare
        ]

    def _set_aside(self, solver_state: SolverState, tally: Tally, explorer: Explorer) -> None:
        """The hunt goes on after a failure on an input that may be illegal, for a surer one."""
        for failure in [each for each in tally.failures if explorer.objections(each.case)]:
            tally.failures.remove(failure)
            tally.failed = len(tally.failures)
            self.ledger.set_aside(solver_state, failure)
            if failure.reason.verdict is Verdict.TLE:
                explorer.end()

    def _acquit(self, tally: Tally, explorer: Explorer) -> None:
        """A brute force with small arrays or an `int` sum fails on large inputs in silence."""
        rules = self.problem.rules
        careful = rules.oracle and rules.oracle.with_programs(sanitized)
        for failure in list(tally.failures) if careful != rules.oracle else ():
            case = failure.case
            if failure.reason.verdict is not Verdict.WA or not explorer.may_overtax(case):
                continue
            task = partial(
                prepare,
                replace(rules, oracle=careful, validator=None),
                [case._replace(answer=None)],
            )
            try:
                fault = self.ledger.pool.run(task).fault
            except BuildError:
                self.warnings.setdefault(CaseErrorKind.BROKEN, _UNCHECKED_REFERENCE)
                return
            if fault and fault.kind is CaseErrorKind.REFERENCE_CRASHED:
                words = f"under the sanitizers, {str(fault).splitlines()[0]}{_telling(str(fault))}"
                tally.fault = CaseError(words, None, fault.kind, fault.extent)
                tally.failures.remove(failure)
                tally.failed = len(tally.failures)
                if self.plan.fail_fast:
                    tally.done -= 1
                    tally.probes.pop()
                else:
                    self.warnings.setdefault(
                        fault.kind, f"some large inputs were skipped, as {words}"
                    )
                    tally.fault = None

    def _warn_of(self, solver_state: SolverState, tally: Tally) -> None:
        stop = tally.error
        for failure in tally.failures:
            if words := _telling(failure.reason.message):
                solver_state.caveats["sanitizers"] = Caveat(
                    "sanitizers",
                    f"{solver_state.result.name} passes, but the sanitizers stop it on "
                    f"{failure.case.origin}, so it may be wrong there. Hunt with --sanitize{words}",
                )
            else:
                stop = f"{failure.reason.verdict} on {failure.case.origin}"
        if stop:
            solver_state.if_it_passes.append(
                f"was not checked further under the sanitizers: {stop.splitlines()[0].rstrip(':')}"
            )


def _telling(message: str) -> str:
    lines = (line for line in message.splitlines() if any(w in line for w in _TELLING_LINES))
    return next((f":\n  {line.strip()[:200]}" for line in lines), "")
