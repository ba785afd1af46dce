"""The gate holds the best input so far, and is the only code that replaces it.

An offer is run only if it could win, is legal and has not been offered in the same call. It is
accepted only if its score is strictly lower than the best one's, so a search cannot go in circles.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from fuzz.model.cases import Case, ValidatedBy
from fuzz.model.outcomes import Outcome
from fuzz.shrinking.evaluator import Attempt, Evaluator
from fuzz.shrinking.objectives import Objective, Score

_MOST_OFFERED = 200_000
"""Hashes that one call keeps to skip repeats. This bounds its memory: later ones may run twice."""


def any_input(data: bytes) -> bool:
    """The check of legality for offers that need none."""
    return True


class Gate:
    """Offers may be run in batches, but are accepted in order. So the result is that of trying
    them one by one, however many workers there are.
    """

    def __init__(self, evaluator: Evaluator, objective: Objective, start: Attempt) -> None:
        score = objective.score(start)
        assert score is not None
        self.evaluator, self.objective, self.best, self._score = evaluator, objective, start, score
        self.runs_at_best = evaluator.runs
        """How many runs had been made when the best input was found."""
        evaluator.remember(start)

    @property
    def input(self) -> bytes:
        return self.best.case.text

    def case(self, data: bytes, validated_by: ValidatedBy | None = None) -> Case:
        """Make a case of an input that was derived from the best one."""
        best = self.best.case
        return Case(best.origin, data, validated_by=validated_by, uncompared=best.uncompared)

    def first(
        self, cases: Iterable[Case | None], legal: Callable[[bytes], bool] = any_input
    ) -> int | None:
        """Accept the first legal case that is better, and return its place among them.

        Returns None if there is none. A None among the cases only keeps its place.
        """
        places: deque[int] = deque()

        def worth_running() -> Iterator[Case]:
            offered: set[int] = set()
            for place, case in enumerate(cases):
                self.evaluator.seconds_left()
                if not case or hash(case.text) in offered:
                    continue
                if self._may_win(case) and legal(case.text):
                    if len(offered) < _MOST_OFFERED:
                        offered.add(hash(case.text))
                    places.append(place)
                    yield case

        for tried in self.evaluator.each(worth_running()):
            place = places.popleft()
            if self.consider(tried):
                return place
        return None

    def ask(self, case: Case) -> Outcome:
        """Offer a case and return its outcome, even if it cannot win.

        This is for a search with an order of its own, such as that of Hypothesis.
        """
        if not self.evaluator.recall(case):
            for tried in self.evaluator.each([case]):  # It may end with OutOfBudget.
                self.consider(tried)
        return self.evaluator(case)

    def _may_win(self, case: Case) -> bool:
        score: Score | None
        if known := self.evaluator.recall(case):
            score = self.objective.score(Attempt(case, known))
        else:
            score = self.objective.best_possible(case)
        return score is not None and score < self._score

    def consider(self, tried: Attempt) -> bool:
        """Accept a case that has already been run if it is better, and say whether it was."""
        self.objective.observe(tried)
        score = self.objective.score(tried)
        if score is None or score >= self._score:
            return False
        self.best, self._score, self.runs_at_best = tried, score, self.evaluator.runs
        return True
