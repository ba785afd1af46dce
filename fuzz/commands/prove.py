"""`duipai prove`: check a solver on every state in a range of distances, nearest first."""

import time
from dataclasses import replace
from functools import partial

from fuzz.engine.hunt import Hunt, run_hunt
from fuzz.engine.job import Job
from fuzz.engine.solver_state import SolverState
from fuzz.model.ranges import Ranges
from fuzz.model.results import Minimal, Observer, Progress, Proof, Report
from fuzz.problems.job import make_job
from fuzz.problems.puzzles.binding import puzzle_of
from fuzz.problems.puzzles.cases import EveryState
from fuzz.problems.puzzles.checkpoint import Checkpoint
from fuzz.problems.puzzles.puzzle import Puzzle
from fuzz.problems.puzzles.shrinking import shrink_states
from fuzz.problems.puzzles.view import by_distance
from fuzz.problems.settings import Settings
from fuzz.shrinking.context import ShrinkContext
from fuzz.sources.ordered import OrderedSource


def prove(settings: Settings, restart: bool, observe: Observer) -> Report:
    job = make_job(replace(settings, distance=None))
    puzzle = puzzle_of(job, "prove")
    puzzle.open(observe)
    proving = _Proving(job, puzzle, settings, restart)
    job = replace(job, problem=replace(job.problem, shrink=proving.shrink))
    report = run_hunt(job, observe, proving.run)
    report.warnings += [*puzzle.warnings, *proving.checkpoint.warnings]
    if proving.state:
        # An input may hold several states, and a proof counts states.
        proving.state.resume(proving.state.counts._replace(cases=_states(proving.state)))
        report.proof = proving.proof(proving.state)
        if report.proof.proved and proving.checkpoint.is_outdated():
            report.error = "the solver or the checker changed during the proof: run it again"
            report.proof = Proof(False, ["Not proved."], report.proof.resumed_at)
    if report.coverage:
        report.coverage = report.coverage._replace(blind_spots=[])
    return report


def _states(state: SolverState) -> int:
    return sum(by_distance(state.counts.labels).values())


class _Proving:
    def __init__(self, job: Job, puzzle: Puzzle, settings: Settings, restart: bool) -> None:
        self._restart = restart
        self._puzzle, self._wanted = puzzle, puzzle.proof_distances
        if settings.distance:
            self._wanted = Ranges.parse(settings.distance, "--distance", puzzle.radius)
        # Giving up is counted by the input, so a built-in search gets one state at a time.
        is_built_in = next(iter(job.solvers)).builtin
        self._group = 1 if is_built_in else settings.boards or puzzle.most_states
        self.checkpoint = Checkpoint(job, puzzle, self._wanted, self._group)
        self.state: SolverState | None = None
        self._resumed_at = self._total = 0

    def run(self, hunt: Hunt) -> None:
        hunt.fail_fast = True
        hunt.with_passes_checked(partial(self._run_from_checkpoint, hunt))

    def _run_from_checkpoint(self, hunt: Hunt, groups: list[list[SolverState]]) -> None:
        ((state,),) = groups
        cases = EveryState(self._puzzle, list(self._wanted), self._group)
        if self._restart:
            self.checkpoint.discard()
        else:
            self.checkpoint.restore(state)
        self.state, self._total, self._resumed_at = state, cases.states, _states(state)
        source = OrderedSource("the proof", state, cases, first_position=state.result.cases)
        try:
            hunt.run_phase([source], progress=partial(self._progress, state, time.monotonic()))
        except BaseException:
            self.checkpoint.save()
            raise
        self.checkpoint.discard()

    def shrink(self, work: ShrinkContext) -> Minimal:
        """The states that have passed, from the goal up to the first gap, need no second run."""
        state, (first, last) = self.state, self._wanted.spans[0]
        starts_at_the_goal = first == 0
        if not state or not starts_at_the_goal or state.result.gave_up or state.must_restart:
            return shrink_states(self._puzzle, work)
        unbroken = sum(map(self._puzzle.count, range(last + 1)))
        passed = (state.result.cases - 1) * self._group  # The last input is the one that failed.
        return shrink_states(self._puzzle, work, min(unbroken, passed))

    def _progress(self, state: SolverState, began: float) -> Progress:
        self.checkpoint.note(state)
        done, tried = _states(state), by_distance(state.counts.labels)
        at = max(tried, default=self._wanted.spans[0][0])
        rate = (done - self._resumed_at) / (time.monotonic() - began + 1e-9)
        # Farther states are slower, so the estimate is a floor.
        left = f", at least {_duration((self._total - done) / rate)} to go" if rate else ""
        count = self._puzzle.count(at)
        detail = f"distance {at}: {tried.get(at, 0):,} of {count:,}; {rate:,.0f}/s{left}"
        return Progress("proving", done, self._total, f"{self._puzzle.noun}s", detail)

    def proof(self, state: SolverState) -> Proof:
        result, nouns = state.result, f"{self._puzzle.noun}s"
        proved = result.cases == self._total and result.ok and not result.gave_up
        lines = []
        if self._resumed_at:
            lines.append(f"Resumed after {self._resumed_at:,} {nouns}. --restart starts over.")
        if proved:
            lines.append(
                f"Proved: {result.name} is right on all {result.cases:,} {nouns} asked for."
            )
        elif result.counterexamples:
            lines.append(f"Not proved: {result.name} fails.")
        elif result.cases < self._total:
            again = "go on from here" if self.checkpoint.can_resume else "start over"
            lines.append(f"Not proved yet: run the same command to {again}.")
        if result.gave_up:
            lines.append(f"Not proved: it gave up on {result.gave_up:,} {nouns}. See --node-cap.")
        return Proof(
            proved, lines + self._extent(by_distance(state.counts.labels)), self._resumed_at
        )

    def _extent(self, tried: dict[int, int]) -> list[str]:
        puzzle, noun = self._puzzle, self._puzzle.noun
        whole = {distance for distance, count in tried.items() if count == puzzle.count(distance)}
        covered = [f"every {noun} at distance {Ranges.of(whole)}"] if whole else []
        covered += [
            f"the first {count:,} of the {puzzle.count(distance):,} at distance {distance}"
            for distance, count in tried.items()
            if distance not in whole
        ]
        levels, missed = range(puzzle.radius + 1), []
        if left := sum(map(puzzle.count, levels)) - sum(tried.values()):
            missed.append(f"{left:,} {noun}s at distance {Ranges.of(set(levels) - whole)}")
        missed += filter(None, [puzzle.beyond_the_table()])
        if puzzle.most_states > 1:
            missed.append(
                f"these {noun}s in other company or order (each ran once, {self._group} an input)"
            )
        lines = [f"Covered: {', and '.join(covered) or f'no {noun}'}."]
        return [*lines, f"Not covered: {'; '.join(missed)}."] if missed else lines


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
