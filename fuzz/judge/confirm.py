"""The one place that decides whether a failure stands. docs/verdicts.md gives the rules."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fuzz.execute.languages import BY_NAME
from fuzz.execute.local_files import was_saved
from fuzz.execute.runners import Runners
from fuzz.judge.limits import BLOCKED
from fuzz.judge.rules import BatchRuns, Rules
from fuzz.judge.trusted import PLAIN_REPEATS, REPEAT_SECONDS, REPEATS, turns
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, SourceSaved
from fuzz.model.files import decode
from fuzz.model.limits import MIB
from fuzz.model.outcomes import Failure, Outcome, PathDifference, Reproducibility, Verdict
from fuzz.model.programs import Kind, Subject, on_plain_path
from fuzz.model.runs import Isolation

_HISTORY_SECONDS = 5
"""For finding which of a function's earlier calls its failure needs."""
_FRESH_SECONDS = 1.0
"""For new processes, where they and the fast path disagree: a rare failure takes many to show."""
_MOST_FRESH_SECONDS = 5.0
"""The same, where a few more would settle it. A new JVM takes a fifth of a second."""
_MOST_FRESH_RUNS = 300
"""Within that time. They show a failure of one run in a hundred 19 times out of 20."""
_EXPECTED_FAILURES = 3
"""If new processes should have failed this many times, it is chance 1 time in 20 that none did."""
FLAKY = (
    "flaky: it failed on this input, but not every time that it was run again. Look for "
    "uninitialised memory (try --sanitize), randomness, or state kept between calls"
)


@dataclass(frozen=True)
class JudgeContext:
    """Who is judged, by what rules, and how it is run."""

    rules: Rules
    subject: Subject
    isolation: Isolation

    @property
    def keeps_state(self) -> bool:
        return any(solver.kind is Kind.FUNCTION for solver in self.subject)

    def run_fresh(self, case: Case, runners: Runners, before: Sequence[bytes] = ()) -> Outcome:
        """In a new process, which has seen nothing but `before`."""
        batch = BatchRuns([case], runners, Isolation.FRESH, before)
        return next(self.rules.judge.outcomes(self.subject, batch))

    def saved_programs(self, runners: Runners) -> list[str]:
        """Those that an edit has changed. A compiled program goes on as it was built."""
        programs = [*self.subject, *self.rules.programs]
        live = [runners.locate(p) for p in programs if BY_NAME[p.language].reads_source]
        return list(dict.fromkeys(program.name for program in live if was_saved(program)))

    def check_unsaved(self, runners: Runners) -> None:
        if saved := self.saved_programs(runners):
            raise SourceSaved(" and ".join(saved))


def confirm(context: JudgeContext, failure: Failure, runners: Runners) -> Outcome:
    """The failure, now firm or flaky; or none, if the load or a fast path explains it.

    Run it while no other task does. Raises DuipaiError if the solver may not be to blame.
    """
    try:
        outcome = Outcome(failure=failure)
        if failure.reproducibility is Reproducibility.UNCONFIRMED:
            outcome = _Retrial(context, failure, runners).outcome()
        if not outcome.failure or outcome.failure.is_confirmed:
            return outcome
        _question_the_rules(context.rules, outcome.failure, runners)
        return outcome._replace(failure=outcome.failure._replace(is_confirmed=True))
    finally:
        context.check_unsaved(runners)  # This wins: a half-saved file can explain any of the above.


def retry(context: JudgeContext, failure: Failure, runners: Runners) -> Outcome:
    """The first half of `confirm`: run the solver again, but leave all other doubts for later."""
    outcome = _Retrial(context, failure, runners).outcome()
    return Outcome(failure=failure) if context.saved_programs(runners) else outcome


def recheck_pass(context: JudgeContext, case: Case, runners: Runners) -> Failure | None:
    """Run a case that passed on a fast path again, in a new process."""
    failure = context.run_fresh(case, runners).failure
    # After an edit, the new process runs another program. The hunt's end warns of that.
    return None if failure and context.saved_programs(runners) else failure


