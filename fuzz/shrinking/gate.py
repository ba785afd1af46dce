"""The one gate through which a better input replaces the best so far."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from fuzz.model.cases import Case, ValidatedBy
from fuzz.model.outcomes import Outcome
from fuzz.shrinking.evaluator import Attempt, Evaluator
from fuzz.shrinking.objectives import Objective

_MOST_OFFERED = 200_000


class Gate:
    """Offers may be run in batches, but are accepted in order. So the result is that of trying
    them one by one, however many workers there are.
    """

    def __init__(self, evaluator: Evaluator, objective: Objective, start: Attempt) -> None:
        score = objective.score(start)
        assert score is not None
        self.evaluator, self.objective, self.best, self._score = evaluator, objective, start, score
        self.runs_at_best = evaluator.runs
        evaluator.remember(start)

    @property
    def input(self) -> bytes:
        return self.best.case.text

    def case(self, data: bytes, validated_by: ValidatedBy | None = None) -> Case:
        """An input that was made from the best one."""
        best = self.best.case
        return Case(best.origin, data, validated_by=validated_by, uncompared=best.uncompared)

    def first(
        self, cases: Iterable[Case | None], legal: Callable[[bytes], bool] = lambda data: True
    ) -> int | None:
        """Accept the first legal case that is better, and return its place among them."""
        places: deque[int] = deque()

        def worth_running() -> Iterator[Case]:
            offered: set[int] = set()
            for place, case in enumerate(cases):
                self.evaluator.seconds_left()
                if (
                    case
                    and hash(case.text) not in offered
                    and self._may_win(case)
                    and legal(case.text)
                ):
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
        """For a search with an order of its own: the outcome even of a case that cannot win."""
        if not self.evaluator.recall(case):
            for tried in self.evaluator.each([case]):  # It may end with OutOfBudget.
                self.consider(tried)
        return self.evaluator(case)

    def _may_win(self, case: Case) -> bool:
        known = self.evaluator.recall(case)
        score = (
            self.objective.score(Attempt(case, known)) if known else self.objective.at_best(case)
        )
        return score is not None and score < self._score

    def consider(self, tried: Attempt) -> bool:
        self.objective.observe(tried)
        score = self.objective.score(tried)
        if score is None or score >= self._score:
            return False
        self.best, self._score, self.runs_at_best = tried, score, self.evaluator.runs
        return True
