"""The last phase of a hunt: check each C or C++ solver that has passed for undefined behaviour.

It comes last so that its build delays no failure, and takes no time from the small cases. By then
the other sources have also made every kind of input. docs/verdicts.md has the rules.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from fuzz.budget import DEFAULT_SECONDS, UNDEFINED_FRACTION, Budget, probe_seconds
from fuzz.engine.batch_task import TaskSettings
from fuzz.engine.finding import Finding, unusual_input
from fuzz.engine.hunt import Hunt
from fuzz.engine.loop import Finished, HuntLoop
from fuzz.engine.solver_state import SolverState
from fuzz.execute.instruments import is_c_or_cpp
from fuzz.execute.local_files import was_saved
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.prepare import prepare
from fuzz.judge.context import JudgeContext
from fuzz.judge.undefined import SanitizedBuild, UndefinedJudge, build_for_check, is_undefined
from fuzz.model.cases import Case
from fuzz.model.errors import BuildError, CaseErrorKind, DuipaiError
from fuzz.model.outcomes import Failure, Reproducibility, Verdict
from fuzz.model.programs import Subject
from fuzz.model.results import SMALL_TEXT, Progress, UndefinedBehaviour
from fuzz.model.wording import Heading, counted
from fuzz.sources.passed import PassedInputs

_STAGE = "checking for undefined behaviour"
_NOT_CHECKED = Heading.NOT_CHECKED.note("undefined behaviour")
_LEAST_RUN_SECONDS = 2.0
"""The sanitized build has the solver's time limit, or this if it is more."""
_ANSWER_SECONDS = 1.0
"""For the reference, on a small input that was shrunk from one that it never saw."""


def can_be_checked(subject: Subject) -> bool:
    return len(subject) == 1 and is_c_or_cpp(subject[0])


def keep_passed_inputs(hunt: Hunt) -> None:
    """Call this before the other phases."""
    for state in hunt.solvers:
        if not can_be_checked(state.subject):
            continue
        if sys.platform == "win32":
            state.add_note_if_it_passes(f"{_NOT_CHECKED}, as that needs Linux (as in WSL) or macOS")
        else:
            state.keep_passes_in(PassedInputs(keeps_few=hunt.job.options.has_chosen_seeds))


def check_for_undefined_behaviour(hunt: Hunt, budget_of: Callable[[float], Budget]) -> None:
    """`budget_of` starts a budget of so many seconds. The builds are not counted in it."""
    options = hunt.job.options
    fraction = 0 if options.has_chosen_seeds else UNDEFINED_FRACTION
    seconds = fraction * (options.budget or DEFAULT_SECONDS)
    passing = [s for s in hunt.solvers if s.passed and s.is_open and not s.has_failed]
    builds = [hunt.pool.submit(partial(build_for_check, state.subject[0])) for state in passing]
    for done in range(len(builds)):
        while not hunt.pool.finished(builds[done : done + 1]):
            hunt.observe(
                Progress(
                    "compiling with checks for undefined behaviour", done, len(builds), "programs"
                )
            )
    for state, build in zip(passing, builds, strict=True):
        _SolverCheck(hunt, state).run(build, budget_of(seconds / len(passing)))


