"""The one place that decides whether a failure stands. docs/verdicts.md gives the rules."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from fuzz.execute.languages import BY_NAME
from fuzz.execute.local_files import was_saved
from fuzz.execute.runners import Runners
from fuzz.judge.limits import BLOCKED
from fuzz.judge.rules import Batch, Rules
from fuzz.judge.trusted import PLAIN_REPEATS, REPEAT_SECONDS, REPEATS, turns
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, Doubt, SourceSaved
from fuzz.model.files import decode
from fuzz.model.limits import MIB
from fuzz.model.outcomes import Failure, Outcome, Standing, Verdict
from fuzz.model.programs import Kind, Subject, subject_name
from fuzz.model.runs import Isolation

_HISTORY_SECONDS = 5
FLAKY = (
    "flaky: it failed on this input, but not every time that it was run again. Look for "
    "uninitialised memory (try --sanitize), randomness, or state kept between calls"
)


@dataclass(frozen=True)
class Tryout:
    """Who is judged, by what rules, and how it is run."""

    rules: Rules
    subject: Subject
    isolation: Isolation

    @property
    def keeps_state(self) -> bool:
        return any(solver.kind is Kind.FUNCTION for solver in self.subject)

    def afresh(self, case: Case, runners: Runners, before: Sequence[bytes] = ()) -> Outcome:
        """In a new process, which has seen nothing but `before`."""
        batch = Batch([case], runners, Isolation.FRESH, before)
        return next(self.rules.judge.outcomes(self.subject, batch))

    def check_unsaved(self, runners: Runners) -> None:
        """A compiled program goes on as it was built, whatever happens to its source."""
        programs = [*self.subject, *self.rules.programs]
        live = [runners.locate(p) for p in programs if BY_NAME[p.language].reads_source]
        if saved := dict.fromkeys(program.name for program in live if was_saved(program)):
            raise SourceSaved(" and ".join(saved))


def confirm(tryout: Tryout, failure: Failure, runners: Runners) -> Outcome:
    """The failure, now firm or flaky; or none, if it was a TLE that the load explains.

    Run it while no other task does. Raises DuipaiError if the solver may not be to blame.
    """
    try:
        if failure.standing is not Standing.UNCONFIRMED:
            return Outcome(failure=failure)
        outcome = _Retrial(tryout, failure, runners).outcome()
        if outcome.failure:
            _question_the_rules(tryout.rules, outcome.failure, runners)
        return outcome
    finally:
        tryout.check_unsaved(runners)  # This wins: a half-saved file can explain any of the above.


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
    tryout: Tryout
    failure: Failure
    runners: Runners

    def outcome(self) -> Outcome:
        failure, reason = self.failure, self.failure.reason
        again = self.tryout.afresh(failure.case, self.runners)
        if reason.verdict is Verdict.TLE and again.failure:
            if again.failure.reason.verdict is not Verdict.TLE:
                return _Retrial(self.tryout, again.failure, self.runners).outcome()
            return _standing(again.failure, Standing.FIRM)  # A further run would cost the limit.
        if self._is_alike(again) and self._repeats(failure.case):
            # Shrinking's patience follows this time, and a snapshot saves some of it.
            slower = failure._replace(seconds=max(failure.seconds, again.seconds))
            return _standing(slower, Standing.FIRM)
        if failure.history and (explained := self._from_history()):
            return explained
        if reason.verdict is Verdict.TLE and not self._hangs_at_times(again):
            return again
        if not again.failure and self._fails_only_when_fast():
            raise Doubt(
                f"{subject_name(self.tryout.subject)} gets {reason.verdict} on "
                f"{failure.case.origin} on the fast path, but never when it is started "
                "afresh, so it is not blamed. In C or C++ it may read uninitialised memory (try "
                "--sanitize). To hunt on, add --no-fork-server"
            )
        return _standing(failure, Standing.FLAKY, FLAKY)

    def _is_alike(self, outcome: Outcome) -> bool:
        return outcome.failure is not None and outcome.failure.kind == self.failure.kind

    def _fails_afresh(self, case: Case, before: Sequence[bytes] = ()) -> bool:
        return self._is_alike(self.tryout.afresh(case, self.runners, before))

    def _repeats(self, case: Case) -> bool:
        """Whether it fails every time: from scratch, then many more times if it is quick."""
        seconds = REPEAT_SECONDS * (3 if self.tryout.keeps_state else 1)
        if not all(self._fails_afresh(case) for _ in turns(PLAIN_REPEATS - 1, seconds)):
            return False
        return self.tryout.keeps_state or self._always_fails(case)

    def _always_fails(self, case: Case) -> bool:
        """In any way, when it is run as the hunt runs it."""
        tryout = self.tryout
        batch = Batch(
            [case] * (1 if len(case.text) > MIB else REPEATS), self.runners, tryout.isolation
        )
        return all(
            outcome.failure for outcome in tryout.rules.judge.outcomes(tryout.subject, batch)
        )

    def _hangs_at_times(self, again: Outcome) -> bool:
        """Load can push a run over the limit, or block it, but not stretch a quick one so far."""
        reason = self.failure.reason
        quick = again.seconds < self.tryout.subject[0].limits.seconds / 4
        return quick and not reason.borderline and reason.cause != BLOCKED

    def _fails_only_when_fast(self) -> bool:
        tryout, case = self.tryout, self.failure.case
        if tryout.isolation is not Isolation.FAST or tryout.keeps_state:
            return False
        afresh = (tryout.afresh(case, self.runners) for _ in range(PLAIN_REPEATS))
        return not any(outcome.failure for outcome in afresh) and self._always_fails(case)

    def _from_history(self) -> Outcome | None:
        """A function may fail only after earlier calls. Where it can, this makes them one input."""
        case, history = self.failure.case, list(self.failure.history)
        found = self._joined(history)
        if not found and self._fails_afresh(case, history):
            history = self._needed(history)
            found = self._joined(history)
            if not found:
                note = f"it fails after {len(history)} earlier input(s) in one process"
                return _standing(self.failure, Standing.FLAKY, note, FLAKY)
        note = "it depends on earlier calls: some state is left between them"
        return _standing(found, Standing.FIRM, note) if found else None

    def _joined(self, history: list[bytes]) -> Failure | None:
        case, oracle = self.failure.case, self.tryout.rules.oracle
        join = self.tryout.subject[0].calling.join
        if not join or not oracle or not history:
            return None
        whole = Case(case.origin, join([*history, case.text]), voucher=case.voucher)
        (whole,) = oracle.answered([whole], self.runners)
        outcome = self.tryout.afresh(whole, self.runners)
        return outcome.failure if self._is_alike(outcome) and self._repeats(whole) else None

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


def _standing(failure: Failure, standing: Standing, *notes: str) -> Outcome:
    return Outcome(failure=failure._replace(standing=standing, notes=notes, history=()))
