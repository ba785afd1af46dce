"""From a failure to a counterexample that can be trusted: confirm it, shrink it, confirm again."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from fuzz.budget import probe_seconds
from fuzz.engine.job import Problem
from fuzz.engine.pool_evaluator import PoolEvaluator
from fuzz.engine.silent_reference import check_the_reference_prints
from fuzz.execute.workers.pool import Pool
from fuzz.inputs.tape import WIDE, Tape
from fuzz.judge.confirm import confirm, is_alone_difference
from fuzz.judge.context import JudgeContext
from fuzz.judge.inspection import prebuild
from fuzz.judge.retrial import FLAKY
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

_LARGE_INPUT = 10_000
"""Bytes. A TLE on a larger input that is meant to be large comes from a slow method."""
_SLOW_SHRINKING_SHARE = 0.2
"""Of the shrinking budget, where every run is slow, so that little can be gained."""
_LEAST_SOLVER_SECONDS = 0.03
"""A candidate may be malformed and hang the solver, so it gets a short limit: at least this."""
_LEAST_HELPER_SECONDS = 0.5
"""The same for the reference, whose time may rise a lot when a value changes."""
_PREVIEW_SECONDS = 3.5
"""After this much shrinking, the best input so far is shown once."""
_MOST_PREVIEW_LINES = 25
"""A longer one would fill the terminal, and could not be worked through by hand."""
_SHOWN_BYTES = 200
"""Of an input on which the solver fails in another way."""
_ADD_AN_ASSERT = (
    "if the input is illegal, add an assert to the brute force: hunts then skip such inputs"
)
_ADD_ANOTHER_ASSERT = (
    "no assert in the brute force rejects this input. If it is illegal anyway, add one for the "
    "rule that it breaks"
)


def unusual_input(doubts: list[str]) -> str:
    """The note on a steered input that is unlike those that the generator prints by itself."""
    return f"it has {' and '.join(doubts)}, unlike the generator's usual inputs"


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
    show: Callable[[Counterexample], None] = lambda example: None
    """Gets each result that is confirmed and worth reading, as soon as there is one."""
    settled: float = 0.0
    """The budget within which it would shrink no further, or 0."""
    _clues: list[str] = field(default_factory=list)
    _confirmed: Failure | None = None
    """Where shrinking starts. Its reproducibility and notes hold for the whole finding."""
    _work: ShrinkContext | None = None
    _final: Failure | None = None
    """The result of shrinking, as a new process shows it."""
    _notes: list[str] = field(default_factory=list)
    _confirmed_early: tuple[Failure, Failure | None] | None = None
    """The input that was shown before shrinking ended, and what `confirm` made of it."""

    @property
    def best(self) -> Failure:
        shrunk = self._work.gate.best.outcome.failure if self._work else None
        return self._final or shrunk or self._confirmed or self.original

    @property
    def doubts(self) -> list[str]:
        """Why the best input may be illegal. Shrinking may have removed the reasons."""
        return self.objections(self.best.case.text) if self.objections else []

    def confirm_and_shrink(self, pool: Pool, seconds: float, observe: Observer) -> None:
        """Raises DuipaiError, after which `stands` says whether anything is left to report."""
        start = self._confirmed = self._confirm(pool, self.original)
        self.stands = start is not None
        if not start or start.reproducibility is Reproducibility.FLAKY or not seconds:
            return
        if reason := self._reason_not_to_shrink(start):
            self._notes.append(f"it was not shrunk, as {reason}")
            return
        is_full_size = start.case.uncompared and len(start.case.text) > _LARGE_INPUT
        is_slow = self._is_slow_method(start) or is_full_size
        deadline = time.monotonic() + seconds * (_SLOW_SHRINKING_SHARE if is_slow else 1)
        try:
            self._final = self._shrink_and_confirm(pool, start, deadline, observe)
        except SourceSaved as error:
            self.stands = True
            self._keep_unshrunk(
                f"it was not shrunk, as {error.names} changed meanwhile: this is the result from "
                "before"
            )
            return
        if not self._final:
            self._keep_unshrunk(
                "it was not shrunk, as the smaller input passed when it was run again"
            )
        elif self._final.reproducibility is Reproducibility.FLAKY:
            self.minimal, notes = Minimal.PARTIAL, (*start.notes, FLAKY)
            self._confirmed = start._replace(reproducibility=Reproducibility.FLAKY, notes=notes)
        elif self._has_stalled():
            self.settled = seconds
        if is_slow and self.minimal is Minimal.PARTIAL:
            self._notes.append("each run is slow, so little time was spent on shrinking")

    def _is_slow_method(self, failure: Failure) -> bool:
        """Whether it is a TLE among inputs that go up to the statement's bounds."""
        return failure.reason.verdict is Verdict.TLE and self.problem.supply.reaches_bounds

    def _reason_not_to_shrink(self, start: Failure) -> str:
        if start.reason.borderline:
            return "its time is too near the limit to tell which inputs fail"
        if self._is_slow_method(start) and len(start.case.text) > _LARGE_INPUT:
            return "a slow method shows best on a large input"
        return ""

    def _keep_unshrunk(self, note: str) -> None:
        self.minimal, self._work = Minimal.UNSHRUNK, None
        self._notes.append(note)

    def _shrink_and_confirm(
        self, pool: Pool, start: Failure, deadline: float, observe: Observer
    ) -> Failure | None:
        """Try each way of running the candidates, until the result fails every time."""
        result = None
        for isolation in self._isolations(pool, start):
            subject = self.context.subject
            result = self._shrunk(pool, isolation, start, deadline, observe)
            if self.context.subject != subject:  # The fast path has misled the shrinking.
                result = self._shrunk(pool, isolation, start, deadline, observe)
            if result and result.reproducibility is Reproducibility.FIRM:
                break
        return result

    def _shrunk(
        self, pool: Pool, isolation: Isolation, start: Failure, deadline: float, observe: Observer
    ) -> Failure | None:
        """The result of shrinking, if it fails in a new process too."""
        try:
            self._shrink(pool, isolation, start, deadline - time.monotonic(), observe)
        except DuipaiError:
            pool.run(self.context.check_unsaved)  # That would be the real cause.
            raise
        if self._confirmed_early and self._confirmed_early[0] is self.best:
            return self._confirmed_early[1]
        return self._confirm(pool, self.best)

    def _show_early(self, pool: Pool) -> None:
        """The user can read this input while a smaller one and the clues are looked for."""
        confirmed = self._confirm(pool, self.best)
        self._confirmed_early = self.best, confirmed
        # A failure on a doubtful input may yet be dropped without a word.
        if confirmed and confirmed.reproducibility is Reproducibility.FIRM and not self.objections:
            self.show(self._as_counterexample(confirmed))
        if pool.size > 1 and len(self.context.subject) == 1:
            pool.submit(partial(prebuild, self.context))  # for `explain`, on the idle worker

    def _has_stalled(self) -> bool:
        """Shrinking ended by itself, or gained nothing in the second half of its runs."""
        assert self._work
        gate = self._work.gate
        return self.minimal is not Minimal.PARTIAL or 2 * gate.runs_at_best < gate.evaluator.runs

    def explain(self, pool: Pool, observe: Observer) -> None:
        from fuzz.engine.explain import clues

        assert self._confirmed
        self.show(self.counterexample())
        observe(Progress("looking for clues"))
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
                pool.run(partial(check_the_reference_prints, self.context.rules, samples))
            outcome = pool.run_alone(partial(confirm, self.context, failure))
        except DuipaiError:
            self.stands = False
            raise
        if outcome.difference:
            self.context = replace(self.context, subject=on_plain_path(self.context.subject))
            self._notes.append(
                f"it {outcome.difference.words}, so only runs in a new process were counted"
            )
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
        from fuzz.shrinking.shrinker import shrink_input  # Only a failure needs it.

        def show_progress() -> None:
            size = f"{len(gate.input):,} bytes"
            progress = Progress("shrinking", evaluator.runs, None, "runs", size)
            if (
                time.monotonic() > due
                and len(gate.input) < SMALL_TEXT
                and gate.input.count(b"\n") <= _MOST_PREVIEW_LINES
                and not self._confirmed_early
            ):
                reason = self.best.reason
                words = f"{reason.verdict}: {reason.message}".partition("\n")[0]
                progress = progress._replace(preview=f"{words}\n{as_text(gate.input)}")
            observe(progress)

        rules, due = self.problem.rules, time.monotonic() + _PREVIEW_SECONDS
        context = self._with_short_limits(replace(self.context, isolation=isolation), start)
        evaluator = PoolEvaluator(
            pool, context, seconds, show_progress, context.subject != self.context.subject
        )
        goal = SmallerFailure(rules.order, start.kind)
        gate = Gate(evaluator, goal, Attempt(start.case, Outcome(failure=start)))
        show_best = partial(self._show_early, pool)
        self._work = ShrinkContext(gate, goal, rules, self.problem.supply, pool, show_best)
        self.minimal = Minimal.PARTIAL
        with contextlib.suppress(OutOfBudget):
            self.minimal = (self.problem.shrink or shrink_input)(self._work)

    def _with_short_limits(self, context: JudgeContext, start: Failure) -> JudgeContext:
        """A candidate may be malformed, or too hard to answer. Neither must eat the budget."""
        if self.problem.shrink:  # Its own shrinker offers only legal inputs, and proves with them.
            return context
        if self.problem.supply.reaches_bounds or start.case.computed:
            helper_seconds = probe_seconds(start.case.seconds, _LEAST_HELPER_SECONDS)
            context = replace(context, rules=context.rules.with_time_limit(helper_seconds))
        solver, seconds = context.subject[0], probe_seconds(start.seconds, _LEAST_SOLVER_SECONDS)
        is_quick = start.reason.verdict in (Verdict.WA, Verdict.RE) or is_alone_difference(
            context, start
        )
        if is_quick and not context.keeps_state and seconds < solver.limits.seconds:
            context = replace(context, subject=(solver.with_time_limit(seconds),))
        return context

    def _all_notes(self) -> Iterator[str]:
        work, recipe = self._work, self.original.case.recipe
        yield from self._confirmed.notes if self._confirmed else ()
        yield from self._notes
        if work:
            yield from work.notes
            for verdict, other in work.objective.others.items():
                start = as_text(other.case.text[:_SHOWN_BYTES]).strip().replace("\n", " / ")
                yield f'it also fails in another way ({verdict}), on the input "{start}"'
        is_sample = self.problem.supply.statement.is_sample(self.original.case.text)
        if self.best.case.uncompared and self.problem.rules.oracle and not is_sample:
            yield "the brute force was not run on this input, so no right answer is saved"
            if self.problem.rules.oracle.may_reject:
                yield "the asserts in the brute force have not checked that this input is legal"
        supply, oracle = self.problem.supply, self.problem.rules.oracle
        may_be_unkept = supply.statement.unread or supply.statement.doubts_of_the_answer(
            self.best.case
        )
        is_unsure = may_be_unkept and self._things_to_check(self.best)
        if is_unsure and oracle and not self.problem.rules.judge.is_dialogue:
            if not oracle.may_reject:
                yield _ADD_AN_ASSERT
            elif not self.best.case.uncompared:
                yield _ADD_ANOTHER_ASSERT
        if doubts := self.doubts:
            yield unusual_input(doubts)
        if recipe and WIDE in Tape.decode(recipe.draws).bounds:
            yield "it goes beyond the generator's ranges, which the validator or the spec allows"
        if not self._confirmed:
            yield "the failure was not confirmed, as the hunt ended before it could be run again"

    def _is_given(self, failure: Failure) -> bool:
        """Whether its input is one of the user's own tests, as it was given."""
        first = self.original.case
        names = (test.name for test in self.problem.supply.test_files)
        return failure.case.input == first.input and first.origin in names

    def _things_to_check(self, failure: Failure) -> list[str]:
        """What the user is asked to hold the input against."""
        supply = self.problem.supply
        return [] if self._is_given(failure) else supply.things_to_check(failure.case)

    def counterexample(self) -> Counterexample:
        return self._as_counterexample(self.best)

    def _as_counterexample(self, best: Failure) -> Counterexample:
        work, confirmed = self._work, self._confirmed
        hint = work.hint.case.text if work and work.hint else None
        shrunk = best.case.input != self.original.case.input
        text = as_text(best.case.text)  # Shared where it can be, as it may be very large.
        to_check = self.problem.supply.things_to_check(best.case)
        return Counterexample(
            verdict=best.reason.verdict,
            input=text,
            expected=None if best.case.answer is None else as_text(best.case.answer),
            actual=as_text(best.output),
            message=best.reason.message,
            line=best.reason.line,
            minimal=Minimal.LOCAL if to_check and self.minimal is Minimal.PROVED else self.minimal,
            valid=True if best.case.validated_by and not self.doubts and not to_check else None,
            origin=self.original.case.origin,
            original=as_text(self.original.case.text) if shrunk else text,
            flaky=confirmed is not None and confirmed.reproducibility is Reproducibility.FLAKY,
            runs=work.gate.evaluator.runs if work else 0,
            notes=[*self._things_to_check(best), *self._all_notes()],
            outputs={name: as_text(output) for name, output in best.outputs},
            unvalidated=as_text(hint) if hint and len(hint) < len(best.case.text) else None,
            figures=self.problem.view.figures(best.case.text),
            stderr=as_text(best.errors),
            clues=self._clues,
            dialogue=list(best.turns) if self.problem.rules.judge.is_dialogue else None,
            is_given=self._is_given(best),
        )
