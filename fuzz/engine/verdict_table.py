"""Run every solver on a test as a judge would: started plainly, in a new process."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from fuzz.engine.hunt import Hunt
from fuzz.engine.job import ScoredGroup
from fuzz.engine.solver_state import SolverState
from fuzz.inputs.prepare import prepare
from fuzz.judge.confirm import JudgeContext, confirm
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case
from fuzz.model.errors import SolverError
from fuzz.model.files import as_text
from fuzz.model.outcomes import Failure, Outcome, Verdict
from fuzz.model.results import Counterexample, Minimal, Progress, SuiteTest

_WRONG, _KEPT = {verdict.value for verdict in Verdict}, 4000


class JudgedTest(NamedTuple):
    case: Case
    row: SuiteTest

    @property
    def caught(self) -> set[str]:
        return {name for name, verdict in self.row.verdicts.items() if verdict in _WRONG}


class VerdictTable:
    def __init__(self, hunt: Hunt, rules: Rules, group: str | None = None) -> None:
        """In a group, a first TLE settles the solver's score, and its runs count as its cases."""
        self._hunt, self._rules, self._group = hunt, rules, group
        self._timeouts: Counter[str] = Counter()
        self._most_timeouts = 3 if group is None else 1

    def test(self, case: Case, known: dict[str, str] | None = None) -> JudgedTest:
        hunt = self._hunt
        hunt.observe(Progress("trying every solver on", detail=case.origin))
        ready, fault, _ = hunt.pool.run(partial(prepare, self._rules, [case]))
        if fault:
            raise fault
        running = [
            (
                solver_state,
                hunt.pool.submit(partial(self._context(solver_state).run_fresh, ready[0])),
            )
            for solver_state in hunt.solver_states
            if not solver_state.result.error
            and self._timeouts[solver_state.result.name] < self._most_timeouts
        ]
        verdicts = {result.name: "-" for result in hunt.report.solvers} | (known or {})
        row = SuiteTest(case.origin, case.origin, verdicts, group=self._group or "")
        for solver_state, future in running:
            try:
                outcome = self._confirmed(solver_state, future.result())
            except SolverError as error:
                solver_state.result.error = str(error)
            else:
                verdicts[solver_state.result.name] = self._verdict(solver_state, outcome)
                row.seconds[solver_state.result.name] = round(outcome.seconds, 4)
        return JudgedTest(ready[0], row)

    def _context(self, solver_state: SolverState) -> JudgeContext:
        return JudgeContext(self._rules, solver_state.subject, self._hunt.job.options.isolation)

    def _confirmed(self, solver_state: SolverState, outcome: Outcome) -> Outcome:
        result, failure = solver_state.result, outcome.failure
        if not failure or failure.reason.verdict is not Verdict.TLE:
            return outcome
        is_expected = result.counterexamples or (result.promise and result.promise.permitted)
        if is_expected and not failure.reason.borderline:
            return outcome
        again = self._hunt.pool.run_alone(partial(confirm, self._context(solver_state), failure))
        return outcome._replace(failure=again.failure) if again.failure else again

    def _verdict(self, solver_state: SolverState, outcome: Outcome) -> str:
        result, failure = solver_state.result, outcome.failure
        is_news = failure and not result.counterexamples and not solver_state.failures
        if self._group is not None or is_news:
            result.cases += 1
            result.failed += bool(failure)
            result.slowest = max(result.slowest, outcome.seconds)
            result.memory = max(result.memory, outcome.memory)
        if outcome.caveat:
            solver_state.caveats.setdefault(outcome.caveat.topic, outcome.caveat)
        if not failure:
            return "gave up" if outcome.unjudged else "AC"
        verdict = failure.reason.verdict
        self._timeouts[result.name] += verdict is Verdict.TLE
        if result.promise and verdict in result.promise.permitted:
            if all(example.verdict is not verdict for example in result.counterexamples):
                result.counterexamples.append(_as_promised(failure))
        elif is_news or (result.promise and not solver_state.failures):
            solver_state.failures[failure.kind] = failure
        return verdict.value


def _as_promised(failure: Failure) -> Counterexample:
    """It is no news, so it is not shrunk or recorded, and only its start is kept."""
    case, reason = failure.case, failure.reason
    text, actual = as_text(case.text[:_KEPT]), as_text(failure.output[:_KEPT])
    expected = None if case.answer is None else as_text(case.answer[:_KEPT])
    notes = [f"only the first {_KEPT:,} bytes are shown"] * (len(case.text) > _KEPT)
    return Counterexample(
        *(reason.verdict, text, expected, actual, reason.message, Minimal.UNSHRUNK, True),
        *(case.origin, text),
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
