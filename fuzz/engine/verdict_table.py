"""Run every solver on a test as a judge would: started plainly, in a new process."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from fuzz.engine.hunt import Hunt
from fuzz.engine.job import ScoredGroup
from fuzz.engine.solver_state import SolverState
from fuzz.inputs.prepare import prepare_one
from fuzz.judge.confirm import confirm
from fuzz.judge.context import JudgeContext
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case
from fuzz.model.errors import SolverError
from fuzz.model.files import as_text
from fuzz.model.outcomes import Failure, Outcome, Verdict
from fuzz.model.results import Counterexample, Minimal, Progress, SuiteTest

_WRONG = {verdict.value for verdict in Verdict}
_KEPT = 4000
"""Bytes that are shown of a failure that was declared. A package's tests can be huge."""
_MOST_TIMEOUTS = 3
"""After this many TLEs a solver is not run on further tests, as each costs a whole limit."""


class JudgedTest(NamedTuple):
    case: Case
    row: SuiteTest

    @property
    def caught(self) -> set[str]:
        """The solvers that fail it."""
        return {name for name, verdict in self.row.verdicts.items() if verdict in _WRONG}


class VerdictTable:
    def __init__(self, hunt: Hunt, rules: Rules, group: str | None = None) -> None:
        """In a group, a first TLE settles the solver's score, and its runs count as its cases."""
        self._hunt, self._rules, self._group = hunt, rules, group
        self._timeouts: Counter[str] = Counter()
        self._most_timeouts = _MOST_TIMEOUTS if group is None else 1

    def test(self, case: Case, known: dict[str, str] | None = None) -> JudgedTest:
        hunt = self._hunt
        hunt.observe(Progress("trying every solver on", detail=case.origin))
        ready = hunt.pool.run(partial(prepare_one, self._rules, case))
        running = [
            (state, hunt.pool.submit(partial(self._context(state).run_fresh, ready)))
            for state in hunt.solvers
            if not state.result.error and self._timeouts[state.result.name] < self._most_timeouts
        ]
        verdicts = {result.name: "-" for result in hunt.report.solvers} | (known or {})
        row = SuiteTest(case.origin, case.origin, verdicts, group=self._group or "")
        for state, future in running:
            try:
                outcome = self._confirmed(state, future.result())
            except SolverError as error:
                state.fail_to_run(str(error))
            else:
                verdicts[state.result.name] = self._verdict(state, outcome)
                row.seconds[state.result.name] = round(outcome.seconds, 4)
        return JudgedTest(ready, row)

    def _context(self, state: SolverState) -> JudgeContext:
        return JudgeContext(self._rules, state.subject, self._hunt.job.options.isolation)

    def _confirmed(self, state: SolverState, outcome: Outcome) -> Outcome:
        result, failure = state.result, outcome.failure
        if not failure or failure.reason.verdict is not Verdict.TLE:
            return outcome
        is_expected = result.counterexamples or (result.promise and result.promise.permitted)
        if is_expected and not failure.reason.borderline:
            return outcome
        again = self._hunt.pool.run_alone(partial(confirm, self._context(state), failure))
        return outcome._replace(failure=again.failure) if again.failure else again

    def _verdict(self, state: SolverState, outcome: Outcome) -> str:
        result, failure = state.result, outcome.failure
        is_first_failure = failure and not result.counterexamples and not state.has_failed
        if self._group is not None or is_first_failure:
            state.add_test(outcome)
        if outcome.caveat:
            state.add_caveat(outcome.caveat)
        if not failure:
            return "gave up" if outcome.unjudged else "AC"
        verdict = failure.reason.verdict
        self._timeouts[result.name] += verdict is Verdict.TLE
        if result.promise and verdict in result.promise.permitted:
            if all(example.verdict is not verdict for example in result.counterexamples):
                state.add_counterexample(_as_promised(failure))
        elif is_first_failure or (result.promise and not state.has_failed):
            state.keep(failure)
        return verdict.value


def _as_promised(failure: Failure) -> Counterexample:
    """The failure was declared, so it is not shrunk or recorded, and only its start is kept."""
    case, reason = failure.case, failure.reason
    text, actual = as_text(case.text[:_KEPT]), as_text(failure.output[:_KEPT])
    expected = None if case.answer is None else as_text(case.answer[:_KEPT])
    notes = [f"only the first {_KEPT:,} bytes are shown"] if len(case.text) > _KEPT else []
    return Counterexample(
        verdict=reason.verdict,
        input=text,
        expected=expected,
        actual=actual,
        message=reason.message,
        minimal=Minimal.UNSHRUNK,
        valid=True,
        origin=case.origin,
        original=text,
        line=reason.line,
        notes=notes,
        dialogue=list(failure.turns) or None,
    )


def passed_groups(
    name: str, groups: Sequence[ScoredGroup], rows: Iterable[SuiteTest]
) -> list[ScoredGroup]:
    """Those that score: all their tests pass, and so do those of the groups that they need."""
    failed = {row.group for row in rows if row.verdicts[name] != "AC"}
    return [group for group in groups if not failed & {group.name, *group.needs}]
