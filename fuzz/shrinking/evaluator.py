"""Run candidate inputs within a time budget, and remember their outcomes."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fuzz.model.cases import Case
from fuzz.model.outcomes import Failure, Outcome, Unjudged

_MOST_REMEMBERED = 200_000
"""Outcomes. None holds any text, so this bounds their bytes too."""


class OutOfBudget(Exception):
    """The search has used up its time. Its result is the best input so far."""


class Attempt(NamedTuple):
    """A case that was run, with its outcome."""

    case: Case
    outcome: Outcome


class Evaluator:
    """A subclass says how outcomes come about: on a pool in a hunt, and in memory in a test."""

    def __init__(self, seconds: float) -> None:
        self.runs = 0
        """Of the solver. An illegal input never reaches it, and does not count."""
        self._deadline = time.monotonic() + seconds
        self._known: dict[int, Outcome] = {}
        """By the input's hash. Its 64 bits make a clash very unlikely, and Python caches it."""

    def _outcomes(self, cases: Iterator[Case]) -> Iterator[Attempt]:
        """Yield an attempt for each case, in order.

        It may read cases ahead, and the caller may stop at any point.
        """
        raise NotImplementedError

    def __call__(self, case: Case) -> Outcome:
        return self.recall(case) or next(self.each([case])).outcome

    def each(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        """Run the cases, even those whose outcome is known, for as long as the caller reads."""
        for tried in self._outcomes(iter(cases)):
            if tried.outcome.unjudged is not Unjudged.ILLEGAL:
                self.runs += 1
            self.remember(tried)
            yield tried

    def remember(self, tried: Attempt) -> None:
        outcome = tried.outcome
        if outcome.failure:  # Its texts can be large, and its kind is enough to score it.
            reason = outcome.failure.reason._replace(message="")
            outcome = outcome._replace(failure=Failure(Case(""), reason))
        if len(self._known) < _MOST_REMEMBERED:
            self._known[hash(tried.case.text)] = outcome

    def recall(self, case: Case) -> Outcome | None:
        """The outcome, if it is known. A failure in it has lost its texts."""
        return self._known.get(hash(case.text))

    def seconds_left(self, needed: float = 0) -> float:
        """Raises OutOfBudget unless more than the needed seconds are left."""
        left = self._deadline - time.monotonic()
        if left <= needed:
            raise OutOfBudget
        return left

    @contextlib.contextmanager
    def spending(self, seconds: float) -> Iterator[None]:
        """Give a block a smaller budget. It ends without an error once it has used that."""
        deadline = self._deadline
        self._deadline = min(deadline, time.monotonic() + seconds)
        try:
            with contextlib.suppress(OutOfBudget):
                yield
        finally:
            self._deadline = deadline
        self.seconds_left()
