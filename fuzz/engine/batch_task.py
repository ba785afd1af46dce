"""The task of a sweep: prepare a batch of cases, judge subjects on it, and sum up."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fuzz.engine.health import Fingerprint, fingerprint
from fuzz.engine.rechecks import Pass, sample_passes
from fuzz.execute.runners import Runners
from fuzz.inputs.input_stats import InputStats
from fuzz.inputs.prepare import Prepared, prepare
from fuzz.inputs.view import View
from fuzz.judge.rules import BatchRuns, Rules
from fuzz.model.cases import Case, Order
from fuzz.model.errors import CaseError, CaseErrorKind, SolverError
from fuzz.model.outcomes import Caveat, Failure, FailureKind, Outcome, Reproducibility, Verdict
from fuzz.model.programs import Subject
from fuzz.model.runs import SLICE_SECONDS, Isolation
from fuzz.sources.source import Probe
from fuzz.sources.steering.coverage import CoverageDelta


class HuntOptions(NamedTuple):
    budget: float | None = None
    fail_fast: bool = False
    shrink_budget: float = 30.0
    """0 only confirms."""
    isolation: Isolation = Isolation.FAST
    steers: bool = True
    surveys: bool = False
    skips_bad_inputs: bool = False
    """A package's generators were written for a few seeds, and may fail on others."""


@dataclass
class Tally:
    """How one subject did on the first `done` cases of a batch."""

    done: int = 0
    skipped: int = 0
    """Cases after those, which gave no valid input."""
    failed: int = 0
    gave_up: int = 0
    uncompared: int = 0
    failures: list[Failure] = field(default_factory=list)
    """The smallest of each kind. One that ended the batch comes last."""
    caveats: list[Caveat] = field(default_factory=list)
    is_fast: bool = False
    """Its runs took a fast path."""
    passes: list[Pass] = field(default_factory=list)
    """A sample of those on a fast path."""
    slowest: float = 0.0
    memory: int = 0
    seconds: float = 0.0
    labels: Counter[int] = field(default_factory=Counter)
    probes: list[Probe] = field(default_factory=list)
    survey: InputStats | None = None
    fault: CaseError | None = None
    """Why the next case could not be judged."""
    note: str = ""
    error: str | None = None
    """Why the subject could not be run at all."""


class TrialResult(NamedTuple):
    tallies: list[Tally]
    seconds_a_case: float
    """What preparing took."""
    fingerprints: list[Fingerprint]
    warnings: list[str]
    seconds: float
    news: CoverageDelta | None = None
    tried: int = 0


@dataclass(frozen=True)
class Trial:
    rules: Rules
    view: View
    plan: HuntOptions
    subjects: tuple[Subject, ...]
    cases: list[Case]
    fingerprints: int = 0
    """Of how many of the cases they are wanted."""
    probing: bool = False
    """An explorer wants to hear of each case."""

    def __call__(self, runners: Runners) -> TrialResult:
        started = time.perf_counter()
        batch, prepared = prepared_batch(self.rules, self.cases, self.plan.isolation, runners)
        preparing = (time.perf_counter() - started) / max(1, len(batch.cases))
        tallies = [
            self.tally(subject, batch) if batch.cases else Tally() for subject in self.subjects
        ]
        fault = prepared.fault if self.plan.skips_bad_inputs else None
        is_skipped = fault and fault.kind is not CaseErrorKind.REFERENCE_CRASHED
        for tally in tallies:
            if tally.done == len(batch.cases) and not tally.fault:
                tally.skipped, tally.fault = (1, None) if is_skipped else (0, prepared.fault)
        fingerprints = list(map(fingerprint, batch.cases[: self.fingerprints]))
        seconds = time.perf_counter() - started
        return TrialResult(tallies, preparing, fingerprints, prepared.warnings, seconds)

    def tally(self, subject: Subject, batch: BatchRuns) -> Tally:
        tally, started = Tally(), time.perf_counter()
        smallest: dict[FailureKind, Failure] = {}
        passed: dict[int, float] = {}
        try:
            for outcome in in_one_slice(self.rules.judge.outcomes(subject, batch)):
                if not outcome.failure and not outcome.unjudged:
                    passed[tally.done] = outcome.seconds
                if self.probing:
                    case = batch.cases[tally.done]
                    tally.uncompared += case.uncompared
                    probe = Probe(case.extent or (), len(case.text), case.seconds, outcome.seconds)
                    tally.probes.append(probe)
                tally.done += 1
                if outcome.seconds > tally.slowest:
                    tally.slowest = outcome.seconds
                if outcome.memory > tally.memory:
                    tally.memory = outcome.memory
                if outcome.unjudged:
                    tally.gave_up += 1
                if outcome.caveat:
                    tally.caveats.append(outcome.caveat)
                if failure := outcome.failure:
                    tally.failed += 1
                    rival = smallest.pop(failure.kind, failure)
                    smallest[failure.kind] = better(rival, failure, self.rules.order)
                    # A TLE is looked at again before it counts, so it must come last.
                    if self.plan.fail_fast or failure.reason.verdict is Verdict.TLE:
                        break
        except CaseError as fault:
            tally.fault = fault
        except SolverError as error:
            return Tally(error=str(error))
        tally.note = batch.runners.get(subject[0], batch.isolation).note
        tally.is_fast = batch.is_fast(subject)
        tally.failures = [each._replace(on_fast_path=tally.is_fast) for each in smallest.values()]
        tally.passes = sample_passes(batch.cases, passed) if tally.is_fast else []
        tally.labels = self.view.labels(batch.cases[: tally.done])
        if self.plan.surveys:
            tally.survey = InputStats.of([case.text for case in batch.cases[: tally.done]])
        tally.seconds = time.perf_counter() - started
        return tally


def prepared_batch(
    rules: Rules, cases: list[Case], isolation: Isolation, runners: Runners
) -> tuple[BatchRuns, Prepared]:
    prepared = prepare(rules, cases[:1] if isolation is Isolation.FRESH else cases, runners)
    return BatchRuns(prepared.cases, runners, isolation), prepared


def in_one_slice(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """A checker can be slow. The clock starts after the first outcome, which takes the runs."""
    deadline = None
    for outcome in outcomes:
        yield outcome
        deadline = deadline or time.perf_counter() + SLICE_SECONDS
        if time.perf_counter() > deadline:
            return


def better(one: Failure, other: Failure, order: Order) -> Failure:
    """The one to report: the smaller, unless only that is known to be flaky."""
    if one is other:
        return one
    return min(
        one,
        other,
        key=lambda each: (each.reproducibility is Reproducibility.FLAKY, order(each.case.text)),
    )
