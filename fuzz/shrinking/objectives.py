"""What makes one outcome better than another."""

from dataclasses import dataclass, field
from typing import Any

from fuzz.model.cases import Case, Order
from fuzz.model.outcomes import Failure, FailureKind, Outcome, Unjudged, Verdict
from fuzz.shrinking.evaluator import Attempt

Score = tuple[Any, ...]
"""Lower is better."""


class Objective:
    def score(self, tried: Attempt) -> Score | None:
        """None for an outcome that does not count at all."""
        raise NotImplementedError

    def at_best(self, case: Case) -> Score:
        """A score that this case cannot beat, which may spare running it."""
        return ()

    def observe(self, tried: Attempt) -> None:
        """Told of each run, whatever its score."""


@dataclass
class SmallerFailure(Objective):
    order: Order
    kind: FailureKind
    doubts: int = 0
    """Runs with no clear outcome. They stand in the way of a proof."""
    others: dict[Verdict, Failure] = field(default_factory=dict)
    """Valid inputs that failed in another way."""

    def counts(self, outcome: Outcome) -> bool:
        failure = outcome.failure
        return failure is not None and failure.kind == self.kind and not failure.reason.borderline

    def score(self, tried: Attempt) -> Score | None:
        return self.order(tried.case.text) if self.counts(tried.outcome) else None

    def at_best(self, case: Case) -> Score:
        return self.order(case.text)

    def observe(self, tried: Attempt) -> None:
        failure = tried.outcome.failure
        if tried.outcome.unjudged is Unjudged.GAVE_UP or (failure and failure.reason.borderline):
            self.doubts += 1
        elif failure and failure.kind != self.kind and failure.case.validated_by:
            self.others.setdefault(failure.reason.verdict, failure)