class _SolverCheck:
    def __init__(self, hunt: Hunt, state: SolverState) -> None:
        self._hunt, self._state = hunt, state
        (solver,) = state.subject
        self._solver = solver.with_time_limit(max(solver.limits.seconds, _LEAST_RUN_SECONDS))
        self._checked = self._longest = self._unfinished = 0
        self._caveats: dict[str, str] = {}
        self._found: Failure | None = None
        self._is_sure = False
        """Whether something has been found on an input that its source has no doubts of."""

    # These three make it the status that its sources read.
    @property
    def subject(self) -> Subject:
        return (self._solver,)

    @property
    def is_open(self) -> bool:
        return not self._is_sure and not self.has_failed

    @property
    def has_failed(self) -> bool:
        return self._state.has_failed

    def run(self, build: Future[SanitizedBuild], budget: Budget) -> None:
        try:
            built = build.result()
            judge = UndefinedJudge(self._hunt.job.problem.rules.judge, built.serves_all_bytes)
            if not built.fills_stack:
                self._caveats["stack"] = "this compiler cannot show uninitialised local variables"
            if not was_saved(self._solver):
                self._search(judge, budget)
        except BuildError as error:
            self._state.add_note_if_it_passes(f"{_NOT_CHECKED}, as {_why_not_built(error)}")
            return
        if self._found and not self.has_failed:
            self._shrink_and_report(judge, self._found)
        else:
            self._state.add_note_if_it_passes(self._summary())

    def _search(self, judge: UndefinedJudge, budget: Budget) -> None:
        hunt, passed = self._hunt, self._state.passed
        assert passed
        # The oracle stays, as it may find that an input which it has not answered is illegal.
        # It is too slow for most such inputs, so it gets only a probe's time.
        quick = hunt.job.problem.rules.with_time_limit(probe_seconds(0))
        rules = replace(quick, judge=judge, validator=None)
        isolation = hunt.job.options.isolation
        settings = TaskSettings(rules, isolation, fail_fast=True, counts_cpu_time=True)
        for finished in HuntLoop(hunt.pool, budget, settings, passed.sources(self)):
            if finished:
                self._count(finished)
            hunt.observe(Progress(_STAGE, self._checked, None, "inputs"))

    def _count(self, finished: Finished) -> None:
        source, _, result = finished
        if result.solver_error:
            raise BuildError(result.solver_error)
        for each in result.cases:
            if each.outcome.unjudged:
                self._unfinished += 1
            else:
                self._checked, self._longest = self._checked + 1, max(self._longest, each.size)
        for caveat in result.caveats:
            self._caveats.setdefault(caveat.topic, caveat.words)
        for failure in result.failures:
            is_doubted = bool(source.objections(failure.case))
            if not is_undefined(failure):
                self._keep_ordinary(failure, is_doubted)
            elif not is_doubted or not self._found:
                self._found, self._is_sure = failure, not is_doubted

    def _keep_ordinary(self, failure: Failure, is_doubted: bool) -> None:
        """The ordinary build has failed. The hunt confirms and reports that as it does any other.

        A TLE is left out, as this phase sets time limits of its own.
        """
        if failure.reason.verdict is Verdict.TLE:
            return
        if is_doubted:
            self._state.set_aside(failure)
        else:
            self._state.keep(failure)

    def _summary(self) -> str:
        caveats = "; ".join(self._caveats.values())
        if not self._checked:
            is_edited = was_saved(self._solver)
            why = "it was edited meanwhile" if is_edited else caveats or "it passed no input"
            return f"{_NOT_CHECKED}, as {why}"
        inputs = f"{counted(self._checked, 'input')} of up to {self._longest:,} bytes"
        words = Heading.CHECKED.note(f"undefined behaviour on {inputs}")
        if self._unfinished:
            words += f", but not on {self._unfinished:,} more"
        return f"{words} ({caveats})" if caveats else words

    def _shrink_and_report(self, judge: UndefinedJudge, failure: Failure) -> None:
        hunt, problem, first = self._hunt, self._hunt.job.problem, failure.case
        rules = replace(problem.rules, judge=replace(judge, is_final=False))
        if rules.validator and not rules.oracle:  # Smaller inputs have no answer, and need none.
            failure = failure._replace(case=failure.case._replace(answer=None))
        context = JudgeContext(rules, self.subject, hunt.job.options.isolation)
        objections = None if self._is_sure else hunt.objections
        finding = _UndefinedFinding(
            replace(problem, rules=rules), context, failure, objections=objections
        )

        def observe(progress: Progress) -> None:
            stage = f"{progress.stage} for undefined behaviour in {self._solver.name}"
            preview = progress.preview.removeprefix(f"{Verdict.RE}: ")
            hunt.observe(progress._replace(stage=stage, preview=preview))

        try:
            finding.confirm_and_shrink(hunt.pool, hunt.job.options.shrink_budget, observe)
        except DuipaiError as error:
            finding.keep_original(f"it was not shrunk, as {str(error).splitlines()[0]}")
        finally:  # Ctrl-C must not lose it.
            found = finding.undefined_behaviour()
            best = finding.best.case
            found.answer_checked = self._is_answer_checked(best) or (
                best.text == first.text and self._is_answer_checked(first)
            )
            found.path = hunt.recorder.save_aside("undefined", finding.best.case.text)
            self._state.add_undefined(found)
        for other in finding.ordinary_failures:
            self._keep_ordinary(other, is_doubted=bool(objections))

    def _is_answer_checked(self, case: Case) -> bool:
        needs_answer = self._hunt.job.problem.rules.judge.needs_answers
        return not case.uncompared and (case.answer is not None or not needs_answer)


@dataclass
class _UndefinedFinding(Finding):
    """It shrinks as any failure does, but has been confirmed by its judge."""

    ordinary_failures: list[Failure] = field(default_factory=list)
    """Those of the ordinary build, which shrinking came across on legal inputs."""

    def _confirm(self, pool: Pool, failure: Failure) -> Failure | None:
        """Run the result of shrinking as the original was run, which also names its line."""
        others = self._work.objective.others.values() if self._work else ()
        self.ordinary_failures += [other for other in others if not is_undefined(other)]
        if failure.case.input == self.original.case.input:
            return self.original._replace(reproducibility=Reproducibility.FIRM)
        rules, case = self.context.rules, failure.case
        assert isinstance(rules.judge, UndefinedJudge)
        if case.uncompared and rules.oracle and len(case.text) < SMALL_TEXT:
            quick = rules.with_time_limit(_ANSWER_SECONDS)
            answered, error, _ = pool.run(
                partial(prepare, quick, [case._replace(uncompared=False)])
            )
            if error and error.kind is not CaseErrorKind.TOO_HARD:
                raise error  # The reference does not take it, so it may be illegal.
            case = answered[0] if answered else case
        final = replace(rules, judge=replace(rules.judge, is_final=True))
        again = pool.run(partial(replace(self.context, rules=final).run_fresh, case)).failure
        if again and not is_undefined(again) and case.validated_by:
            self.ordinary_failures.append(again)
        is_alike = again and again.kind == failure.kind
        return again._replace(reproducibility=Reproducibility.FIRM) if again and is_alike else None

    def keep_original(self, note: str) -> None:
        self._final = None
        self._keep_unshrunk(note)

    def undefined_behaviour(self) -> UndefinedBehaviour:
        example = self.counterexample()
        # After Ctrl-C, the best input has not had the run that names its line.
        message = (self._final or self.original).reason.message
        doubts = [unusual_input(self.doubts)] if self.doubts else []
        shrinking = self._work.notes if self._work else []
        to_check = self._things_to_check(self.best)
        return UndefinedBehaviour(
            example.input,
            message,
            example.minimal,
            example.valid,
            example.origin,
            example.original,
            example.runs,
            [*to_check, *doubts, *self._notes, *shrinking],
            is_given=example.is_given,
        )


def _why_not_built(error: BuildError) -> str:
    lines = str(error).splitlines()
    if any("asan" in line.lower() and "cannot find" in line for line in lines):
        return "the compiler lacks the libraries for that: install libasan and libubsan"
    cause = next((line for line in lines if "error" in line or "undefined ref" in line), lines[-1])
    return f"it does not build or start with the sanitizers at -O0 ({cause.strip()})"
