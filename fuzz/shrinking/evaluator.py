"""From a candidate input to its outcome, within a budget and with a memory."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fuzz.model.cases import Case
from fuzz.model.outcomes import Failure, Outcome, Unjudged

_MOST_REMEMBERED = 200_000
"""Outcomes. None holds any text, so this bounds their bytes too."""


class OutOfBudget(Exception):
    pass


class Attempt(NamedTuple):
    case: Case
    outcome: Outcome


class Evaluator:
    """A subclass says how outcomes come about: on a pool in a hunt, and in memory in a test."""

    def __init__(self, seconds: float) -> None:
        self.runs = 0
        self._deadline = time.monotonic() + seconds
        self._known: dict[int, Outcome] = {}
        """By the input's hash. Its 64 bits make a clash unthinkable, and Python caches it."""

    def _outcomes(self, cases: Iterator[Case]) -> Iterator[Attempt]:
        """One for each case, in order. It may read ahead, and may be dropped at any point."""
        raise NotImplementedError

    def __call__(self, case: Case) -> Outcome:
        return self.recall(case) or next(self.each([case])).outcome

    def each(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        """Run them, whether they are known or not, for as long as the caller asks."""
        for tried in self._outcomes(iter(cases)):
            self.runs += tried.outcome.unjudged is not Unjudged.ILLEGAL
            self.remember(tried)
            yield tried

    def remember(self, tried: Attempt) -> None:
        outcome = tried.outcome
        if outcome.failure:  # Its texts can be large, and its kind is enough to weigh it by.
            reason = outcome.failure.reason._replace(message="")
            outcome = outcome._replace(failure=Failure(Case(""), reason))
        if len(self._known) < _MOST_REMEMBERED:
            self._known[hash(tried.case.text)] = outcome

    def recall(self, case: Case) -> Outcome | None:
        return self._known.get(hash(case.text))

    def seconds_left(self, needed: float = 0) -> float:
        """Raises OutOfBudget when they are too few."""
        left = self._deadline - time.monotonic()
        if left <= needed:
            raise OutOfBudget
        return left

    @contextlib.contextmanager
    def spending(self, seconds: float) -> Iterator[None]:
        """The block ends quietly once it has used these."""
        deadline = self._deadline
        self._deadline = min(deadline, time.monotonic() + seconds)
        try:
            with contextlib.suppress(OutOfBudget):
                yield
        finally:
            self._deadline = deadline
        self.seconds_left()
