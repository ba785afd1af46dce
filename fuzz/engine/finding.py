"""From a failure to a counterexample that can be trusted: confirm it, shrink it, confirm again."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from fuzz.engine.health import check_the_oracle_speaks
from fuzz.engine.job import Problem
from fuzz.engine.pool_evaluator import PoolEvaluator
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.tape import WIDE, Tape
from fuzz.judge.confirm import FLAKY, JudgeContext, confirm
from fuzz.judge.inspection import prebuild
from fuzz.model.errors import DuipaiError, SourceSaved
from fuzz.model.files import as_text
from fuzz.model.outcomes import Failure, Outcome, Reproducibility, Verdict
from fuzz.model.programs import on_plain_path
from fuzz.model.results import SMALL_TEXT, Counterexample, Minimal, Observer, Progress
from fuzz.model.runs import Isolation
from fuzz.shrinking.context import ShrinkContext
from fuzz.shrinking.evaluator import Attempt, OutOfBudget
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.objectives import SmallerFailure

_LARGE_INPUT, _SLOW_SHRINKING = 10_000, 5
_LEAST_SECONDS, _TIME_FACTOR, _PREVIEW_SECONDS = 0.03, 4, 3.5


@dataclass
class Finding:
    """A failure on its way to being a counterexample. It can be reported at any moment."""

    problem: Problem
    context: JudgeContext
    original: Failure
    minimal: Minimal = Minimal.UNSHRUNK
    stands: bool = True
    """False once the solver has turned out not to be surely to blame."""
    objections: Callable[[bytes], list[str]] | None = None
    """Given where the failure is on a steered input unlike any plain one."""
    settled: float = 0.0
    """The budget within which it would shrink no further, or 0."""
    _clues: list[str] = field(default_factory=list)
    _confirmed: Failure | None = None
    """Where shrinking starts. Its standing and notes hold for the whole finding."""
    _work: ShrinkContext | None = None
    _final: Failure | None = None
    """The result of shrinking, as a new process shows it."""
    _notes: list[str] = field(default_factory=list)

    @property
    def best(self) -> Failure:
        shrunk = self._work.gate.best.outcome.failure if self._work else None
        return self._final or shrunk or self._confirmed or self.original

    @property
    def doubts(self) -> list[str]:
        """Shrinking may have removed them."""
        return self.objections(self.best.case.text) if self.objections else []

    def settle(self, pool: Pool, budget: float, observe: Observer) -> None:
        """Raises DuipaiError, after which `stands` says whether anything is left to report."""
        start = self._confirmed = self._confirm(pool, self.original)
        self.stands = start is not None
        if not start or start.reproducibility is Reproducibility.FLAKY or not budget:
            return
        if start.reason.borderline:
            self._notes.append("not shrunk: it is too near the time limit to tell sizes apart")
            return
        given = budget
        if self.problem.supply.spec and start.reason.verdict is Verdict.TLE:
            if len(start.case.text) > _LARGE_INPUT:
                self._notes.append(
                    "not shrunk: a smaller input would only be nearer the time limit"
                )
                return
            budget /= _SLOW_SHRINKING
        elif start.case.uncompared:
            budget /= _SLOW_SHRINKING
        deadline = time.monotonic() + budget
        if pool.size > 1 and len(self.context.subject) == 1:
            pool.submit(partial(prebuild, self.context))
        try:
            for isolation in self._isolations(pool, start):
                subject = self.context.subject
                again = self._shrunk(pool, isolation, start, deadline, observe)
                if self.context.subject != subject:  # The fast path has misled the shrinking.
                    again = self._shrunk(pool, isolation, start, deadline, observe)
                if again and again.reproducibility is Reproducibility.FIRM:
                    self._final, self.settled = again, given if self._has_stalled() else 0
                    return
            if again:  # No way of shrinking gave a firm failure. The last is reported, as flaky.
                self.minimal, self._final = Minimal.PARTIAL, again
                flaky_notes = (*start.notes, FLAKY)
                self._confirmed = start._replace(
                    reproducibility=Reproducibility.FLAKY, notes=flaky_notes
                )
            else:
                self.minimal, self._work = Minimal.UNSHRUNK, None
                self._notes.append("not shrunk: the smaller input passed when it was run alone")
        except SourceSaved as error:
            self.minimal, self._work, self.stands = Minimal.UNSHRUNK, None, True
            self._notes.append(
                f"not shrunk, as {error.names} changed meanwhile: this is the earlier result"
            )

    def _shrunk(
        self, pool: Pool, isolation: Isolation, start: Failure, deadline: float, observe: Observer
    ) -> Failure | None:
        """The result of shrinking, if it fails in a new process too."""
        try:
            self._shrink(pool, isolation, start, deadline - time.monotonic(), observe)
        except DuipaiError:
            pool.run(self.context.check_unsaved)  # That would be the real cause.
            raise
        return self._confirm(pool, self.best)

    def _has_stalled(self) -> bool:
        """Shrinking ended by itself, or gained nothing in the second half of its runs."""
        assert self._work
        gate = self._work.gate
        return self.minimal is not Minimal.PARTIAL or 2 * gate.runs_at_best < gate.evaluator.runs

    def explain(self, pool: Pool, observe: Observer) -> None:
        from fuzz.engine.explain import clues

        assert self._confirmed
        observe(Progress("looking at the failure"))
        final = self.best._replace(reproducibility=self._confirmed.reproducibility)
        inferred = self._work.inferred if self._work else None
        shape = inferred.shape if inferred and inferred.shape_is_sure else self.problem.supply.shape
        for clue in clues(self.problem, self.context, pool, final, self._confirmed, shape):
            if isinstance(clue, DuipaiError):
                self._notes.append(
                    f"some clues could not be looked for: {' '.join(str(clue).splitlines()[:2])}"
                )
            else:
                self._clues.append(clue)

    def _confirm(self, pool: Pool, failure: Failure) -> Failure | None:
        try:
            # A reference that never prints would convict every solver that does.
            if failure is self.original and failure.output and failure.case.answer == b"":
                samples = self.problem.supply.samples(pool)
                pool.run(partial(check_the_oracle_speaks, self.context.rules, samples))
            outcome = pool.run_alone(partial(confirm, self.context, failure))
        except DuipaiError:
            self.stands = False
            raise
        if outcome.difference:
            self.context = replace(self.context, subject=on_plain_path(self.context.subject))
            self._notes.append(f"it {outcome.difference.words}, so only new processes were trusted")
        found = outcome.failure
        if found and found.case == failure.case:  # Keep one copy of a large input.
            return found._replace(case=failure.case)
        return found

    def _isolations(self, pool: Pool, start: Failure) -> list[Isolation]:
        """How to run the attempts: the second way is for when the first one's result is flaky."""
        usual = self.context.isolation
        if not self.context.keeps_state:
            return [usual]
        # Attempts may share a function's process, unless that could change their outcome.
        if start.case.input != self.original.case.input:
            return [Isolation.FRESH]
        if start.reason.verdict not in (Verdict.TLE, Verdict.MLE):  # these end the process anyway
            twice = pool.run(partial(self.context.run_fresh, start.case, before=[start.case.text]))
            if not twice.failure or twice.failure.kind != start.kind:
                return [Isolation.FRESH]
        return [usual, Isolation.FRESH]

    def _shrink(
        self, pool: Pool, isolation: Isolation, start: Failure, seconds: float, observe: Observer
    ) -> None:
        from fuzz.shrinking.shrinker import (
            shrink_input,  # A hunt that finds nothing never loads it.
        )

        def show() -> None:
            size = f"{len(gate.input):,} bytes"
            progress = Progress("shrinking", evaluator.runs, None, "runs", size)
            if time.monotonic() > due and len(gate.input) < SMALL_TEXT:
                reason = self.best.reason
                words = f"{reason.verdict}: {reason.message}".partition("\n")[0]
                progress = progress._replace(preview=f"{words}\n{as_text(gate.input)}")
            observe(progress)

        rules, due = self.problem.rules, time.monotonic() + _PREVIEW_SECONDS
        context = self._impatient(replace(self.context, isolation=isolation), start)
        evaluator = PoolEvaluator(
            pool, context, seconds, show, context.subject != self.context.subject
        )
        goal = SmallerFailure(rules.order, start.kind)
        gate = Gate(evaluator, goal, Attempt(start.case, Outcome(failure=start)))
        self._work = ShrinkContext(gate, goal, rules, self.problem.supply, pool)
        self.minimal = Minimal.PARTIAL
        with contextlib.suppress(OutOfBudget):
            self.minimal = (self.problem.shrink or shrink_input)(self._work)

    def _impatient(self, context: JudgeContext, start: Failure) -> JudgeContext:
        """A candidate may be malformed, or too hard to answer. Neither must eat the budget."""
        if self.problem.shrink:  # Its own shrinker offers only legal inputs, and proves with them.
            return context
        if self.problem.supply.spec or start.case.computed:
            context = replace(
                context, rules=context.rules.with_time_limit(0.5 + 3 * start.case.seconds)
            )
        solver, seconds = context.subject[0], _LEAST_SECONDS + _TIME_FACTOR * start.seconds
        is_quick = start.reason.verdict in (Verdict.WA, Verdict.RE) and not context.keeps_state
        if is_quick and seconds < solver.limits.seconds:
            context = replace(context, subject=(solver.with_time_limit(seconds),))
        return context

    def counterexample(self) -> Counterexample:
        best, work, confirmed = self.best, self._work, self._confirmed
        notes = [
            *(confirmed.notes if confirmed else ()),
            *self._notes,
            *(work.notes if work else ()),
        ]
        for verdict, other in work.goal.others.items() if work else ():
            start = as_text(other.case.text[:200]).strip().replace("\n", " / ")
            notes.append(f"it also fails in another way ({verdict}), on: {start}")
        if best.case.uncompared and self.problem.rules.oracle:
            notes.append("it was found at full size, where answers are not compared")
        if doubts := self.doubts:
            notes.append(
                f"no plain input has {' or '.join(doubts)}: check that the statement allows that"
            )
        if (recipe := self.original.case.recipe) and WIDE in Tape.decode(recipe.draws).bounds:
            notes.append(
                "steering went past the generator's ranges, as the validator or spec allows"
            )
        if not confirmed:
            notes.append("the hunt ended before this was run a second time")
        hint = work.hint.case.text if work and work.hint else None
        shrunk = best.case.input != self.original.case.input
        text = as_text(best.case.text)  # Shared where it can be, as it may be very large.
        return Counterexample(
            verdict=best.reason.verdict,
            input=text,
            expected=None if best.case.answer is None else as_text(best.case.answer),
            actual=as_text(best.output),
            message=best.reason.message,
            line=best.reason.line,
            minimal=self.minimal,
            valid=True if best.case.validated_by and not doubts else None,
            origin=self.original.case.origin,
            original=as_text(self.original.case.text) if shrunk else text,
            flaky=confirmed is not None and confirmed.reproducibility is Reproducibility.FLAKY,
            runs=work.gate.evaluator.runs if work else 0,
            notes=notes,
            outputs={name: as_text(output) for name, output in best.outputs},
            unvalidated=as_text(hint) if hint and len(hint) < len(best.case.text) else None,
            figures=self.problem.view.figures(best.case.text),
            stderr=as_text(best.errors),
            clues=self._clues,
            dialogue=list(best.turns) if self.problem.rules.judge.is_dialogue else None,
        )
