"""The frame of every hunt: build, let a command sweep, settle what was found, and sum up."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from fuzz.engine.batch_task import HuntOptions
from fuzz.engine.building import Built, build_program, run_as
from fuzz.engine.explore import Exploration
from fuzz.engine.finding import Finding
from fuzz.engine.health import FEW_INPUTS, Fingerprint, few_inputs, health_warnings
from fuzz.engine.job import Job
from fuzz.engine.recorder import ReadOnlyRecorder, Recorder
from fuzz.engine.solver_state import Ledger, SolverState
from fuzz.engine.sweep import Sweep
from fuzz.execute.local_files import was_saved
from fuzz.execute.runners import most_open
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.case_lists import CaseList
from fuzz.inputs.view import View
from fuzz.judge.confirm import JudgeContext
from fuzz.model.errors import BuildError, CaseError, DuipaiError
from fuzz.model.files import shown_path
from fuzz.model.outcomes import Failure, PathDifference, Verdict
from fuzz.model.programs import Kind, subject_name
from fuzz.model.results import (
    COMPARISON,
    Coverage,
    Observer,
    Progress,
    Report,
    RunPath,
    SolverResult,
)
from fuzz.sources.source import Explorer, Findings

_SHIFT = 16

Step = Callable[["Hunt"], None]


def run_hunt(
    job: Job, observe: Observer, *steps: Step, recorder: ReadOnlyRecorder | None = None
) -> Report:
    """Take the steps in turn, and after each settle the failures that it has left in the lanes.

    Whatever goes wrong, and on Ctrl-C, the report still holds what was found.
    """
    if not job.solvers:
        raise DuipaiError(
            "name a solver to test, as in: duipai sol.cpp --ref brute.cpp --gen gen.py"
        )
    can_go_on = job.problem.decides or job.problem.supply.makes_inputs or job.is_package
    if not can_go_on and len(job.solvers) < 2:
        raise DuipaiError(
            "nothing can judge the solver's answers: give --ref, --checker, a second solver "
            "to compare it with, or an .out file for every test"
        )
    with job.open_pool() as pool:
        return Hunt(job, pool, observe, recorder or Recorder(job)).run(steps)


class Hunt:
    """What the steps of a hunt share."""

    def __init__(self, job: Job, pool: Pool, observe: Observer, recorder: ReadOnlyRecorder) -> None:
        self.job, self.pool, self.observe, self.recorder = job, pool, observe, recorder
        self.report = Report(job.problem.name, warnings=list(job.warnings))
        self.solver_states: list[SolverState] = []
        self.shifts: list[list[SolverState]] = []
        """A worker keeps only so many programs warm, so a crowd of solvers goes in shifts."""
        self.findings: list[tuple[SolverState, Finding]] = []
        """Those that have been reported."""
        self._built: dict[str, Built] = {}
        self._fingerprints: dict[int, Fingerprint] = {}
        self._began = 0.0
        self._fails_fast = False
        """Whether the latest cases were run only up to each solver's first failure."""

    def run(self, steps: Sequence[Step]) -> Report:
        started = time.monotonic()
        try:
            with self._guarded():
                self._build()
            self._began = time.monotonic()
            for step in steps:
                if self.report.error or not self.shifts:
                    break
                with self._guarded():
                    step(self)
                for solver_state, finding in self._waiting():
                    with self._guarded():
                        self._settle(solver_state, finding)
        except KeyboardInterrupt:
            self.report.interrupted = True
            for solver_state, finding in self._waiting():
                self._publish(solver_state, finding)
        self._summarise()
        self.report.seconds = time.monotonic() - started
        return self.report

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except DuipaiError as error:
            message = str(error)
            if isinstance(error, CaseError) and error.input is not None:
                saved = self.recorder.save_aside("errors", error.input)
                message += f"\nThe input is saved as {shown_path(saved)}" if saved else ""
            self.report.error = self.report.error or message

    def _build(self) -> None:
        job, report = self.job, self.report
        futures = {p: self.pool.submit(partial(build_program, p)) for p in job.programs}
        if job.problem.rules.oracle:
            job.problem.rules.oracle.open(self.observe)
        for done, (program, future) in enumerate(futures.items()):
            self.observe(Progress("building", done, len(futures), "programs"))
            if program not in job.solvers:
                report.warnings += [f"{program.title} {note}" for note in future.result().notes]
                report.warnings += future.result().warnings
                continue
            result = SolverResult(program.name, run_as(program), job.solvers[program])
            result.promise = job.promises.get(program.name)
            result.run_path = RunPath.PLAIN if program.kind is Kind.PROCESS else None
            try:
                built = self._built[program.name] = future.result()
            except BuildError as error:
                result.error = str(error)
            else:
                result.notes += built.notes
                report.warnings += built.warnings
                self.solver_states.append(SolverState((program,), result))
            report.solvers.append(result)
        if job.problem.decides or len(self.solver_states) > 1 or len(job.solvers) == 1:
            self._form_shifts()

    def _form_shifts(self) -> None:
        size = max(2, min(_SHIFT, most_open() - len(self.job.problem.programs) - 1))
        self.shifts = [
            self.solver_states[at : at + size] for at in range(0, len(self.solver_states), size)
        ]
        if self.job.problem.decides or len(self.solver_states) < 2:
            return
        for shift in self.shifts:  # The first solver is in every comparison, which links them.
            peers = tuple(
                dict.fromkeys(
                    solver_state.subject[0] for solver_state in [self.solver_states[0], *shift]
                )
            )
            shift.append(SolverState(peers, SolverResult(subject_name(peers), COMPARISON)))
            self.solver_states.append(shift[-1])
            self.report.solvers.append(shift[-1].result)

    def sweep(
        self,
        source: CaseList,
        plan: HuntOptions,
        recorded: int = 0,
        progress: Callable[[], Progress] | None = None,
    ) -> None:
        """`recorded` says how many of the first cases to count apart."""
        progress = progress or partial(self._progress, source.size - recorded)
        deadline, warnings = time.monotonic() + (plan.budget or math.inf), self.report.warnings
        warnings += source.warnings
        self._fails_fast = plan.fail_fast
        with contextlib.closing(source):
            for done, solver_states in enumerate(self.shifts):
                sweep = Sweep(
                    *(self._ledger(plan), self.job.problem, plan, source, solver_states, recorded),
                    on_progress=lambda: self.observe(progress()),
                )
                try:
                    sweep.run((deadline - time.monotonic()) / (len(self.shifts) - done))
                finally:
                    warnings += sorted(sweep.warnings)
                self._fingerprints |= sweep.fingerprints
        if source.size < math.inf and any(
            not solver_state.closed and solver_state.todo for solver_state in self.solver_states
        ):
            warnings.append("the budget ended before every case was run")

    def try_aside(self, recorded: CaseList, plan: HuntOptions) -> None:
        """Run recorded cases whose failure must not end the hunt."""
        self.sweep(recorded, plan._replace(budget=None, fail_fast=False), int(recorded.size))
        for solver_state in self.solver_states:
            solver_state.counted = 0

    def explore(
        self, explorer: Callable[[SolverState], Explorer], plan: HuntOptions, size: float = math.inf
    ) -> None:
        """`size` says how many cases there will be."""
        progress, self._fails_fast = partial(self._progress, size), plan.fail_fast
        deadline = time.monotonic() + (plan.budget or math.inf)
        for done, solver_states in enumerate(self.shifts):
            explorers = [
                (solver_state, explorer(solver_state))
                for solver_state in solver_states
                if not solver_state.closed
            ]
            exploration = Exploration(
                self._ledger(plan),
                self.job.problem,
                plan,
                explorers,
                lambda: self.observe(progress()),
            )
            try:
                exploration.run((deadline - time.monotonic()) / (len(self.shifts) - done))
            finally:
                self.report.warnings += exploration.notable_warnings()
                for solver_state, each in explorers:
                    solver_state.explored = each.findings().after(solver_state.explored)

    def with_passes_checked(self, step: Step) -> None:
        """Take a step that may use fast paths. A solver that leaves its own takes it once more."""
        step(self)
        ledger = self._ledger(self.job.options)
        for solver_state in self.solver_states:
            while ledger.recheck(solver_state, solver_state.rechecks.due_at_end):
                pass
        # Where the first failure ends a solver's hunt, one that has failed needs no second.
        again = [
            ln
            for ln in self.solver_states
            if ln.must_restart and not (ln.failures and self._fails_fast)
        ]
        if not again:
            return
        for solver_state in again:
            solver_state.restart()
        everyone = self.solver_states, self.shifts
        shifts = (
            [solver_state for solver_state in shift if solver_state in again]
            for shift in self.shifts
        )
        self.solver_states, self.shifts = again, list(filter(None, shifts))
        try:
            step(self)
        finally:
            self.solver_states, self.shifts = everyone

    @property
    def is_open(self) -> bool:
        return any(not solver_state.closed for solver_state in self.solver_states)

    def objections(self, data: bytes) -> list[str]:
        """What this input has that no plain one does."""
        return self._unusual_in(data)

    @cached_property
    def _unusual_in(self) -> Callable[[bytes], list[str]]:
        from fuzz.inputs.inferred_constraints import infer_constraints, unusual_in

        samples = self.job.problem.supply.samples(self.pool, 1)
        return unusual_in(infer_constraints([case.text for case in samples]))

    def _ledger(self, plan: HuntOptions) -> Ledger:
        def elapsed() -> float:
            return (time.monotonic() - self._began) / len(self.solver_states)

        return Ledger(self.pool, self.job.problem.rules, plan.isolation, self._hold, elapsed)

    def _progress(self, size: float) -> Progress:
        furthest = (
            max(solver_state.result.cases for solver_state in shift) for shift in self.shifts
        )
        rounds = sum(furthest) // len(self.shifts)
        rate = rounds / (time.monotonic() - self._began + 1e-9)
        failures = sum(solver_state.result.failed for solver_state in self.solver_states)
        total = int(size) if size < 1e15 else None
        return Progress("hunting", rounds, total, "rounds", f"{rate:,.0f}/s, {failures:,} failed")

    def _finding(self, solver_state: SolverState, failure: Failure) -> Finding:
        context = JudgeContext(
            self.job.problem.rules, solver_state.subject, self.job.options.isolation
        )
        objections = self.objections if failure.case.only_for else None
        return Finding(self.job.problem, context, failure, objections=objections)

    def _hold(self, solver_state: SolverState, failure: Failure) -> None:
        self.recorder.hold(self._finding(solver_state, failure))

    def _waiting(self) -> Iterator[tuple[SolverState, Finding]]:
        for solver_state in self.solver_states:
            unusual, solver_state.unusual = solver_state.unusual, None
            if unusual and not solver_state.failures and not solver_state.result.counterexamples:
                solver_state.result.failed += 1
                yield solver_state, self._finding(solver_state, unusual)
            for kind in sorted(solver_state.failures):
                yield solver_state, self._finding(solver_state, solver_state.failures.pop(kind))

    def _settle(self, solver_state: SolverState, finding: Finding) -> None:
        def observe(progress: Progress) -> None:
            self.observe(
                progress._replace(stage=f"{progress.stage} for {solver_state.result.name}")
            )

        try:
            budget = 0 if self.recorder.has_shrunk(finding) else self.job.options.shrink_budget
            finding.settle(self.pool, budget, observe)
            if finding.stands:
                finding.explain(self.pool, observe)
        except DuipaiError:
            if finding.stands or not finding.objections:  # Else the input is the likelier culprit.
                raise
        finally:
            if finding.stands:
                self._publish(solver_state, finding)
            else:
                solver_state.result.undecided |= not finding.objections
                self.recorder.release(finding)

    def _publish(self, solver_state: SolverState, finding: Finding) -> None:
        example = finding.counterexample()
        solver_state.result.counterexamples.append(example)
        self.findings.append((solver_state, finding))
        self.recorder.keep(finding, example)
        by_hand = self._built[solver_state.subject[0].name].by_hand
        if by_hand and example.path and len(solver_state.subject) == 1 and example.dialogue is None:
            example.by_hand = by_hand.on(example.path)

    def _summarise(self) -> None:
        report = self.report
        report.warnings += [*health_warnings(self._fingerprints.values()), *self.recorder.warnings]
        for solver_state in self.solver_states:
            result = solver_state.result
            self._weigh(solver_state)
            if not self.job.problem.decides and len(self.job.solvers) == 1:
                result.uncompared = result.cases
                solver_state.if_it_passes.append(
                    "was checked only for crashes and limits: answers were not compared. Give --ref"
                )
            if solver_state.cleared:
                result.notes.append(
                    f"went over the time limit on {solver_state.cleared} case(s), but not when run alone"
                )
            if solver_state.difference:
                _note_difference(result, solver_state.difference)
            if not result.counterexamples:
                report.warnings += [caveat.words for caveat in solver_state.caveats.values()]
                result.notes += solver_state.if_it_passes
                result.failed = result.recorded_failed = 0  # any that there were did not stand
            elif not result.recorded_failed:
                result.failed = max(result.failed, 1)  # A flaky one may not have come again.
        for program in filter(was_saved, self.job.programs):
            report.warnings.append(f"{program.name} changed during the hunt: run it again")
        report.warnings = list(dict.fromkeys(report.warnings))
        report.coverage = _coverage(
            self.job.problem.view, [ln for ln in self.solver_states if ln.labels]
        )

    def _weigh(self, solver_state: SolverState) -> None:
        """Say what it is worth that no wrong answer was found."""
        result, explored = solver_state.result, solver_state.explored or Findings({}, [])
        result.reach, tried = (
            explored.reach,
            solver_state.survey.tried(result.cases + result.recorded),
        )
        # Steering may have made up for a generator that repeats itself.
        if not (tried and solver_state.explored) or tried.different <= FEW_INPUTS:
            result.few_inputs = few_inputs(self._fingerprints.values())
        if any(example.verdict is not Verdict.TLE for example in result.counterexamples):
            return
        result.notes += explored.notes
        if tried and not result.counterexamples and not result.error:
            result.tried = tried._replace(
                has_spec=bool(self.job.problem.supply.spec),
                unrun_lines=explored.unrun_lines,
                traced=explored.traced,
            )


def _note_difference(result: SolverResult, difference: PathDifference) -> None:
    result.run_path = RunPath.PLAIN
    result.notes.append(f"{difference.words}, so it was taken off the fast path")
    if not difference.is_sure and not result.counterexamples:
        result.undecided = True
        result.notes.append(
            "is not blamed, but may fail on rare runs: look for randomness, or in C and C++ for "
            "uninitialised memory (try --sanitize)"
        )


def _coverage(view: View, solver_states: list[SolverState]) -> Coverage | None:
    """Blind spots matter for a solver that passed, so this is of the least tried of those."""
    if not solver_states:
        return None
    passed = [
        solver_state for solver_state in solver_states if not solver_state.result.counterexamples
    ]
    shown = (min if passed else max)(
        passed or solver_states, key=lambda solver_state: solver_state.result.cases
    )
    coverage = view.coverage(shown.labels)
    if coverage and any(
        solver_state.result.cases != shown.result.cases for solver_state in solver_states
    ):
        return coverage._replace(title=f"{coverage.title} on {shown.result.name}")
    return coverage