def _question_the_rules(rules: Rules, failure: Failure, runners: Runners) -> None:
    case, judge = failure.case, rules.judge
    if not all(judge.stands_by(failure, case.answer, runners) for _ in turns(REPEATS)):
        message = (
            f"{judge.programs[-1].title} both accepts and rejects one output, on {case.origin}"
        )
        raise CaseError(message, case.input)
    if not rules.oracle or not case.computed:
        return
    if judge.programs and failure.kind == (Verdict.WA, "") and failure.output == case.answer:
        title, words = judge.programs[-1].title, failure.reason.message
        raise CaseError(
            f"{title} rejects the reference's own output on {case.origin}: {words}", case.input
        )
    for answer in rules.oracle.second_opinions(case, runners):
        if answer != case.answer and not judge.stands_by(failure, answer, runners):
            first, second = (decode(text[:60]).strip() for text in (case.answer or b"", answer))
            raise CaseError(
                f"{rules.oracle.programs[0].title} gives two answers to one input, {case.origin}: "
                f"{first!r}, then {second!r}. So no solver is blamed.\nThe usual cause is "
                "undefined behaviour, such as an uninitialised variable or an index out of range; "
                "or else randomness. For C and C++, check it with the sanitizers: run this hunt "
                "with the reference as the solver, and add --sanitize",
                case.input,
            )


