"""What makes one outcome better than another."""

from dataclasses import dataclass, field
from typing import Any

from fuzz.model.cases import Case, Order
from fuzz.model.outcomes import Failure, FailureKind, Outcome, Unjudged, Verdict
from fuzz.shrinking.evaluator import Attempt

Score = tuple[Any, ...]
"""Lower is better."""


class Objective:
    """Scores attempts for the gate. Each kind of search has a subclass."""

    def score(self, tried: Attempt) -> Score | None:
        """Returns None for an outcome that must never be accepted."""
        raise NotImplementedError

    def best_possible(self, case: Case) -> Score:
        """The lowest score that this case could get. If even that loses, it is not run."""
        return ()

    def observe(self, tried: Attempt) -> None:
        """Is called with each attempt that the gate considers, whatever its score."""


@dataclass
class SmallerFailure(Objective):
    """The objective of shrinking: a failure of the same kind, on an input earlier in the order."""

    order: Order
    kind: FailureKind
    unclear_runs: int = 0
    """How many runs had no clear outcome. With any, the result cannot be proved least."""
    others: dict[Verdict, Failure] = field(default_factory=dict)
    """Valid inputs that failed in another way."""

    def counts(self, outcome: Outcome) -> bool:
        """Whether it is a clear failure of the kind that is being shrunk."""
        failure = outcome.failure
        return failure is not None and failure.kind == self.kind and not failure.reason.borderline

    def score(self, tried: Attempt) -> Score | None:
        return self.order(tried.case.text) if self.counts(tried.outcome) else None

    def best_possible(self, case: Case) -> Score:
        return self.order(case.text)

    def observe(self, tried: Attempt) -> None:
        failure = tried.outcome.failure
        if tried.outcome.unjudged is Unjudged.GAVE_UP or (failure and failure.reason.borderline):
            self.unclear_runs += 1
        elif failure and failure.kind != self.kind and failure.case.validated_by:
            self.others.setdefault(failure.reason.verdict, failure)
