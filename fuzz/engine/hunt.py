"""The frame of every hunt: build, let a command sweep, settle what was found, and sum up."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from fuzz.engine.building import Built, build_program, run_as
from fuzz.engine.explore import Exploration
from fuzz.engine.finding import Finding
from fuzz.engine.health import FEW_INPUTS, Fingerprint, few_inputs, health_warnings
from fuzz.engine.job import Job
from fuzz.engine.lanes import Lane, Ledger
from fuzz.engine.recorder import Keeper, Recorder
from fuzz.engine.sweep import Sweep
from fuzz.engine.trial import Plan
from fuzz.execute.local_files import was_saved
from fuzz.execute.runners import most_open
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.source import Source
from fuzz.inputs.view import View
from fuzz.judge.confirm import Tryout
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
from fuzz.search.explorer import Explorer, Findings

_SHIFT = 16

Step = Callable[["Hunt"], None]


def run_hunt(job: Job, observe: Observer, *steps: Step, keeper: Keeper | None = None) -> Report:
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
        return Hunt(job, pool, observe, keeper or Recorder(job)).run(steps)


class Hunt:
    """What the steps of a hunt share."""

    def __init__(self, job: Job, pool: Pool, observe: Observer, keeper: Keeper) -> None:
        self.job, self.pool, self.observe, self.keeper = job, pool, observe, keeper
        self.report = Report(job.problem.name, warnings=list(job.warnings))
        self.lanes: list[Lane] = []
        self.shifts: list[list[Lane]] = []
        """A worker keeps only so many programs warm, so a crowd of solvers goes in shifts."""
        self.findings: list[tuple[Lane, Finding]] = []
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
                for lane, finding in self._waiting():
                    with self._guarded():
                        self._settle(lane, finding)
        except KeyboardInterrupt:
            self.report.interrupted = True
            for lane, finding in self._waiting():
                self._publish(lane, finding)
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
                saved = self.keeper.save_aside("errors", error.input)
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
                self.lanes.append(Lane((program,), result))
            report.solvers.append(result)
        if job.problem.decides or len(self.lanes) > 1 or len(job.solvers) == 1:
            self._form_shifts()

    def _form_shifts(self) -> None:
        size = max(2, min(_SHIFT, most_open() - len(self.job.problem.programs) - 1))
        self.shifts = [self.lanes[at : at + size] for at in range(0, len(self.lanes), size)]
        if self.job.problem.decides or len(self.lanes) < 2:
            return
        for shift in self.shifts:  # The first solver is in every comparison, which links them.
            peers = tuple(dict.fromkeys(lane.subject[0] for lane in [self.lanes[0], *shift]))
            shift.append(Lane(peers, SolverResult(subject_name(peers), COMPARISON)))
            self.lanes.append(shift[-1])
            self.report.solvers.append(shift[-1].result)

    def sweep(
        self,
        source: Source,
        plan: Plan,
        recorded: int = 0,
        progress: Callable[[], Progress] | None = None,
    ) -> None:
        """`recorded` says how many of the first cases to count apart."""
        progress = progress or partial(self._progress, source.size - recorded)
        deadline, warnings = time.monotonic() + (plan.budget or math.inf), self.report.warnings
        warnings += source.warnings
        self._fails_fast = plan.fail_fast
        with contextlib.closing(source):
            for done, lanes in enumerate(self.shifts):
                sweep = Sweep(
                    *(self._ledger(plan), self.job.problem, plan, source, lanes, recorded),
                    on_progress=lambda: self.observe(progress()),
                )
                try:
                    sweep.run((deadline - time.monotonic()) / (len(self.shifts) - done))
                finally:
                    warnings += sorted(sweep.warnings)
                self._fingerprints |= sweep.fingerprints
        if source.size < math.inf and any(not lane.closed and lane.todo for lane in self.lanes):
            warnings.append("the budget ended before every case was run")

    def try_aside(self, recorded: Source, plan: Plan) -> None:
        """Run recorded cases whose failure must not end the hunt."""
        self.sweep(recorded, plan._replace(budget=None, fail_fast=False), int(recorded.size))
        for lane in self.lanes:
            lane.counted = 0

    def explore(
        self, explorer: Callable[[Lane], Explorer], plan: Plan, size: float = math.inf
    ) -> None:
        """`size` says how many cases there will be."""
        progress, self._fails_fast = partial(self._progress, size), plan.fail_fast
        deadline = time.monotonic() + (plan.budget or math.inf)
        for done, lanes in enumerate(self.shifts):
            explorers = [(lane, explorer(lane)) for lane in lanes if not lane.closed]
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
                for lane, each in explorers:
                    lane.explored = each.findings().after(lane.explored)

    def with_passes_checked(self, step: Step) -> None:
        """Take a step that may use fast paths. A solver that leaves its own takes it once more."""
        step(self)
        ledger = self._ledger(self.job.plan)
        for lane in self.lanes:
            while ledger.recheck(lane, lane.rechecks.due_at_end):
                pass
        # Where the first failure ends a solver's hunt, one that has failed needs no second.
        again = [
            ln for ln in self.lanes if ln.must_restart and not (ln.failures and self._fails_fast)
        ]
        if not again:
            return
        for lane in again:
            lane.restart()
        everyone = self.lanes, self.shifts
        shifts = ([lane for lane in shift if lane in again] for shift in self.shifts)
        self.lanes, self.shifts = again, list(filter(None, shifts))
        try:
            step(self)
        finally:
            self.lanes, self.shifts = everyone

    @property
    def is_open(self) -> bool:
        return any(not lane.closed for lane in self.lanes)

    def objections(self, data: bytes) -> list[str]:
        """What this input has that no plain one does."""
        return self._unusual_in(data)

    @cached_property
    def _unusual_in(self) -> Callable[[bytes], list[str]]:
        from fuzz.inputs.habits import habits_of, unusual_in

        samples = self.job.problem.supply.samples(self.pool, 1)
        return unusual_in(habits_of([case.text for case in samples]))

    def _ledger(self, plan: Plan) -> Ledger:
        def elapsed() -> float:
            return (time.monotonic() - self._began) / len(self.lanes)

        return Ledger(self.pool, self.job.problem.rules, plan.isolation, self._hold, elapsed)

    def _progress(self, size: float) -> Progress:
        furthest = (max(lane.result.cases for lane in shift) for shift in self.shifts)
        rounds = sum(furthest) // len(self.shifts)
        rate = rounds / (time.monotonic() - self._began + 1e-9)
        failures = sum(lane.result.failed for lane in self.lanes)
        total = int(size) if size < 1e15 else None
        return Progress("hunting", rounds, total, "rounds", f"{rate:,.0f}/s, {failures:,} failed")

    def _finding(self, lane: Lane, failure: Failure) -> Finding:
        tryout = Tryout(self.job.problem.rules, lane.subject, self.job.plan.isolation)
        objections = self.objections if failure.case.only_for else None
        return Finding(self.job.problem, tryout, failure, objections=objections)

    def _hold(self, lane: Lane, failure: Failure) -> None:
        self.keeper.hold(self._finding(lane, failure))

    def _waiting(self) -> Iterator[tuple[Lane, Finding]]:
        for lane in self.lanes:
            unusual, lane.unusual = lane.unusual, None
            if unusual and not lane.failures and not lane.result.counterexamples:
                lane.result.failed += 1
                yield lane, self._finding(lane, unusual)
            for kind in sorted(lane.failures):
                yield lane, self._finding(lane, lane.failures.pop(kind))

    def _settle(self, lane: Lane, finding: Finding) -> None:
        def observe(progress: Progress) -> None:
            self.observe(progress._replace(stage=f"{progress.stage} for {lane.result.name}"))

        try:
            budget = 0 if self.keeper.has_shrunk(finding) else self.job.plan.shrink_budget
            finding.settle(self.pool, budget, observe)
            if finding.stands:
                finding.explain(self.pool, observe)
        except DuipaiError:
            if finding.stands or not finding.objections:  # Else the input is the likelier culprit.
                raise
        finally:
            if finding.stands:
                self._publish(lane, finding)
            else:
                lane.result.undecided |= not finding.objections
                self.keeper.release(finding)

    def _publish(self, lane: Lane, finding: Finding) -> None:
        example = finding.counterexample()
        lane.result.counterexamples.append(example)
        self.findings.append((lane, finding))
        self.keeper.keep(finding, example)
        by_hand = self._built[lane.subject[0].name].by_hand
        if by_hand and example.path and len(lane.subject) == 1 and example.dialogue is None:
            example.by_hand = by_hand.on(example.path)

    def _summarise(self) -> None:
        report = self.report
        report.warnings += [*health_warnings(self._fingerprints.values()), *self.keeper.warnings]
        for lane in self.lanes:
            result = lane.result
            self._weigh(lane)
            if not self.job.problem.decides and len(self.job.solvers) == 1:
                result.uncompared = result.cases
                lane.if_it_passes.append(
                    "was checked only for crashes and limits: answers were not compared. Give --ref"
                )
            if lane.cleared:
                result.notes.append(
                    f"went over the time limit on {lane.cleared} case(s), but not when run alone"
                )
            if lane.difference:
                _note_difference(result, lane.difference)
            if not result.counterexamples:
                report.warnings += [caveat.words for caveat in lane.caveats.values()]
                result.notes += lane.if_it_passes
                result.failed = result.recorded_failed = 0  # any that there were did not stand
            elif not result.recorded_failed:
                result.failed = max(result.failed, 1)  # A flaky one may not have come again.
        for program in filter(was_saved, self.job.programs):
            report.warnings.append(f"{program.name} changed during the hunt: run it again")
        report.warnings = list(dict.fromkeys(report.warnings))
        report.coverage = _coverage(self.job.problem.view, [ln for ln in self.lanes if ln.labels])

    def _weigh(self, lane: Lane) -> None:
        """Say what it is worth that no wrong answer was found."""
        result, explored = lane.result, lane.explored or Findings({}, [])
        result.reach, tried = explored.reach, lane.survey.tried(result.cases + result.recorded)
        # Steering may have made up for a generator that repeats itself.
        if not (tried and lane.explored) or tried.different <= FEW_INPUTS:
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


def _coverage(view: View, lanes: list[Lane]) -> Coverage | None:
    """Blind spots matter for a solver that passed, so this is of the least tried of those."""
    if not lanes:
        return None
    passed = [lane for lane in lanes if not lane.result.counterexamples]
    shown = (min if passed else max)(passed or lanes, key=lambda lane: lane.result.cases)
    coverage = view.coverage(shown.labels)
    if coverage and any(lane.result.cases != shown.result.cases for lane in lanes):
        return coverage._replace(title=f"{coverage.title} on {shown.result.name}")
    return coverage