@dataclass
class _Retrial:
    context: JudgeContext
    failure: Failure
    runners: Runners

    def outcome(self) -> Outcome:
        failure, reason = self.failure, self.failure.reason
        again = self.context.run_fresh(failure.case, self.runners)
        if reason.verdict is Verdict.TLE and again.failure:
            if again.failure.reason.verdict is not Verdict.TLE:
                return _Retrial(self.context, again.failure, self.runners).outcome()
            return _with_reproducibility(
                again.failure, Reproducibility.FIRM
            )  # A further run would cost the limit.
        if failure.on_fast_path:
            if not self._is_alike(again):
                return self._not_shown_afresh(again)
            # What is reported must be what a run by hand prints.
            assert again.failure
            failure = again.failure
        # Shrinking's patience follows this time, and a snapshot saves some of it.
        failure = failure._replace(seconds=max(self.failure.seconds, again.seconds))
        if self._is_alike(again) and self._repeats_afresh(failure.case):
            if self.context.keeps_state or all(self._failures_as_hunted()):
                return _with_reproducibility(failure, Reproducibility.FIRM)
            if self._is_hunted_fast() and all(map(self._is_alike, self._many_fresh_runs())):
                words = f"always gets {self._what()} in a new process, but not on the fast path"
                return _with_reproducibility(failure, Reproducibility.FIRM)._replace(
                    difference=PathDifference(words)
                )
        if failure.history and (explained := self._from_history()):
            return explained
        if reason.verdict is Verdict.TLE and not self._hangs_at_times(again):
            return again
        return _with_reproducibility(failure, Reproducibility.FLAKY, FLAKY)

    def _not_shown_afresh(self, again: Outcome) -> Outcome:
        """For a failure on a fast path, where the first new process has not failed alike."""
        words = f"got {self._what()} on the fast path"
        if again.failure:
            plain = replace(self.context, subject=on_plain_path(self.context.subject))
            outcome = _Retrial(plain, again.failure, self.runners).outcome()
            words += f", but {again.failure.reason.verdict} in a new process"
            return outcome._replace(difference=PathDifference(words))
        if self.failure.reason.verdict is Verdict.TLE and not self._hangs_at_times(again):
            return again
        failed = self._failures_as_hunted()
        # If the solver failed this often by itself, so many new processes would show it too.
        enough = _EXPECTED_FAILURES * len(failed) / sum(failed) if any(failed) else math.inf
        passes = 1
        for outcome in self._many_fresh_runs(enough):
            if outcome.failure and not outcome.failure.reason.borderline:
                return _with_reproducibility(outcome.failure, Reproducibility.FLAKY, FLAKY)
            passes += 1
        words += f", but in none of {passes} new processes"
        return again._replace(difference=PathDifference(words, is_sure=passes >= enough))

    def _what(self) -> str:
        return f"{self.failure.reason.verdict} on {self.failure.case.origin}"

    def _many_fresh_runs(self, wanted: float = PLAIN_REPEATS) -> Iterator[Outcome]:
        """As many as fit in a short time, or in a longer one until there are `wanted`."""
        started = time.monotonic()
        for done in range(_MOST_FRESH_RUNS):
            seconds = _MOST_FRESH_SECONDS if done < wanted < math.inf else _FRESH_SECONDS
            if done and time.monotonic() - started > seconds:
                return
            yield self.context.run_fresh(self.failure.case, self.runners)

    def _is_alike(self, outcome: Outcome) -> bool:
        return outcome.failure is not None and outcome.failure.kind == self.failure.kind

    def _fails_afresh(self, case: Case, before: Sequence[bytes] = ()) -> bool:
        return self._is_alike(self.context.run_fresh(case, self.runners, before))

    def _repeats_afresh(self, case: Case) -> bool:
        """Whether it fails in every new process, of as many as there is time for."""
        seconds = REPEAT_SECONDS * (3 if self.context.keeps_state else 1)
        return all(self._fails_afresh(case) for _ in turns(PLAIN_REPEATS - 1, seconds))

    def _failures_as_hunted(self) -> list[bool]:
        """Whether it fails, in any way, on each of some runs that are started as the hunt's are."""
        context, case = self.context, self.failure.case
        cases = [case] * (1 if len(case.text) > MIB else REPEATS)
        batch = BatchRuns(cases, self.runners, context.isolation)
        return [bool(each.failure) for each in context.rules.judge.outcomes(context.subject, batch)]

    def _is_hunted_fast(self) -> bool:
        return BatchRuns([], self.runners, self.context.isolation).is_fast(self.context.subject)

    def _hangs_at_times(self, again: Outcome) -> bool:
        """Load can push a run over the limit, or block it, but not stretch a quick one so far."""
        reason = self.failure.reason
        quick = again.seconds < self.context.subject[0].limits.seconds / 4
        return quick and not reason.borderline and reason.cause != BLOCKED

    def _from_history(self) -> Outcome | None:
        """A function may fail only after earlier calls. Where it can, this makes them one input."""
        case, history = self.failure.case, list(self.failure.history)
        found = self._joined(history)
        if not found and self._fails_afresh(case, history):
            history = self._needed(history)
            found = self._joined(history)
            if not found:
                note = f"it fails after {len(history)} earlier input(s) in one process"
                return _with_reproducibility(self.failure, Reproducibility.FLAKY, note, FLAKY)
        note = "it depends on earlier calls: some state is left between them"
        return _with_reproducibility(found, Reproducibility.FIRM, note) if found else None

    def _joined(self, history: list[bytes]) -> Failure | None:
        case, oracle = self.failure.case, self.context.rules.oracle
        join = self.context.subject[0].calling.join
        if not join or not oracle or not history:
            return None
        whole = Case(case.origin, join([*history, case.text]), validated_by=case.validated_by)
        (whole,) = oracle.answered([whole], self.runners)
        outcome = self.context.run_fresh(whole, self.runners)
        return outcome.failure if self._is_alike(outcome) and self._repeats_afresh(whole) else None

    def _needed(self, history: list[bytes]) -> list[bytes]:
        """Drop halves, then quarters and so on, while the case still fails after what is left."""
        deadline, size = time.monotonic() + _HISTORY_SECONDS, len(history)
        while size > 1:
            size, start = (size + 1) // 2, 0
            while start < len(history) and time.monotonic() < deadline:
                shorter = history[:start] + history[start + size :]
                if self._fails_afresh(self.failure.case, shorter):
                    history = shorter
                else:
                    start += size
        return history


def _with_reproducibility(
    failure: Failure, reproducibility: Reproducibility, *notes: str
) -> Outcome:
    return Outcome(
        failure=failure._replace(reproducibility=reproducibility, notes=notes, history=())
    )
